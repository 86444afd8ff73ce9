# The tests of the S3 provider. Those that need servers are run by tools/dev check s3.

get_target_property(has_s3 gf2n_hail_s3 GF2N_HAS_S3)
if(NOT has_s3)
  return()
endif()

gf2n_add_test_program(test_hail_s3 LINK gf2n_test_main gf2n_hail_s3 SOURCES units.c)
target_compile_definitions(test_hail_s3 PRIVATE _DEFAULT_SOURCE)
gf2n_add_test(hail.s3 test_hail_s3)

gf2n_add_test_program(hail_growing_parts LINK gf2n_hail_s3 SOURCES growing_parts.c)
