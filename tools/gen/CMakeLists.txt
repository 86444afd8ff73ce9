# Includes point one way: from here to chain, and from both to common.
add_subdirectory(chain)

# It takes a few source files from the library and links none of it, so that it can be built when
# the tables are missing or out of date. The mathematics is a target of its own, for the tests.
add_library(gf2n_gen_math STATIC
  constants.cpp ecm.cpp irreducible.cpp manifest.cpp mersenne.cpp polynomial.cpp primitive.cpp
  released.cpp ring.cpp search.cpp tower_cost.cpp
  ${PROJECT_SOURCE_DIR}/src/text/polynomial_numbers.c
  ${PROJECT_SOURCE_DIR}/src/text/polynomial_sum.c
  ${PROJECT_SOURCE_DIR}/src/text/polynomial_text.c)
target_include_directories(gf2n_gen_math
  PUBLIC . ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src
  INTERFACE ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(gf2n_gen_math PUBLIC gf2n_chain gf2n_dep_ntl)
gf2n_configure_target(gf2n_gen_math)

add_executable(gf2n-gen
  arguments.cpp chain_command.cpp check_command.cpp emit_field.cpp emit_inline.cpp emit_typed.cpp
  inversions.cpp main.cpp search_command.cpp tables_command.cpp
  ${PROJECT_SOURCE_DIR}/src/base/version.c)
target_link_libraries(gf2n-gen PRIVATE gf2n_gen_math)
gf2n_configure_program(gf2n-gen)
gf2n_install_program(gf2n-gen)
