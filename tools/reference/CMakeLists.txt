# The bit-serial arithmetic and the lists of fields, by which gf2n-bench, the demo and the tests
# check results. It does not link the library, so each program can choose the shared or static one.
add_library(gf2n_reference STATIC hashes.c random.c reference.c subjects.c typed_fields.c)
gf2n_configure_target(gf2n_reference)
target_include_directories(gf2n_reference PUBLIC .. ${GF2N_TABLES_DIR} ${PROJECT_SOURCE_DIR}/include)

# The flags with which a user's program gets the multiplier from <gf2n/inline.h>.
set(inline_flags "")
if(GF2N_TARGET_X86_64)
  set(inline_flags -mpclmul)
elseif(GF2N_TARGET_AARCH64)
  set(inline_flags -march=armv8-a+crypto)
endif()
set(gf2n_inline_flags ${inline_flags} PARENT_SCOPE)

foreach(kind portable hardware)
  add_library(gf2n_inline_${kind} OBJECT inline_fields.c)
  gf2n_configure_target(gf2n_inline_${kind})
  target_include_directories(gf2n_inline_${kind} PRIVATE
    $<TARGET_PROPERTY:gf2n_reference,INTERFACE_INCLUDE_DIRECTORIES>)
  target_compile_definitions(gf2n_inline_${kind} PRIVATE INLINE_FIELDS=${kind}_inline_fields)
  target_sources(gf2n_reference PRIVATE $<TARGET_OBJECTS:gf2n_inline_${kind}>)
endforeach()
target_compile_definitions(gf2n_inline_portable PRIVATE GF2N_INLINE_PORTABLE)
target_compile_options(gf2n_inline_hardware PRIVATE ${inline_flags})
