# A test that cannot run here, for lack of a CPU feature or a package, is reported as skipped.

set(skip_status 77)

function(gf2n_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE ${skip_status})
endfunction()

# Sets result to whether the dependencies are there. If not, a skipped test stands in for `name`.
function(gf2n_can_test result name)
  gf2n_can_build(found "the test ${name}" ${ARGN})
  if(NOT found)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: a package is missing")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped")
  endif()
  set(${result} ${found} PARENT_SCOPE)
endfunction()

if(CMAKE_CROSSCOMPILING)
  add_library(gf2n_cross_check STATIC cross/check.c)
  target_include_directories(gf2n_cross_check PRIVATE . PUBLIC cross)
  gf2n_configure_target(gf2n_cross_check)
  gf2n_provide(check gf2n_cross_check)
endif()

gf2n_can_test(can_test all check)
if(NOT can_test)
  return()
endif()

add_library(gf2n_test_main STATIC support/buffers.c support/main.c support/stripe.c)
gf2n_configure_target(gf2n_test_main)
target_compile_definitions(gf2n_test_main PRIVATE _DEFAULT_SOURCE)
target_compile_definitions(gf2n_test_main INTERFACE
  GF2N_FULL_MANIFEST=$<STREQUAL:${GF2N_TABLES_DIR},${PROJECT_SOURCE_DIR}/tables>)
target_link_libraries(gf2n_test_main PUBLIC gf2n_support gf2n_dep_check)

# gf2n_add_test_program(NAME SOURCES source... LINK library...)
function(gf2n_add_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 program "" "" "SOURCES;LINK")
  add_executable(${name} ${program_SOURCES})
  gf2n_configure_target(${name})
  target_link_libraries(${name} PRIVATE ${program_LINK})
endfunction()

# Each tier is NAME:FEATURES TO DISABLE:FEATURES THAT IT EXERCISES.
set(tiers "portable:all:")
if(GF2N_TARGET_X86_64)
  list(APPEND tiers "ssse3:pclmul,avx2:ssse3" "pclmul:avx2:pclmul"
    "avx2:avx512,gfni,vpclmul:avx2,pclmul")
  set(valgrind_tiers ${tiers}) # Valgrind knows no later instructions
  list(APPEND tiers "avx512:gfni,vpclmul:avx512,pclmul"
    "avx2-vpclmul:avx512,gfni:vpclmul" "avx2-gfni:avx512,vpclmul:gfni"
    "avx512-gfni-vpclmul::avx512,gfni,vpclmul")
else()
  if(GF2N_TARGET_AARCH64)
    list(APPEND tiers "neon:pmull:neon" "pmull::pmull")
  endif()
  set(valgrind_tiers ${tiers})
endif()

function(gf2n_add_test_per_tier name tier_list)
  foreach(tier IN LISTS ${tier_list})
    string(REGEX MATCH "(.*):(.*):(.*)" ignored ${tier})
    string(REPLACE "," ";" features "${CMAKE_MATCH_3}")
    gf2n_add_test(${name}.${CMAKE_MATCH_1} ${ARGN} ${features})
    set_tests_properties(${name}.${CMAKE_MATCH_1} PROPERTIES
      ENVIRONMENT "GF2N_DISABLE=${CMAKE_MATCH_2};CK_FORK=no")
    if(NOT CMAKE_MATCH_1 STREQUAL "portable")
      set_property(TEST ${name}.${CMAKE_MATCH_1} APPEND PROPERTY
        ENVIRONMENT GF2N_TEST_SKIP_TABLE_BACKENDS=1)
    endif()
  endforeach()
endfunction()

gf2n_add_test_program(test_contract LINK gf2n_test_main gf2n_support gf2n SOURCES
  contract/contract.c contract/elementwise.c contract/handles.c contract/known_answers.c
  contract/iso.c contract/modulus.c contract/single_element.c contract/sums.c contract/text.c
  contract/typed.c)
gf2n_add_test_per_tier(contract tiers test_contract)

gf2n_add_test_program(test_erasure LINK gf2n_test_main gf2n_support gf2n SOURCES
  erasure/erasure.c erasure/correct.c erasure/encode.c erasure/matrices.c erasure/rebuild.c
  erasure/refusals.c)
gf2n_add_test_per_tier(erasure tiers test_erasure)

gf2n_add_test_program(test_unit LINK gf2n_test_main gf2n_support gf2n_static SOURCES
  unit/unit.c unit/cpu.c unit/names.c unit/polynomial_text.c)
target_include_directories(test_unit PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_unit PRIVATE GF2N_PACKAGE_VERSION="${PROJECT_VERSION}")
gf2n_add_test(unit test_unit)

gf2n_add_test_program(test_threads LINK gf2n_support gf2n Threads::Threads SOURCES unit/threads.c)
gf2n_add_test(threads test_threads)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF") # for the linker's --wrap
  gf2n_add_test_program(test_memory LINK gf2n_test_main gf2n_support gf2n_static
    SOURCES unit/memory.c)
  target_link_options(test_memory PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=free)
  gf2n_add_test(memory test_memory)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  gf2n_add_test_program(test_table_memory LINK gf2n_test_main gf2n_support gf2n_static
    SOURCES unit/table_memory.c)
  target_include_directories(test_table_memory PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(test_table_memory PRIVATE _DEFAULT_SOURCE)
  target_link_options(test_table_memory PRIVATE LINKER:--wrap=mmap,--wrap=madvise,--wrap=calloc)
  gf2n_add_test(table-memory test_table_memory)
endif()

add_subdirectory(runtime)
add_subdirectory(gf256)
add_subdirectory(hail)
add_subdirectory(fuzz)
add_subdirectory(limits)

if(CMAKE_CROSSCOMPILING)
  return() # the rest need libraries and programs for the target
endif()

gf2n_add_test_program(test_across_tiers LINK gf2n_support gf2n SOURCES erasure/across_tiers.c)
gf2n_add_test(erasure.across-tiers ${CMAKE_CURRENT_SOURCE_DIR}/erasure/across_tiers.sh
  $<TARGET_FILE:test_across_tiers>)

set(sanitized 0)
if(CMAKE_C_FLAGS MATCHES "-fsanitize")
  set(sanitized 1)
endif()

# With GFNI a prepared coefficient is small, so the second run is the harder one for memory.
gf2n_add_test_program(test_many_shards LINK gf2n_test_main gf2n_support gf2n SOURCES large/many_shards.c)
target_compile_definitions(test_many_shards PRIVATE GF2N_SANITIZED=${sanitized})
gf2n_add_test(large.many-shards test_many_shards)
gf2n_add_test(large.many-shards-without-gfni test_many_shards)
set_tests_properties(large.many-shards-without-gfni PROPERTIES ENVIRONMENT GF2N_DISABLE=gfni)

if(CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT sanitized)
  gf2n_add_test_program(test_long_region LINK gf2n_test_main gf2n_support gf2n SOURCES large/long_region.c)
  target_compile_definitions(test_long_region PRIVATE _DEFAULT_SOURCE)
  gf2n_add_test(large.long-region test_long_region)
endif()

# Older CPUs, where a stray newer instruction would be fatal. Each is NAME:MODEL. The program is
# one that makes a little use of every field.
if(GF2N_TARGET_X86_64 AND NOT sanitized)
  gf2n_can_test(can_test old-cpu qemu)
  foreach(cpu sse3:qemu64 ssse3:core2duo pclmul:Westmere avx2-not-enabled:Haswell,-xsave avx2:Haswell)
    string(REGEX MATCH "(.*):(.*)" ignored ${cpu})
    if(can_test)
      gf2n_add_test(old-cpu.${CMAKE_MATCH_1} ${GF2N_qemu_PROGRAM} -cpu ${CMAKE_MATCH_2},check=off
        $<TARGET_FILE:test_threads>)
    endif()
  endforeach()
endif()

foreach(peer isal jerasure)
  gf2n_can_test(can_test oracle.${peer} ${peer})
  if(can_test)
    gf2n_add_test_program(test_${peer} LINK gf2n_test_main gf2n_support gf2n gf2n_dep_${peer}
      SOURCES oracle/${peer}.c)
    gf2n_add_test(oracle.${peer} test_${peer})
  endif()
endforeach()

gf2n_can_test(can_test oracle.ntl cxx ntl)
if(can_test)
  gf2n_add_test_program(test_ntl LINK gf2n_test_main gf2n_support gf2n gf2n_dep_ntl SOURCES oracle/ntl.cpp)
  gf2n_add_test(oracle.ntl test_ntl)
  gf2n_add_test_program(test_ntl_towers LINK gf2n_test_main gf2n_support gf2n gf2n_dep_ntl
    SOURCES oracle/ntl_towers.cpp)
  gf2n_add_test(oracle.ntl-towers test_ntl_towers)
endif()

gf2n_can_test(can_test oracle.openssl openssl)
if(can_test AND "128" IN_LIST gf2n_field_ids AND "233" IN_LIST gf2n_field_ids)
  # The recipes come straight from the manual: all that stands between its C fences.
  set(page ${PROJECT_SOURCE_DIR}/docs/recipes.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  file(READ ${page} recipes)
  string(REGEX REPLACE "```\n([^`]|`[^`])*(```c|$)" "" recipes "```\n${recipes}")
  configure_file(oracle/recipes.h.in recipes.h @ONLY)

  gf2n_add_test_program(test_openssl LINK gf2n_test_main gf2n_support gf2n gf2n_dep_openssl
    SOURCES oracle/openssl.c ${PROJECT_SOURCE_DIR}/examples/decompress/sect233r1.c)
  target_include_directories(test_openssl PRIVATE
    ${PROJECT_SOURCE_DIR}/examples ${CMAKE_CURRENT_BINARY_DIR})
  gf2n_add_test(oracle.openssl test_openssl)
endif()

gf2n_can_test(can_test oracle.gf-complete gf_complete)
if(can_test)
  gf2n_add_test_program(test_gf_complete LINK gf2n_test_main gf2n_support gf2n gf2n_dep_gf_complete
    SOURCES oracle/gf_complete.c)
  gf2n_add_test(oracle.gf-complete test_gf_complete)
endif()

if(NOT sanitized) # a sanitized program cannot run under Valgrind
  gf2n_can_test(can_test constant-time valgrind)
  if(can_test)
    gf2n_add_test_program(test_secrets LINK gf2n_test_main gf2n_support gf2n SOURCES timing/secrets.c)
    gf2n_add_test_per_tier(constant-time valgrind_tiers
      ${GF2N_valgrind_PROGRAM} --quiet $<TARGET_FILE:test_secrets>)
  endif()
endif()

if(GF2N_BUILD_TOOLS)
  add_subdirectory(gen)
endif()

if(TARGET gf2n-demo)
  gf2n_add_test(example.multiply example_multiply)
  gf2n_add_test(example.shards ${CMAKE_CURRENT_SOURCE_DIR}/package/shards_example.sh
    $<TARGET_FILE:example_shards>)
  gf2n_add_test(demo gf2n-demo)
endif()

if(TARGET example_decompress)
  gf2n_add_test(example.decompress example_decompress)
  set_tests_properties(example.decompress PROPERTIES PASS_REGULAR_EXPRESSION
    "^0400fac9[0-9a-f]*01006a08a41903350678e58528bebf8a0beff867a7ca36716f7e01f81052\n$")
endif()

if(TARGET gf2n-bench)
  add_subdirectory(bench)
endif()
