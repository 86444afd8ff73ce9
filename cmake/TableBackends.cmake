# Compiles each backend that works by look-up tables once for each field or tower that it serves.

file(READ ${field_list} tower_ids)
string(REGEX MATCHALL "T\\([0-9]+_over[0-9]+" tower_ids "${tower_ids}")
string(REPLACE "T(" "" tower_ids "${tower_ids}")

set(sources "")
set(models "")

# Adds src/papers/NAME.c, for each field or tower whose id matches the pattern.
macro(gf2n_add_table_backend name kind pattern)
  set(ids ${${kind}_ids})
  list(FILTER ids INCLUDE REGEX "${pattern}")
  gf2n_instantiate_each(sources papers/${name}.c "" ${kind} ${ids})
  foreach(id IN LISTS ids)
    string(APPEND models " X(gf2n_${id}_model_${name})")
  endforeach()
endmacro()

gf2n_add_table_backend(comb field ".")
gf2n_add_table_backend(split field "^(32|48|64|80|96|112|128)(_|$)")
gf2n_add_table_backend(gf8_full tower "_over8$")
gf2n_add_table_backend(gf8_log tower "_over8$")
gf2n_add_table_backend(gf16_log tower "_over16$")

configure_file(${PROJECT_SOURCE_DIR}/cmake/model_list.h.in model_list.h @ONLY)
gf2n_add_objects(gf2n_table_backends ${sources})
target_compile_definitions(gf2n_table_backends PRIVATE
  GF2N_ISA_HEADER="isa/portable.h" GF2N_SCALAR)
# Look-ups do not vectorize, and the further copies of unrolled code that -O3 makes only add to the
# build time.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(gf2n_table_backends PRIVATE
    $<$<CONFIG:Release>:-O2> -fno-tree-vectorize -fno-tree-slp-vectorize)
endif()
