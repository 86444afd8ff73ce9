# Input just past each stated limit, and far past it, must be refused under the caps of capped.sh.
# A sanitizer would need far more address space.

if(sanitized OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

set(capped ${CMAKE_CURRENT_SOURCE_DIR}/capped.sh)

gf2n_add_test_program(test_limits LINK gf2n_test_main gf2n_reference gf2n SOURCES library.c)
gf2n_add_test(limits.library ${capped} $<TARGET_FILE:test_limits>)

if(TARGET gf2n-gen)
  gf2n_add_test(limits.gen ${capped} ${CMAKE_CURRENT_SOURCE_DIR}/gen.sh $<TARGET_FILE:gf2n-gen>
    ${PROJECT_SOURCE_DIR})
endif()

if(TARGET hail_helper)
  gf2n_add_test(limits.hail ${capped} ${CMAKE_CURRENT_SOURCE_DIR}/hail.sh $<TARGET_FILE:gf2n-hail>
    $<TARGET_FILE:hail_helper> $<TARGET_FILE:hail_faults>)
endif()

gf2n_mark_thorough(limits.gen limits.hail)
