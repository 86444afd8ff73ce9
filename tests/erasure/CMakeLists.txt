gf2n_add_test_program(test_erasure LINK gf2n_test_main gf2n_reference gf2n SOURCES
  erasure.c apply.c correct.c encode.c forms.c leopard.c local.c matrices.c rebuild.c refusals.c
  wide.c)
gf2n_add_test_per_tier(erasure tiers test_erasure)

gf2n_can_test(can_test erasure.from-cxx cxx)
if(can_test)
  gf2n_add_test_program(test_erasure_from_cxx LINK gf2n SOURCES from_cxx.cpp)
  gf2n_add_test(erasure.from-cxx test_erasure_from_cxx)
endif()

if(NOT CMAKE_CROSSCOMPILING)
  gf2n_add_test_program(test_across_tiers LINK gf2n_reference gf2n SOURCES across_tiers.c)
  gf2n_add_test(erasure.across-tiers ${CMAKE_CURRENT_SOURCE_DIR}/across_tiers.sh
    $<TARGET_FILE:test_across_tiers> ${tier_settings})
endif()
