add_executable(gf2n-bench arrays.cpp harness.cpp main.cpp report.cpp targets.cpp typed.cpp)
gf2n_configure_program(gf2n-bench)
gf2n_install_program(gf2n-bench)
target_link_libraries(gf2n-bench PRIVATE gf2n_support gf2n gf2n_dep_benchmark)

foreach(peer gf_complete ntl openssl)
  gf2n_can_build(found "one of gf2n-bench's peers" ${peer})
  if(found)
    target_sources(gf2n-bench PRIVATE peer_${peer}.cpp
      $<$<STREQUAL:${peer},gf_complete>:${CMAKE_CURRENT_SOURCE_DIR}/peer_gf_complete_modes.cpp>)
    target_link_libraries(gf2n-bench PRIVATE gf2n_dep_${peer})
  endif()
endforeach()
