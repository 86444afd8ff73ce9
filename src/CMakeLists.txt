include(CheckCSourceCompiles)
include(CheckIncludeFile)
include(${PROJECT_SOURCE_DIR}/cmake/Instances.cmake)

# The compiler knows its target better than CMAKE_SYSTEM_PROCESSOR does: think of -m32.
function(gf2n_check_target result condition)
  check_c_source_compiles("#if !(defined __GNUC__ && ${condition})\n#error\n#endif
    int main(void) { return 0; }" ${result})
endfunction()
gf2n_check_target(GF2N_TARGET_X86_64 "defined __x86_64__")
gf2n_check_target(GF2N_TARGET_AARCH64 "defined __aarch64__ && !defined __AARCH64EB__")

if(GF2N_TARGET_X86_64)
  set(avx512 -mavx512f -mavx512bw -mavx512vl)
  gf2n_add_isa(avx512_vpclmul x86_512.h VECTOR pclmul_x1 NEEDS AVX512 VBMI VPCLMUL PCLMUL
    FLAGS ${avx512} -mavx512vbmi -mpclmul -mvpclmulqdq)
  gf2n_add_isa(avx2_vpclmul x86_256.h VECTOR pclmul_x1 NEEDS VPCLMUL PCLMUL
    FLAGS -mavx2 -mpclmul -mvpclmulqdq)
  # A 128-bit multiplier cannot feed wider vectors, but it gains from the newer encodings.
  gf2n_add_isa(avx512_pclmul x86_128.h VECTOR pclmul_x1 SMALL_FIELDS BUILT_IN_FIELDS
    NEEDS AVX512 PCLMUL FLAGS ${avx512} -mpclmul)
  gf2n_add_isa(avx2_pclmul x86_128.h VECTOR pclmul_x1 BUILT_IN_FIELDS
    NEEDS AVX2 PCLMUL FLAGS -mavx2 -mpclmul)
  gf2n_add_isa(pclmul x86_128.h VECTOR pclmul_x1 SMALL_FIELDS NEEDS PCLMUL FLAGS -mssse3 -mpclmul)
  gf2n_add_isa(pclmul_x1 x86_128.h SCALAR NEEDS PCLMUL FLAGS -mpclmul)

  gf2n_add_isa(avx512_gfni x86_512.h PLANES NEEDS AVX512 GFNI FLAGS ${avx512} -mgfni)
  gf2n_add_isa(avx2_gfni x86_256.h PLANES NEEDS GFNI FLAGS -mavx2 -mgfni)
  gf2n_add_isa(avx512 x86_512.h PLANES NEEDS AVX512 FLAGS ${avx512})
  gf2n_add_isa(avx2 x86_256.h PLANES NEEDS AVX2 FLAGS -mavx2)
  gf2n_add_isa(ssse3 x86_128.h PLANES NEEDS SSSE3 FLAGS -mssse3)
elseif(GF2N_TARGET_AARCH64)
  # GCC rejects -march beside a parent project's -mcpu, so there neon.h uses a pragma instead.
  set(crypto -march=armv8-a+crypto)
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set(crypto "")
  endif()
  gf2n_add_isa(neon neon.h PLANES NEEDS NEON)
  gf2n_add_isa(pmull neon.h VECTOR pmull_x1 NEEDS PMULL FLAGS ${crypto})
  gf2n_add_isa(pmull_x1 neon.h SCALAR NEEDS PMULL FLAGS ${crypto})
endif()
gf2n_add_isa(portable portable.h SCALAR PLANES)
configure_file(${PROJECT_SOURCE_DIR}/cmake/isa_list.h.in isa_list.h @ONLY)

include(${PROJECT_SOURCE_DIR}/cmake/TableBackends.cmake)

set(sources
  base/pages.c base/pool.c base/status.c base/version.c
  cpu/features.c cpu/x86.c
  text/polynomial_numbers.c text/polynomial_sum.c text/polynomial_text.c
  gf256/choice.c
  region/apply.c region/choice.c region/matrix.c region/recency.c region/stream.c
  builtin/list.c
  runtime/choice.c runtime/default_modulus.c runtime/describe.c runtime/irreducible.c
  normal/benes_setup.c normal/describe.c
  hash/hash.c
  field/array.c field/blocks.c field/dot_bits.c field/handle.c field/horner.c field/inverse.c
  field/new.c field/power.c field/quadratic.c field/scale.c field/text.c
  fft/array.c fft/array_tables.c fft/butterflies.c fft/distance_tree.c fft/distances.c
  fft/product.c fft/rows.c fft/subspaces.c fft/transform.c
  algebra/division.c algebra/elimination.c algebra/evaluation.c algebra/fft_product.c algebra/gcd.c
  algebra/matrix.c algebra/matrix_product.c algebra/poly.c algebra/product.c algebra/recurrence.c
  algebra/roots.c algebra/ternary_product.c
  iso/default_root.c iso/iso.c
  erasure/closed_form.c erasure/coder.c erasure/correct.c erasure/encode.c erasure/leopard.c
  erasure/locality.c erasure/locator.c erasure/matrices.c erasure/new.c erasure/plan.c
  erasure/solve.c erasure/wide.c
  rs/coder.c rs/new.c rs/stages.c
  rs16/decode.c rs16/encode.c rs16/new.c)
if(GF2N_TARGET_AARCH64)
  list(APPEND sources cpu/aarch64.c)
endif()
gf2n_instantiate(sources builtin/handles.c "")
gf2n_instantiate(sources builtin/typed_vartime.c "")
gf2n_add_objects(gf2n_common ${sources})
gf2n_feature_mask(left_out ${left_out_features})
target_compile_definitions(gf2n_common PRIVATE "GF2N_LEFT_OUT=${left_out}"
  $<$<BOOL:${GF2N_TARGET_X86_64}>:GF2N_TARGET_X86_64>
  $<$<BOOL:${GF2N_TARGET_AARCH64}>:GF2N_TARGET_AARCH64>)

if(GF2N_EMULATE_X86)
  target_compile_definitions(gf2n_common PRIVATE GF2N_EMULATE_X86)
endif()

# With Valgrind's header, the library tells a constant-time check what it makes public on purpose.
check_include_file(valgrind/memcheck.h GF2N_HAVE_VALGRIND)
if(GF2N_HAVE_VALGRIND)
  target_compile_definitions(gf2n_common PRIVATE GF2N_HAVE_VALGRIND)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/RuntimeFields.cmake)

add_library(gf2n SHARED ${gf2n_objects})
add_library(gf2n_static STATIC ${gf2n_objects})
foreach(library gf2n gf2n_static)
  add_library(gf2n::${library} ALIAS ${library})
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${GF2N_TABLES_DIR}> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME gf2n LINKER_LANGUAGE C
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()
set_target_properties(gf2n PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# The library's calls to its own public functions go straight there.
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  target_link_options(gf2n PRIVATE LINKER:-Bsymbolic-functions)
endif()

if(WIN32)
  include(${PROJECT_SOURCE_DIR}/cmake/Windows.cmake)
endif()

# For programs that compile the kernels themselves.
string(REGEX MATCHALL "[a-z][a-z0-9_]+" scalar_isas "${scalar_isas}")
set(gf2n_scalar_isas ${scalar_isas} PARENT_SCOPE)
set(gf2n_field_ids ${field_ids} PARENT_SCOPE)
