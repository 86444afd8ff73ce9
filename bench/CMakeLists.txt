# A file joins by existing, and peer_NAME*.cpp does if that library was found.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^peer_")
add_executable(gf2n-bench ${sources})
gf2n_configure_program(gf2n-bench)
gf2n_install_program(gf2n-bench)
# Where a timed loop happens to fall must not favour one side.
target_compile_options(gf2n-bench PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-falign-loops=64>)
target_link_libraries(gf2n-bench PRIVATE gf2n_support gf2n gf2n_dep_benchmark)

add_subdirectory(costs)
add_subdirectory(gf256)

foreach(peer fec gf_complete isal jerasure ntl openssl)
  gf2n_can_build(found "one of gf2n-bench's peers" ${peer})
  if(found)
    file(GLOB sources CONFIGURE_DEPENDS peer_${peer}*.cpp)
    target_sources(gf2n-bench PRIVATE ${sources})
    target_link_libraries(gf2n-bench PRIVATE gf2n_dep_${peer})
  endif()
endforeach()
