# This build's own binaries on emulated CPUs, where a stray newer instruction is fatal.

if(NOT GF2N_TARGET_X86_64 OR sanitized OR GF2N_EMULATE_X86 OR GF2N_WITHOUT
    OR GF2N_BEST_AND_PORTABLE)
  return()
endif()
gf2n_can_test(can_test old-cpu qemu)
if(NOT can_test)
  return()
endif()

# Each is NAME:MODEL:THE FEATURES THAT THE LIBRARY MUST FIND.
foreach(cpu "sse3:qemu64:none" "ssse3:core2duo:ssse3" "pclmul:Westmere:ssse3 pclmul"
    "avx2-not-enabled:Haswell,-xsave:ssse3 pclmul" "avx2-without-pclmul:Haswell,-pclmulqdq:ssse3 avx2"
    "avx2:Haswell:ssse3 pclmul avx2")
  string(REGEX MATCH "(.*):(.*):(.*)" ignored ${cpu})
  set(run ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${GF2N_qemu_PROGRAM} ${CMAKE_MATCH_2}
    "${CMAKE_MATCH_3}")
  gf2n_add_test(old-cpu.${CMAKE_MATCH_1} ${run}
    $<TARGET_FILE:test_golden> $<TARGET_FILE:test_first_use> $<TARGET_FILE:test_gf256>)
  gf2n_add_test(old-cpu.${CMAKE_MATCH_1}.in-depth ${run}
    $<TARGET_FILE:test_contract> $<TARGET_FILE:test_erasure>)
  set_tests_properties(old-cpu.${CMAKE_MATCH_1}.in-depth PROPERTIES LABELS slow)
endforeach()
