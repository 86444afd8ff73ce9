gf2n_add_test_program(test_algebra LINK gf2n_test_main gf2n_reference gf2n SOURCES
  algebra.c fft.c matrices.c polynomials.c refusals.c roots.c)
gf2n_add_test_per_tier(algebra tiers test_algebra)

if(CMAKE_CROSSCOMPILING)
  return()
endif()

gf2n_can_test(can_test algebra.ntl cxx ntl)
if(can_test)
  gf2n_add_test_program(test_algebra_ntl LINK gf2n_test_main gf2n_reference gf2n gf2n_dep_ntl
    SOURCES ntl.cpp)
  gf2n_add_test_per_tier(algebra.ntl tiers test_algebra_ntl)
endif()

gf2n_add_test_program(test_long_polynomials LINK gf2n_test_main gf2n_reference gf2n SOURCES long.c)
gf2n_add_test(algebra.long test_long_polynomials)
gf2n_add_test(algebra.million test_long_polynomials)
set_tests_properties(algebra.long PROPERTIES ENVIRONMENT CK_RUN_CASE=long)
set_tests_properties(algebra.million PROPERTIES ENVIRONMENT CK_RUN_CASE=million)
gf2n_mark_thorough(algebra.million)
