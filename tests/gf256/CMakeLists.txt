# What the programs here share. The AES example is tested even where examples are not built.
add_library(gf2n_gf256_support STATIC blocks.c fields.c ${PROJECT_SOURCE_DIR}/examples/aes/aes.c)
gf2n_configure_target(gf2n_gf256_support)
target_include_directories(gf2n_gf256_support PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(gf2n_gf256_support PUBLIC gf2n_test_main)

gf2n_add_test_program(test_gf256 LINK gf2n_gf256_support gf2n SOURCES
  gf256.c aes.c arithmetic.c rs_decode.c rs_encode.c rs_refusals.c)
gf2n_add_test_per_tier(gf256 tiers test_gf256)

gf2n_add_test_program(test_gf256_threads LINK gf2n_gf256_support gf2n Threads::Threads
  SOURCES threads.c)
gf2n_add_test(gf256.threads test_gf256_threads)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF") # for the linker's --wrap
  gf2n_add_test_program(test_gf256_memory LINK gf2n_gf256_support gf2n_static SOURCES memory.c)
  target_link_options(test_gf256_memory PRIVATE LINKER:--wrap=malloc,--wrap=calloc)
  gf2n_add_test(gf256.memory test_gf256_memory)
endif()

if(TARGET example_aes)
  gf2n_add_test(example.aes example_aes)
  set_tests_properties(example.aes PROPERTIES PASS_REGULAR_EXPRESSION
    "encrypted +69c4e0d86a7b0430d8cdb78070b4c55a.*All 1000 blocks")
endif()

if(CMAKE_CROSSCOMPILING)
  return() # the rest need libraries and programs for the target
endif()

foreach(peer fec openssl)
  gf2n_can_test(can_test gf256.oracle-${peer} ${peer})
  if(can_test)
    gf2n_add_test_program(test_gf256_${peer} LINK gf2n_gf256_support gf2n gf2n_dep_${peer}
      SOURCES oracle_${peer}.c)
    gf2n_add_test(gf256.oracle-${peer} test_gf256_${peer})
  endif()
endforeach()

if(NOT CMAKE_C_FLAGS MATCHES "-fsanitize") # a sanitized program cannot run under Valgrind
  gf2n_can_test(can_test gf256.constant-time valgrind)
  if(can_test)
    gf2n_add_test_program(test_gf256_secrets LINK gf2n_gf256_support gf2n SOURCES secrets.c)
    gf2n_add_test_per_tier(gf256.constant-time valgrind_tiers
      ${GF2N_valgrind_PROGRAM} --quiet --error-exitcode=1 $<TARGET_FILE:test_gf256_secrets>)
  endif()
endif()
