# The libFuzzer targets. NAME.c is a harness; NAME.dict and seeds/NAME, where they exist, start it
# off. run.sh runs them for longer.

if(NOT GF2N_FUZZ)
  return()
endif()
if(NOT CMAKE_C_COMPILER_ID STREQUAL "Clang" OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(FATAL_ERROR "GF2N_FUZZ needs Clang and Linux")
endif()

# Makes `name` an archive of those sources of `target` whose paths match the pattern, compiled as
# they are there but with coverage. It is linked first, so other programs keep the plain code.
function(gf2n_add_covered_copy name target pattern)
  get_target_property(directory ${target} SOURCE_DIR)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "${pattern}")
  list(TRANSFORM sources PREPEND ${directory}/ REGEX "^[^/]")
  add_library(${name} STATIC ${sources})
  foreach(property COMPILE_DEFINITIONS INCLUDE_DIRECTORIES SYSTEM_INCLUDE_DIRECTORIES)
    set_property(TARGET ${name} PROPERTY ${property} $<TARGET_PROPERTY:${target},${property}>)
  endforeach()
  target_compile_options(${name} PRIVATE -fsanitize=fuzzer-no-link ${ARGN})
  gf2n_configure_target(${name})
endfunction()

add_library(gf2n_fuzz STATIC fuzz.c)
target_compile_definitions(gf2n_fuzz PUBLIC _GNU_SOURCE _FILE_OFFSET_BITS=64)
gf2n_configure_target(gf2n_fuzz)
add_custom_target(fuzzers)

# The brief test makes `runs` executions, which take a few seconds under the sanitizers.
function(gf2n_add_fuzzer source runs)
  get_filename_component(name ${source} NAME_WE)
  gf2n_add_test_program(fuzz_${name} SOURCES ${source} LINK gf2n_fuzz ${ARGN})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer LINKER:-u,LLVMFuzzerInitialize)
  add_dependencies(fuzzers fuzz_${name})
  gf2n_add_test(fuzz.${name} ${CMAKE_CURRENT_SOURCE_DIR}/one.sh $<TARGET_FILE:fuzz_${name}>
    -seed=1 -runs=${runs} -reload=0 -len_control=0 -max_len=512 -verbosity=0)
endfunction()

# The kernels go without coverage: they are most of the build, and hardly branch on their data.
gf2n_add_covered_copy(gf2n_covered gf2n_common "^[a-z]"
  -fno-sanitize-coverage=trace-cmp)
set(library gf2n_reference gf2n_covered gf2n_static)
gf2n_add_fuzzer(modulus.c 25000 ${library})
gf2n_add_fuzzer(element.c 100000 ${library})
gf2n_add_fuzzer(rs.c 4000 ${library})
gf2n_add_fuzzer(erasure.c 3000 ${library})
gf2n_add_fuzzer(backends.c 8000 ${library})
target_include_directories(fuzz_modulus PRIVATE ${PROJECT_SOURCE_DIR}/src)

if(TARGET gf2n-gen)
  gf2n_add_covered_copy(gf2n_covered_text gf2n_chain "(costs|limits|text_file|words)\\.cpp")
  gf2n_add_covered_copy(gf2n_covered_manifest gf2n_gen_math "(manifest|polynomial(_text)?)\\.c")
  gf2n_add_fuzzer(manifest.cpp 5000 gf2n_covered_manifest gf2n_covered_text gf2n_gen_math)
  gf2n_add_fuzzer(costs.cpp 10000 gf2n_covered_text gf2n_chain)
endif()

if(TARGET gf2n-hail)
  gf2n_add_covered_copy(gf2n_covered_system gf2n-hail "^system/")
  gf2n_add_covered_copy(gf2n_covered_protocol gf2n_hail_protocol ".")
  set(hail gf2n_reference gf2n_covered_system gf2n_covered_protocol gf2n_hail_s3)
  gf2n_add_fuzzer(record.c 15000 ${hail})
  gf2n_add_fuzzer(share.c 700 ${hail})
  gf2n_add_fuzzer(server.c 10000 ${hail})
  gf2n_add_fuzzer(owner.c 8000 ${hail})
  get_target_property(has_s3 gf2n_hail_s3 GF2N_HAS_S3)
  if(has_s3)
    gf2n_add_covered_copy(gf2n_covered_s3 gf2n_hail_s3 "^(document|refusal|words)")
    gf2n_add_fuzzer(s3_reply.c 5000 gf2n_covered_s3 ${hail})
  endif()
endif()
