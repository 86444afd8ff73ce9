cmake_minimum_required(VERSION 3.16...3.25)

file(STRINGS include/gf2n/core.h version REGEX "^#define GF2N_VERSION_")
string(REGEX REPLACE "#define GF2N_VERSION_[A-Z]+ " "" version "${version}")
string(REPLACE ";" "." version "${version}")

project(gf2n VERSION ${version} LANGUAGES C
  DESCRIPTION "Arithmetic in the binary fields GF(2^n)")

set(is_top_level OFF)
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(is_top_level ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
  endif()
endif()

option(GF2N_BUILD_LIBRARY "Build libgf2n; turn it off to build gf2n-gen alone" ON)
option(GF2N_BUILD_TOOLS "Build gf2n-gen and gf2n-hail, if NTL and libsodium are found" ${is_top_level})
option(GF2N_BUILD_TESTS "Build the tests, if Check is found" ${is_top_level})
option(GF2N_BUILD_BENCH "Build gf2n-bench, if Google Benchmark is found" ${is_top_level})
option(GF2N_BUILD_EXAMPLES "Build the examples and the demo" ${is_top_level})
option(GF2N_BUILD_DROPINS "Build the drop-ins for ISA-L and liberasurecode" ${is_top_level})
option(GF2N_INSTALL "Generate install rules" ${is_top_level})
option(GF2N_WERROR "Treat warnings as errors" OFF)
option(GF2N_EMULATE_X86 "For testing only: run the AVX2 and later kernels through SIMDe" OFF)
set(GF2N_WITHOUT "" CACHE STRING
  "CPU features whose code is left out, named as in GF2N_DISABLE: avx512,gfni,vpclmul or all")
option(GF2N_CONTRACTS "For testing only: check the library's internal contracts, and abort" OFF)
option(GF2N_BEST_AND_PORTABLE "For testing only: leave out the instruction sets in between" OFF)
option(GF2N_FUZZ "For testing only: build the libFuzzer targets, which need Clang" OFF)
set(GF2N_TABLES_DIR ${PROJECT_SOURCE_DIR}/tables CACHE PATH
  "Where gf2n-gen tables wrote the headers of the built-in fields")

include(GNUInstallDirs)
include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)

if(GF2N_BUILD_TOOLS)
  gf2n_can_build(can_build "gf2n-gen" cxx ntl)
  if(can_build)
    add_subdirectory(tools/gen)
  endif()
endif()

if(NOT GF2N_BUILD_LIBRARY)
  return()
endif()

add_subdirectory(src)
include(cmake/Tiers.cmake)

if(GF2N_BUILD_DROPINS)
  add_subdirectory(dropin)
endif()

if(GF2N_BUILD_TOOLS)
  gf2n_can_build(can_build "gf2n-hail" sodium)
  if(can_build)
    add_subdirectory(tools/hail)
  endif()
endif()

if(GF2N_BUILD_EXAMPLES OR GF2N_BUILD_BENCH OR GF2N_BUILD_TESTS)
  add_subdirectory(tools/reference)
endif()

if(GF2N_BUILD_EXAMPLES)
  add_subdirectory(examples)
  add_subdirectory(tools/demo)
endif()

if(GF2N_BUILD_BENCH)
  gf2n_can_build(can_build "gf2n-bench" cxx benchmark)
  if(can_build)
    add_subdirectory(bench)
  endif()
endif()

if(GF2N_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

if(GF2N_INSTALL)
  include(cmake/Install.cmake)
  if(is_top_level)
    include(cmake/Packages.cmake)
  endif()
endif()
