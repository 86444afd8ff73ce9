# Compiles the backends of the fields that are made at run time, and the hashes, once
# for each instruction set.

set(run_time_scalar_isas "")
set(run_time_vector_isas "")

# Adds sources to an instruction set's objects.
function(gf2n_add_run_time_sources isa)
  target_sources(gf2n_${isa} PRIVATE ${ARGN})
  # These kernels branch on a description that is not constant. -O3 would copy their loops for each
  # outcome, and vectorize loops over a few words, to no gain.
  if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    set_source_files_properties(${ARGN} PROPERTIES
      COMPILE_OPTIONS "$<$<CONFIG:Release>:-O2>;-fno-tree-vectorize")
  endif()
endfunction()

foreach(pair IN LISTS run_time_isas)
  string(REGEX MATCH "(.*), (.*)" ignored "${pair}")
  set(isa ${CMAKE_MATCH_1})
  set(scalar_isa ${CMAKE_MATCH_2})
  gf2n_add_run_time_sources(${isa} runtime/one_word.c runtime/two_words.c)
  if(NOT isa STREQUAL "portable")
    gf2n_add_run_time_sources(${isa} runtime/medium_words.c)
  endif()
  if(isa STREQUAL scalar_isa)
    gf2n_add_run_time_sources(${isa} papers/montgomery.c normal/ops_64.c)
    string(APPEND run_time_scalar_isas " X(${isa})")
  else()
    gf2n_add_run_time_sources(${isa} normal/ops_4.c normal/ops_16.c runtime/many_words.c)
    target_sources(gf2n_${isa} PRIVATE hash/kernel.c)
    string(APPEND run_time_vector_isas " X(${pair})")
  endif()
endforeach()
configure_file(${PROJECT_SOURCE_DIR}/cmake/run_time_isa_list.h.in run_time_isa_list.h @ONLY)

gf2n_add_run_time_sources(portable
  runtime/by_element.c runtime/chains.c runtime/many_words.c normal/permute.c normal/rotations.c
  papers/reyhani.c papers/toeplitz.c)
# The comb's loops over its table are constant, and need -O3 to unroll.
target_sources(gf2n_portable PRIVATE papers/run_time_comb.c)
target_sources(gf2n_portable PRIVATE hash/kernel.c)
