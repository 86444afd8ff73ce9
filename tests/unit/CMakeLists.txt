gf2n_add_test_program(test_unit LINK gf2n_test_main gf2n_reference gf2n_static SOURCES
  unit.c cpu.c names.c polynomial_text.c)
target_include_directories(test_unit PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test_unit PRIVATE GF2N_PACKAGE_VERSION="${PROJECT_VERSION}")
gf2n_add_test(unit test_unit)
