gf2n_add_test_program(test_contract LINK gf2n_test_main gf2n_reference gf2n SOURCES
  contract.c elementwise.c handles.c hash.c iso.c known_answers.c modulus.c single_element.c sums.c
  text.c typed.c)
gf2n_add_test_per_tier(contract tiers test_contract)
