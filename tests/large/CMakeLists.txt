# With GFNI a prepared coefficient is small, so the second run is the harder one for memory.
gf2n_add_test_program(test_many_shards LINK gf2n_test_main gf2n SOURCES many_shards.c)
target_compile_definitions(test_many_shards PRIVATE GF2N_SANITIZED=${sanitized})
gf2n_add_test(large.many-shards test_many_shards)
gf2n_add_test(large.many-shards-without-gfni test_many_shards)
set_tests_properties(large.many-shards PROPERTIES ENVIRONMENT CK_RUN_CASE=many-shards)
set_tests_properties(large.many-shards-without-gfni PROPERTIES
  ENVIRONMENT "CK_RUN_CASE=many-shards;GF2N_DISABLE=gfni")

if(NOT sanitized)
  gf2n_add_test(large.million-shards test_many_shards)
  set_tests_properties(large.million-shards PROPERTIES ENVIRONMENT CK_RUN_CASE=million)
  gf2n_mark_thorough(large.million-shards)
endif()

if(CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT sanitized)
  gf2n_add_test_program(test_long_region LINK gf2n_test_main gf2n SOURCES long_region.c)
  target_compile_definitions(test_long_region PRIVATE _DEFAULT_SOURCE)
  gf2n_add_test(large.long-region test_long_region)
  set_tests_properties(large.long-region PROPERTIES LABELS slow)
endif()
