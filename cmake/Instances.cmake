# Compiles one source file once per field, and once per instruction set.

include(CheckCCompilerFlag)

set(field_list ${GF2N_TABLES_DIR}/field_list.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${field_list})
file(READ ${field_list} field_ids)
string(REGEX MATCHALL "X\\([0-9][0-9a-z_]*" field_ids "${field_ids}")
string(REPLACE "X(" "" field_ids "${field_ids}")

# A parent project may use these names too.
set(gf2n_objects "")
set(scalar_isas "")
set(array_isas "")

# Adds a group of sources, compiled for both the shared and the static library.
macro(gf2n_add_objects target)
  add_library(${target} OBJECT ${ARGN})
  gf2n_configure_target(${target})
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  target_include_directories(${target} PRIVATE ${GF2N_TABLES_DIR} ${PROJECT_SOURCE_DIR}/include
    ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
  list(APPEND gf2n_objects $<TARGET_OBJECTS:${target}>)
endmacro()

# Appends to the list `result` a two-line source for each of the ids that follow, which includes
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

# gf2n_add_isa(NAME HEADER [ONE_LANE | NARROW isa] [NEEDS feature...] [FLAGS flag...])
#
# Adds an instruction set, unless the compiler lacks it. Those added first are preferred.
#   HEADER    its primitives, in src/isa
#   ONE_LANE  it works on one element at a time, and also serves the typed functions
#   NARROW    it works on vectors, and this one-lane set takes what is left of an array
#   NEEDS     the features that the CPU must have, as in src/cpu/cpu.h
#   FLAGS     compiler flags, which apply to this instruction set's objects alone
function(gf2n_add_isa isa header)
  cmake_parse_arguments(PARSE_ARGV 2 isa ONE_LANE NARROW "NEEDS;FLAGS")
  if(isa_FLAGS)
    list(JOIN isa_FLAGS " " flags)
    check_c_compiler_flag("${flags}" GF2N_COMPILES_${isa})
    if(NOT GF2N_COMPILES_${isa})
      return()
    endif()
  endif()

  set(sources "")
  gf2n_instantiate(sources backend/array.c _${isa})
  if(isa_ONE_LANE)
    gf2n_instantiate(sources backend/scalar.c _${isa})
    gf2n_instantiate(sources backend/vartime.c _${isa})
    set(scalar_isas "${scalar_isas} X(${isa})" PARENT_SCOPE)
    set(isa_NARROW ${isa})
  endif()
  set(array_isas "${array_isas} X(${isa}, ${isa_NARROW})" PARENT_SCOPE)

  list(TRANSFORM isa_NEEDS PREPEND "|GF2N_CPU_")
  list(JOIN isa_NEEDS "" needs)
  string(REPLACE "_" "-" name ${isa})
  gf2n_add_objects(gf2n_${isa} ${sources})
  target_compile_options(gf2n_${isa} PRIVATE ${isa_FLAGS})
  target_compile_definitions(gf2n_${isa} PRIVATE
    GF2N_ISA=${isa} GF2N_ISA_NAME="${name}" GF2N_ISA_HEADER="isa/${header}"
    "GF2N_ISA_NEEDS=(0${needs})" $<$<BOOL:${isa_ONE_LANE}>:GF2N_ONE_LANE>)
  set(gf2n_objects ${gf2n_objects} PARENT_SCOPE)
endfunction()
