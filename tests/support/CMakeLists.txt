# The reference arithmetic and the lists of fields, shared by the tests, benchmarks and demo.
# It does not link the library, so that each program can choose the shared or the static one.
add_library(gf2n_support STATIC random.c reference.c subjects.c typed_fields.c)
gf2n_configure_target(gf2n_support)
target_include_directories(gf2n_support PUBLIC .. ${GF2N_TABLES_DIR} ${PROJECT_SOURCE_DIR}/include)
