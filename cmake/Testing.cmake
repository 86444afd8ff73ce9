# How tests are declared. One that cannot run here, for lack of a CPU feature or a package, is
# reported as skipped.

set(skip_status 77)

set(sanitized 0)
if(CMAKE_C_FLAGS MATCHES "-fsanitize")
  set(sanitized 1)
endif()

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

# gf2n_add_test_program(NAME SOURCES source... LINK library...)
# The support libraries do not link libgf2n. With an archive or a DLL they must be listed before it.
function(gf2n_add_test_program name)
  cmake_parse_arguments(PARSE_ARGV 1 program "" "" "SOURCES;LINK")
  add_executable(${name} ${program_SOURCES})
  gf2n_configure_target(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_link_libraries(${name} PRIVATE ${program_LINK})
endfunction()

# Leaves tests to tools/dev check: sweeps, and those that need an emulator or Valgrind.
function(gf2n_mark_thorough)
  foreach(name IN LISTS ARGN)
    if(TEST ${name})
      set_property(TEST ${name} APPEND PROPERTY LABELS thorough)
    endif()
  endforeach()
endfunction()

# Adds NAME.TIER for each tier in the named list, which is that of Tiers.cmake or a part of it.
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
    elseif(GF2N_BEST_AND_PORTABLE)
      set_property(TEST ${name}.portable APPEND PROPERTY ENVIRONMENT GF2N_TEST_SAMPLE_BACKENDS=1)
    endif()
  endforeach()
endfunction()
