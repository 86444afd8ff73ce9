# Against other libraries.

foreach(peer isal jerasure liberasurecode)
  gf2n_can_test(can_test oracle.${peer} ${peer})
  if(can_test)
    gf2n_add_test_program(test_${peer} LINK gf2n_test_main gf2n gf2n_dep_${peer}
      SOURCES ${peer}.c peer.c)
    gf2n_add_test(oracle.${peer} test_${peer})
  endif()
endforeach()

# tools/dev check peers fetches the libraries that this one needs, and runs it.
gf2n_add_test_program(test_peer_program LINK gf2n_test_main gf2n SOURCES program.c peer.c)
target_compile_definitions(test_peer_program PRIVATE _DEFAULT_SOURCE)

gf2n_can_test(can_test oracle.ntl cxx ntl)
if(can_test)
  gf2n_add_test_program(test_ntl LINK gf2n_test_main gf2n gf2n_dep_ntl SOURCES ntl.cpp)
  gf2n_add_test_per_tier(oracle.ntl tiers test_ntl)
  gf2n_add_test_program(test_ntl_towers LINK gf2n_test_main gf2n gf2n_dep_ntl
    SOURCES ntl_towers.cpp)
  gf2n_add_test(oracle.ntl-towers test_ntl_towers)
endif()

gf2n_can_test(can_test oracle.openssl openssl)
if(can_test AND "128" IN_LIST gf2n_field_ids AND "233" IN_LIST gf2n_field_ids)
  # The recipes come straight from the manual: all that stands between its C fences.
  set(page ${PROJECT_SOURCE_DIR}/docs/recipes.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  file(READ ${page} recipes)
  string(REGEX REPLACE "```\n([^`]|`[^`])*(```c|$)" "" recipes "```\n${recipes}")
  configure_file(recipes.h.in recipes.h @ONLY)

  gf2n_add_test_program(test_openssl LINK gf2n_test_main gf2n gf2n_dep_openssl
    SOURCES openssl.c ${PROJECT_SOURCE_DIR}/examples/decompress/sect233r1.c)
  target_include_directories(test_openssl PRIVATE
    ${PROJECT_SOURCE_DIR}/examples ${CMAKE_CURRENT_BINARY_DIR})
  gf2n_add_test_per_tier(oracle.openssl tiers test_openssl)
endif()

gf2n_can_test(can_test oracle.gf-complete gf_complete)
if(can_test)
  gf2n_add_test_program(test_gf_complete LINK gf2n_test_main gf2n gf2n_dep_gf_complete
    SOURCES gf_complete.c)
  gf2n_add_test(oracle.gf-complete test_gf_complete)
endif()
