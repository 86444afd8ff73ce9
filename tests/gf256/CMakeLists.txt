# What the programs that work on bytes share. The AES example is tested even where examples are not built.
add_library(gf2n_gf256_support STATIC blocks.c fields.c ${PROJECT_SOURCE_DIR}/examples/aes/aes.c)
gf2n_configure_target(gf2n_gf256_support)
target_include_directories(gf2n_gf256_support PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(gf2n_gf256_support PUBLIC gf2n_test_main)

gf2n_add_test_program(test_gf256 LINK gf2n_gf256_support gf2n_test_main gf2n_reference gf2n SOURCES
  gf256.c aes.c arithmetic.c rs_ccsds.c rs_decode.c rs_encode.c rs_refusals.c)
gf2n_add_test_per_tier(gf256 tiers test_gf256)

if(CMAKE_CROSSCOMPILING)
  return() # the rest need libraries and programs for the target
endif()

foreach(peer fec openssl)
  gf2n_can_test(can_test gf256.oracle-${peer} ${peer})
  if(can_test)
    gf2n_add_test_program(test_gf256_${peer} LINK gf2n_gf256_support gf2n gf2n_dep_${peer}
      SOURCES oracle_${peer}.c)
    gf2n_add_test_per_tier(gf256.oracle-${peer} tiers test_gf256_${peer})
  endif()
endforeach()
