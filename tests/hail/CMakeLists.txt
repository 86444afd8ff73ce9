# The tests of gf2n-hail: its protocol alone, in C, and then the real program, in bash.

if(NOT GF2N_BUILD_TOOLS)
  return()
endif()
gf2n_can_test(can_test hail sodium)
if(NOT TARGET gf2n-hail)
  return()
endif()

set(protocol gf2n_test_main gf2n_hail_protocol)
gf2n_add_test_program(test_hail LINK ${protocol} SOURCES protocol/protocol.c protocol/audit.c
  protocol/dispersal.c protocol/parsers.c protocol/recovery.c)
gf2n_add_test(hail.protocol test_hail)

if(TARGET gf2n_test_secrets AND NOT sanitized)
  gf2n_add_test_program(test_hail_secrets LINK gf2n_test_secrets ${protocol}
    SOURCES protocol/secrets.c)
  gf2n_add_test(hail.constant-time ${GF2N_valgrind_PROGRAM} --quiet $<TARGET_FILE:test_hail_secrets>)
  set_tests_properties(hail.constant-time PROPERTIES ENVIRONMENT CK_FORK=no)
  gf2n_mark_thorough(hail.constant-time)
endif()

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return() # the scripts need GNU's tools, and faults.c needs Linux
endif()

# sync.c as macOS would compile it.
add_library(hail_sync_on_macos OBJECT ${PROJECT_SOURCE_DIR}/tools/hail/system/sync.c)
target_compile_options(hail_sync_on_macos PRIVATE -include ${CMAKE_CURRENT_SOURCE_DIR}/full_sync.h)
target_compile_definitions(hail_sync_on_macos PRIVATE _DEFAULT_SOURCE)
target_include_directories(hail_sync_on_macos PUBLIC ${PROJECT_SOURCE_DIR}/tools/hail)
gf2n_configure_target(hail_sync_on_macos)
gf2n_add_test_program(test_hail_full_sync LINK hail_sync_on_macos gf2n_test_main gf2n_reference gf2n
  SOURCES full_sync.c)
gf2n_add_test(hail.full-sync test_hail_full_sync)

gf2n_add_test_program(hail_helper LINK gf2n_reference gf2n SOURCES helper.c)
target_compile_definitions(hail_helper PRIVATE _DEFAULT_SOURCE)

add_library(hail_faults MODULE faults.c)
gf2n_configure_target(hail_faults)
target_compile_definitions(hail_faults PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64)
target_compile_options(hail_faults PRIVATE -fno-sanitize=all -U_FORTIFY_SOURCE)
target_link_options(hail_faults PRIVATE -fno-sanitize=all)

set(scripts crashes damage delete fetch golden input listed many mounts move names output pending
  record_place refusals remote renamed repair round_trip)
get_target_property(libraries gf2n-hail LINK_LIBRARIES)
if(gf2n_dep_archive IN_LIST libraries)
  list(APPEND scripts directory)
endif()
if(NOT sanitized)
  list(APPEND scripts memory)
endif()
foreach(script IN LISTS scripts)
  string(REPLACE _ - name ${script})
  gf2n_add_test(hail.${name} ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh $<TARGET_FILE:gf2n-hail>
    $<TARGET_FILE:hail_helper> $<TARGET_FILE:hail_faults>)
endforeach()

add_subdirectory(s3)

include(CheckFunctionExists)
check_function_exists(__libc_malloc GF2N_HAS_GLIBC_MALLOC)
if(GF2N_HAS_GLIBC_MALLOC AND NOT sanitized) # a sanitizer brings an allocator of its own
  add_library(hail_scarce_memory MODULE scarce_memory.c)
  gf2n_configure_target(hail_scarce_memory)
  target_compile_definitions(hail_scarce_memory PRIVATE _DEFAULT_SOURCE)
  gf2n_add_test(hail.scarce-memory ${CMAKE_CURRENT_SOURCE_DIR}/scarce_memory.sh
    $<TARGET_FILE:gf2n-hail> $<TARGET_FILE:hail_helper> $<TARGET_FILE:hail_scarce_memory>)
endif()

gf2n_mark_thorough(hail.crashes hail.directory hail.fetch hail.memory hail.move hail.scarce-memory)
