# The examples, and the inline header. The scripts that install and package a build are run by
# tools/dev check.

if(TARGET gf2n-demo)
  gf2n_add_test(example.multiply example_multiply)
  gf2n_add_test(example.shards ${CMAKE_CURRENT_SOURCE_DIR}/shards_example.sh
    $<TARGET_FILE:example_shards>)
  gf2n_add_test(example.million-shards example_million_shards $<TARGET_FILE:gf2n>)
  set_tests_properties(example.million-shards PROPERTIES PASS_REGULAR_EXPRESSION
    "Made 1048576 shards.*Lost 524288 .*bytes are back")
  gf2n_mark_thorough(example.million-shards)
  gf2n_add_test(demo ${PROJECT_SOURCE_DIR}/tests/bench/demo.sh $<TARGET_FILE:gf2n-demo>)
endif()

if(TARGET example_decompress)
  gf2n_add_test(example.decompress example_decompress)
  set_tests_properties(example.decompress PROPERTIES PASS_REGULAR_EXPRESSION
    "^0400fac9[0-9a-f]*01006a08a41903350678e58528bebf8a0beff867a7ca36716f7e01f81052\n$")
endif()

if(TARGET example_aes)
  gf2n_add_test(example.aes example_aes)
  set_tests_properties(example.aes PROPERTIES PASS_REGULAR_EXPRESSION
    "encrypted +69c4e0d86a7b0430d8cdb78070b4c55a.*All 1000 blocks")
endif()

if(CMAKE_CXX_COMPILER AND "64" IN_LIST gf2n_field_ids AND "128" IN_LIST gf2n_field_ids)
  gf2n_add_test(inline-alone ${CMAKE_CURRENT_SOURCE_DIR}/inline_alone.sh
    ${GF2N_TABLES_DIR}/gf2n/inline.h ${CMAKE_C_COMPILER} ${CMAKE_CXX_COMPILER} ${gf2n_inline_flags})
endif()
