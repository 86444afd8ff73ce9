# The tests of gf2n-gen. new_field.sh builds a second copy of the project, so it is a slow check
# of tools/dev instead.

gf2n_can_test(can_test gen cxx ntl)
if(NOT can_test)
  return()
endif()

foreach(command search long_searches check chain tables controls)
  string(REPLACE _ - name ${command})
  gf2n_add_test(gen.${name} ${CMAKE_CURRENT_SOURCE_DIR}/${command}.sh $<TARGET_FILE:gf2n-gen>
    ${PROJECT_SOURCE_DIR})
endforeach()

gf2n_add_test_program(test_gen LINK gf2n_test_main gf2n_reference gf2n gf2n_gen_math SOURCES math.cpp)
gf2n_add_test(gen.math test_gen)
gf2n_add_test_program(test_chain LINK gf2n_test_main gf2n_reference gf2n gf2n_gen_math SOURCES chain.cpp)
gf2n_add_test(gen.optimal-chains test_chain)

# These two would only repeat themselves under a sanitizer.
if(NOT sanitized)
  set(arguments $<TARGET_FILE:gf2n-gen> ${PROJECT_SOURCE_DIR})
  gf2n_add_test(gen.unusual-fields ${CMAKE_CURRENT_SOURCE_DIR}/unusual_fields.sh ${arguments}
    ${CMAKE_C_COMPILER})
  if(TARGET gf2n-bench)
    gf2n_add_test(gen.measured-costs ${CMAKE_CURRENT_SOURCE_DIR}/measured_costs.sh ${arguments}
      $<TARGET_FILE:gf2n-bench>)
  endif()
endif()

gf2n_mark_thorough(gen.long-searches gen.math gen.unusual-fields gen.measured-costs)
