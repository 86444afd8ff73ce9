# Fields that are made at run time: many more of them than the contract suite takes, less deeply.

# The tiers on which their code differs.
set(run_time_tiers ${tiers})
list(FILTER run_time_tiers INCLUDE REGEX "^(portable|best|[^:]*mull?):")

gf2n_add_test_program(test_runtime LINK gf2n_test_main gf2n_reference gf2n SOURCES
  runtime.c check_field.c irreducibility.c normal.c polynomial.c published.c)
gf2n_add_test_per_tier(runtime run_time_tiers test_runtime)

if(CMAKE_CROSSCOMPILING)
  return()
endif()

gf2n_can_test(can_test runtime.ntl cxx ntl)
if(can_test)
  gf2n_add_test_program(test_runtime_ntl LINK gf2n_test_main gf2n_reference gf2n gf2n_dep_ntl
    SOURCES ntl.cpp)
  gf2n_add_test(runtime.ntl test_runtime_ntl)
endif()
gf2n_mark_thorough(runtime.ntl)
