# The manual and the man pages. pages.sh says which kinds of fenced block are run.

set(here ${CMAKE_CURRENT_SOURCE_DIR})

gf2n_add_test(manual.links ${here}/links.sh ${PROJECT_SOURCE_DIR})

if(GF2N_TABLES_DIR STREQUAL "${PROJECT_SOURCE_DIR}/tables") # the examples use the released fields
  separate_arguments(flags NATIVE_COMMAND "${CMAKE_C_FLAGS}")
  gf2n_add_test(manual.programs ${here}/programs.sh ${PROJECT_SOURCE_DIR}
    $<TARGET_FILE:gf2n_static> ${CMAKE_C_COMPILER} ${flags})
endif()

if(GF2N_BUILD_TOOLS)
  gf2n_can_test(can_test manual.transcripts cxx ntl sodium archive)
  if(can_test)
    gf2n_add_test(manual.transcripts ${here}/transcripts.sh ${PROJECT_SOURCE_DIR}
      $<TARGET_FILE:gf2n-gen> $<TARGET_FILE:gf2n-hail>)
  endif()
endif()

set(man_pages "")
foreach(program gf2n-gen gf2n-bench gf2n-hail)
  set(man_page ${PROJECT_SOURCE_DIR}/man/${program}.1)
  list(APPEND man_pages ${man_page})
  if(TARGET ${program})
    gf2n_add_test(manual.man.${program} ${here}/man_page.sh ${man_page} $<TARGET_FILE:${program}>)
  endif()
endforeach()

gf2n_find_program(mandoc "mandoc" mandoc mandoc)
gf2n_can_test(can_test manual.man.lint mandoc)
if(can_test)
  gf2n_add_test(manual.man.lint ${GF2N_mandoc_PROGRAM} -Tlint ${man_pages})
endif()
