# Libraries that stand in for ISA-L's erasure coding, and for liberasurecode's own back end. Each
# holds its own copy of what it uses of libgf2n, and exports none of that.

if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  return()
endif()

# gf2n_add_dropin(NAME SOVERSION MODULUS source...), if the manifest has that field as a default.
function(gf2n_add_dropin name soversion modulus)
  file(READ ${GF2N_TABLES_DIR}/field_list.h fields)
  string(REGEX MATCH "[0-9]+" n ${modulus})
  string(FIND "${fields}" "X(${n}, ${n}, VALUE, \"${modulus}\")" found)
  if(found EQUAL -1)
    message(STATUS "Leaving out the drop-in lib${name}: it needs the field ${modulus}")
    return()
  endif()
  set(target gf2n_dropin_${name})
  add_library(${target} SHARED ${ARGN})
  gf2n_configure_target(${target})
  set_target_properties(${target} PROPERTIES C_VISIBILITY_PRESET hidden
    OUTPUT_NAME ${name} SOVERSION ${soversion} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/dropin)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_BINARY_DIR}/src)
  target_link_libraries(${target} PRIVATE gf2n_static)
  target_link_options(${target} PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic)
  # Never beside the real ones: other programs need ISA-L's checksums and compression.
  if(GF2N_INSTALL)
    install(TARGETS ${target} LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/gf2n/dropin NAMELINK_SKIP)
  endif()
endfunction()

gf2n_add_dropin(isal 2 "x^8+x^4+x^3+x^2+1" isal/baseline.c isal/matrices.c isal/regions.c)

if(TARGET gf2n_dropin_isal)
  # Its kernels are compiled just as the library's are, for each instruction set that has those.
  file(STRINGS ${PROJECT_BINARY_DIR}/src/isa_list.h isas REGEX "GF2N_EACH_PLANE_ISA")
  string(REGEX MATCHALL "[a-z][a-z0-9_]+\\)" isas "${isas}")
  list(TRANSFORM isas REPLACE "\\)" "")
  foreach(isa IN LISTS isas)
    set(kernels gf2n_dropin_isal_${isa})
    add_library(${kernels} OBJECT isal/kernels.c)
    foreach(property C_EXTENSIONS C_STANDARD C_VISIBILITY_PRESET COMPILE_DEFINITIONS COMPILE_OPTIONS
        INCLUDE_DIRECTORIES POSITION_INDEPENDENT_CODE)
      get_target_property(value gf2n_${isa} ${property})
      set_property(TARGET ${kernels} PROPERTY ${property} ${value})
    endforeach()
    target_sources(gf2n_dropin_isal PRIVATE $<TARGET_OBJECTS:${kernels}>)
  endforeach()
endif()

# The real one keeps its elements in the host's byte order, so elsewhere the fragments would differ.
gf2n_check_target(GF2N_TARGET_LITTLE_ENDIAN "__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__")
if(GF2N_TARGET_LITTLE_ENDIAN)
  gf2n_add_dropin(erasurecode_rs_vand 1 "x^16+x^12+x^3+x+1" rs_vand/rs_vand.c)
endif()

if(GF2N_BUILD_BENCH AND TARGET gf2n_dropin_isal)
  add_executable(gf2n-isal-race ${PROJECT_SOURCE_DIR}/bench/dropin/isal_race.c)
  gf2n_configure_program(gf2n-isal-race)
  target_include_directories(gf2n-isal-race PRIVATE .)
  target_compile_definitions(gf2n-isal-race PRIVATE _DEFAULT_SOURCE)
  target_link_libraries(gf2n-isal-race PRIVATE ${CMAKE_DL_LIBS})
endif()
