if(NOT TARGET gf2n_dropin_isal)
  return()
endif()

include_directories(${PROJECT_SOURCE_DIR}/dropin)

gf2n_add_test_program(test_dropin LINK gf2n_test_main gf2n gf2n_dropin_isal SOURCES isal.c)
gf2n_add_test_per_tier(dropin tiers test_dropin)

if(CMAKE_CROSSCOMPILING OR NOT TARGET gf2n_dropin_erasurecode_rs_vand)
  return()
endif()

gf2n_can_test(can_test dropin.originals isal liberasurecode)
if(can_test)
  gf2n_add_test_program(test_originals LINK gf2n_test_main gf2n ${CMAKE_DL_LIBS} SOURCES originals.c)
  add_dependencies(test_originals gf2n_dropin_isal gf2n_dropin_erasurecode_rs_vand)
  target_compile_definitions(test_originals PRIVATE
    REAL_ISAL="$<TARGET_PROPERTY:gf2n_dep_isal,INTERFACE_LINK_LIBRARIES>"
    DROPINS="${PROJECT_BINARY_DIR}/dropin")
  gf2n_add_test(dropin.originals test_originals)
endif()

if(NOT sanitized)
  gf2n_add_test_program(test_no_heap LINK gf2n_dropin_isal gf2n_dropin_erasurecode_rs_vand
    SOURCES no_heap.c)
  gf2n_add_test(dropin.no-heap test_no_heap)
  gf2n_add_test(dropin.exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.sh
    ${PROJECT_SOURCE_DIR}/dropin ${PROJECT_BINARY_DIR}/dropin)
endif()
