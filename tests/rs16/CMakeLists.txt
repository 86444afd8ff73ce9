gf2n_add_test_program(test_rs16 LINK gf2n_test_main gf2n_reference gf2n SOURCES blocks.c rs16.c)
gf2n_add_test_per_tier(rs16 tiers test_rs16)

if(CMAKE_CROSSCOMPILING)
  return()
endif()

gf2n_can_test(can_test rs16.oracle-fec fec)
if(can_test)
  gf2n_add_test_program(test_rs16_fec LINK gf2n_test_main gf2n_reference gf2n gf2n_dep_fec
    SOURCES blocks.c oracle_fec.c)
  gf2n_add_test_per_tier(rs16.oracle-fec tiers test_rs16_fec)
endif()
