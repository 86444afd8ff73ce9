# The bit-serial arithmetic and the lists of fields, by which gf2n-bench, the demo and the tests
# check results. It does not link the library, so each program can choose the shared or static one.
add_library(gf2n_reference STATIC random.c reference.c subjects.c typed_fields.c)
gf2n_configure_target(gf2n_reference)
target_include_directories(gf2n_reference PUBLIC .. ${GF2N_TABLES_DIR} ${PROJECT_SOURCE_DIR}/include)
