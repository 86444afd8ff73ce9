# What the library needs under MinGW.

# The DLL exports what the headers declare. A list does that, and not an attribute, as the static
# library is made of the same objects and must export nothing from the programs that link it.
file(GLOB headers ${PROJECT_SOURCE_DIR}/include/gf2n/*.h ${GF2N_TABLES_DIR}/gf2n/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
set(exports EXPORTS)
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "\nGF2N_API [^(]*" names "${text}")
  list(TRANSFORM names REPLACE ".*[ *\n]" "")
  list(APPEND exports ${names})
endforeach()
list(JOIN exports "\n" exports)
file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/gf2n.def CONTENT "${exports}\n")
target_sources(gf2n PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/gf2n.def)
