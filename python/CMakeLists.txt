# The Python package's extension module. pip runs this, as pyproject.toml says; the library's own
# build never does.
cmake_minimum_required(VERSION 3.20...3.26)
project(gf2n_python LANGUAGES C CXX)

set(GF2N_ARCHIVE "" CACHE FILEPATH "A libgf2n.a of this source tree, to link instead of building one")

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
if(GF2N_ARCHIVE)
  include(${root}/cmake/Targets.cmake)
  add_library(gf2n::gf2n_static STATIC IMPORTED)
  set_target_properties(gf2n::gf2n_static PROPERTIES
    IMPORTED_LOCATION ${GF2N_ARCHIVE} INTERFACE_INCLUDE_DIRECTORIES ${root}/include)
else()
  add_subdirectory(${root} library EXCLUDE_FROM_ALL)
endif()

nanobind_add_module(_native STABLE_ABI NOMINSIZE PROTECT_STACK NB_SUPPRESS_WARNINGS NB_DOMAIN gf2n
  binding/algebra.cpp binding/blocks.cpp binding/buffer.cpp binding/erasure.cpp binding/field.cpp
  binding/module.cpp binding/shards.cpp)
gf2n_configure_target(_native)
target_link_libraries(_native PRIVATE gf2n::gf2n_static)
# Another libgf2n in the same process must neither call this copy nor stand in for it.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)
endif()

install(TARGETS _native LIBRARY DESTINATION gf2n)
