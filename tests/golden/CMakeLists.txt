gf2n_add_test_program(test_golden LINK gf2n_test_main gf2n_reference gf2n SOURCES parity.c)
gf2n_add_test_per_tier(golden tiers test_golden)
