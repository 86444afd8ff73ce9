# A file joins by existing, and peer_NAME*.cpp does if that library was found.

function(gf2n_add_bench_objects name)
  add_library(${name} OBJECT ${ARGN})
  gf2n_configure_target(${name})
  # Where a timed loop happens to fall must not favour one side.
  target_compile_options(${name} PRIVATE
    $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-falign-loops=64>)
  target_include_directories(${name} PRIVATE .
    $<TARGET_PROPERTY:gf2n_reference,INTERFACE_INCLUDE_DIRECTORIES> ${GF2N_benchmark_INCLUDE_DIR})
endfunction()

if(NOT TARGET gf2n_chain)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tools/gen/chain chain)
endif()

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp cliffs/*.cpp
  erasure/*.cpp survey/*.cpp)
list(FILTER sources EXCLUDE REGEX "^(peer_|context)")
gf2n_add_bench_objects(gf2n_bench ${sources})
target_link_libraries(gf2n_bench PUBLIC gf2n_chain)
set_source_files_properties(survey/tiers.cpp PROPERTIES
  COMPILE_DEFINITIONS GF2N_TIER_SETTINGS="${tier_settings}")
set_source_files_properties(typed.cpp PROPERTIES COMPILE_OPTIONS "${gf2n_inline_flags}")
add_subdirectory(costs)
add_subdirectory(gf256)

function(gf2n_add_bench_program name linking)
  add_executable(${name} ${ARGN} context.cpp)
  gf2n_configure_program(${name})
  target_link_libraries(${name} PRIVATE gf2n_bench gf2n_reference)
  target_compile_definitions(${name} PRIVATE GF2N_BENCH_BUILD="$<CONFIG>, ${linking}"
    GF2N_BENCH_COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
endfunction()

gf2n_add_bench_program(gf2n-bench shared)
target_link_libraries(gf2n-bench PRIVATE gf2n gf2n_dep_benchmark)
gf2n_install_program(gf2n-bench)

set(peers "")
foreach(peer fec gf_complete isal jerasure ntl openssl)
  gf2n_can_build(found "one of gf2n-bench's peers" ${peer})
  if(found)
    list(APPEND peers ${peer})
    file(GLOB sources CONFIGURE_DEPENDS peer_${peer}*.cpp)
    gf2n_add_bench_objects(gf2n_bench_${peer} ${sources})
    target_link_libraries(gf2n_bench_${peer} PRIVATE gf2n_dep_${peer})
    target_link_libraries(gf2n-bench PRIVATE gf2n_bench_${peer})
  endif()
endforeach()

if(UNIX)
  gf2n_add_bench_objects(gf2n_bench_loaded peer_loaded.cpp)
  target_link_libraries(gf2n-bench PRIVATE gf2n_bench_loaded ${CMAKE_DL_LIBS})
endif()

if(TARGET gf2n_bench_isal)
  gf2n_describe_isal(gf2n_bench_isal)
endif()

include(Static.cmake)
