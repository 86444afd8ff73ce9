# Compiles one source file once per field, and once per instruction set.

include(CheckCCompilerFlag)
include(${CMAKE_CURRENT_LIST_DIR}/Features.cmake)

set(field_list ${GF2N_TABLES_DIR}/field_list.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${field_list})
file(READ ${field_list} field_ids)
string(REGEX MATCHALL "X\\([0-9][0-9a-z_]*" field_ids "${field_ids}")
string(REPLACE "X(" "" field_ids "${field_ids}")
set(small_field_ids "")
foreach(id IN LISTS field_ids)
  string(REGEX MATCH "^[0-9]+" degree ${id})
  if(degree LESS_EQUAL 128)
    list(APPEND small_field_ids ${id})
  endif()
endforeach()

# A parent project may use these names too.
set(gf2n_objects "")
set(scalar_isas "")
set(array_isas "")
set(large_array_isas "")
set(plane_isas "")
set(run_time_isas "")

# Adds a group of sources, compiled for both the shared and the static library.
macro(gf2n_add_objects target)
  add_library(${target} OBJECT ${ARGN})
  gf2n_configure_target(${target})
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden UNITY_BUILD OFF)
  target_include_directories(${target} PRIVATE ${GF2N_TABLES_DIR} ${PROJECT_SOURCE_DIR}/include
    ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_definitions(${target} PRIVATE $<$<BOOL:${GF2N_CONTRACTS}>:GF2N_CONTRACTS>)
  # A short function that straddles two cache lines takes a cycle or two longer.
  target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU,Clang>:-falign-functions=64>)
  list(APPEND gf2n_objects $<TARGET_OBJECTS:${target}>)
endmacro()

# Appends to the list `result` a short source for each of the ids that follow, which includes
# `source`. The kind is field or tower.
function(gf2n_instantiate_each result source suffix kind)
  get_filename_component(unit ${source} NAME_WE)
  foreach(id IN LISTS ARGN)
    set(instance ${CMAKE_CURRENT_BINARY_DIR}/instances/${unit}_${id}${suffix}.c)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/instance.c.in ${instance} @ONLY)
    list(APPEND ${result} ${instance})
  endforeach()
  set(${result} ${${result}} PARENT_SCOPE)
endfunction()

# The same for every field.
macro(gf2n_instantiate result source suffix)
  gf2n_instantiate_each(${result} ${source} "${suffix}" field ${field_ids})
endmacro()

# gf2n_add_isa(NAME HEADER ROLE [NEEDS feature...] [FLAGS flag...])
#
# Adds an instruction set, unless the compiler lacks it or GF2N_WITHOUT names a feature that it
# needs. Those added first are preferred.
#   HEADER  its primitives, in src/isa
#   NEEDS   the features that the CPU must have, as in src/cpu/cpu.h
#   FLAGS   compiler flags, which apply to this instruction set's objects alone
# Its role is one of these, or SCALAR and PLANES together:
#   SCALAR      it multiplies one element at a time, and also serves the typed functions. The
#               first such set must not enable anything that a compiler might use unasked.
#   VECTOR isa  it multiplies vectors, and that scalar set takes what is left of an array
#   PLANES      it applies byte maps, and computes in the fields of degree 8
# With SMALL_FIELDS it leaves out those above degree 128, where it would gain too little. With
# BUILT_IN_FIELDS it leaves out those that are made at run time, for the same reason.
function(gf2n_add_isa isa header)
  cmake_parse_arguments(PARSE_ARGV 2 isa "SCALAR;PLANES;SMALL_FIELDS;BUILT_IN_FIELDS" VECTOR "NEEDS;FLAGS")
  if(GF2N_BEST_AND_PORTABLE AND isa_NEEDS AND
      ((isa_PLANES AND plane_isas) OR (isa_VECTOR AND run_time_isas)))
    return()
  endif()
  set(definitions "")
  foreach(feature IN LISTS isa_NEEDS)
    if(feature IN_LIST left_out_features)
      return()
    endif()
    list(APPEND definitions GF2N_ISA_HAS_${feature})
  endforeach()
  if(GF2N_EMULATE_X86 AND isa_NEEDS MATCHES "AVX|GFNI|VPCLMUL")
    set(isa_FLAGS -mssse3 -mpclmul -Wno-psabi)
    list(APPEND definitions
      GF2N_INTRINSICS_HEADER="${PROJECT_SOURCE_DIR}/tests/emulation/intrinsics.h")
  elseif(isa_FLAGS)
    # On Windows GCC spills wide vectors with aligned moves, to a stack that it has not aligned.
    if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND isa_FLAGS MATCHES "-mavx")
      list(APPEND isa_FLAGS -Wa,-muse-unaligned-vector-move)
    endif()
    list(JOIN isa_FLAGS " " flags)
    check_c_compiler_flag("${flags}" GF2N_COMPILES_${isa})
    if(NOT GF2N_COMPILES_${isa})
      message(WARNING "libgf2n will lack its ${isa} code: the compiler refuses ${flags}")
      return()
    endif()
  endif()

  set(sources "")
  if(isa_SCALAR)
    if(NOT scalar_isas)
      gf2n_instantiate(sources builtin/typed.c "")
    endif()
    gf2n_instantiate(sources builtin/scalar.c _${isa})
    gf2n_instantiate(sources builtin/vartime.c _${isa})
    set(scalar_isas "${scalar_isas} X(${isa})" PARENT_SCOPE)
    list(APPEND definitions GF2N_SCALAR)
    set(isa_VECTOR ${isa})
  endif()
  if(isa_VECTOR)
    set(array_isas "${array_isas} X(${isa}, ${isa_VECTOR})" PARENT_SCOPE)
    if(NOT isa_BUILT_IN_FIELDS)
      set(run_time_isas ${run_time_isas} "${isa}, ${isa_VECTOR}" PARENT_SCOPE)
    endif()
    if(isa_SMALL_FIELDS AND small_field_ids)
      gf2n_instantiate_each(sources builtin/array.c _${isa} field ${small_field_ids})
    else()
      gf2n_instantiate(sources builtin/array.c _${isa})
      set(large_array_isas "${large_array_isas} X(${isa}, ${isa_VECTOR})" PARENT_SCOPE)
    endif()
  endif()
  if(isa_PLANES)
    list(APPEND sources arith/select.c region/planes.c fft/plane_rows.c gf256/array.c rs/kernels.c)
    set(plane_isas "${plane_isas} X(${isa})" PARENT_SCOPE)
  endif()

  gf2n_feature_mask(needs ${isa_NEEDS})
  string(REPLACE "_" "-" name ${isa})
  gf2n_add_objects(gf2n_${isa} ${sources})
  target_compile_options(gf2n_${isa} PRIVATE ${isa_FLAGS})
  target_compile_definitions(gf2n_${isa} PRIVATE ${definitions} GF2N_ISA=${isa}
    GF2N_ISA_NAME="${name}" GF2N_ISA_HEADER="isa/${header}" "GF2N_ISA_NEEDS=${needs}")
  set(gf2n_objects ${gf2n_objects} PARENT_SCOPE)
endfunction()
