# Tests that see inside the library.
include_directories(${PROJECT_SOURCE_DIR}/src)
set(inside gf2n_test_main gf2n_reference gf2n_static)

gf2n_add_test_program(test_unit LINK ${inside} SOURCES
  unit.c cpu.c names.c polynomial_text.c recency.c)
target_compile_definitions(test_unit PRIVATE GF2N_PACKAGE_VERSION="${PROJECT_VERSION}")
gf2n_add_test(unit test_unit)

gf2n_add_test_program(test_region_kernels LINK ${inside} SOURCES region_kernels.c)
gf2n_add_test_per_tier(region-kernels tiers test_region_kernels)

gf2n_add_test_program(test_fft LINK ${inside} SOURCES fft.c)
gf2n_add_test_per_tier(fft tiers test_fft)

if(TARGET gf2n_check)
  return() # the rest need the real Check
endif()

gf2n_add_test(unit.no-test-is-a-failure ${CMAKE_CURRENT_SOURCE_DIR}/no_test.sh $<TARGET_FILE:test_unit>)

if(GF2N_CONTRACTS)
  gf2n_add_test_program(test_contracts LINK ${inside} SOURCES contracts.c)
  gf2n_add_test(unit.contracts test_contracts)
endif()
