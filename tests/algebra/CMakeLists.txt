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

if(CMAKE_SYSTEM_NAME STREQUAL "Linux") # for the linker's --wrap
  gf2n_add_test_program(test_algebra_allocations LINK gf2n_test_main gf2n_reference gf2n_static
    SOURCES allocations.c ../memory/heap.c)
  target_compile_definitions(test_algebra_allocations PRIVATE _DEFAULT_SOURCE)
  target_link_options(test_algebra_allocations PRIVATE
    LINKER:--wrap=malloc,--wrap=calloc,--wrap=free,--wrap=mmap,--wrap=madvise)
  gf2n_add_test(algebra.allocations test_algebra_allocations)
endif()

if(TARGET example_shamir)
  gf2n_add_test(example.shamir example_shamir)
  gf2n_add_test(example.pinsketch example_pinsketch)
  # These bytes came from minisketch_serialize, for the same set.
  set_tests_properties(example.pinsketch PROPERTIES PASS_REGULAR_EXPRESSION
    "^We send: 1802d428a9980f79 23b6a595faefbd7d e64456cc69451069 11b1803989e8ad2d
Only one of us has: (2a 9e3779b97f4a7c15|9e3779b97f4a7c15 2a)\n$")
endif()
