# The CPU features of src/cpu/cpu.h, and those of them that GF2N_WITHOUT leaves out.

file(STRINGS ${PROJECT_SOURCE_DIR}/src/cpu/cpu.h known_features REGEX "GF2N_CPU_[A-Z0-9]+ = ")
list(TRANSFORM known_features REPLACE ".*GF2N_CPU_([A-Z0-9]+) = .*" "\\1")
string(TOUPPER "${GF2N_WITHOUT}" left_out_features)
string(REPLACE "ALL" "${known_features}" left_out_features "${left_out_features}")
string(REGEX MATCHALL "[^,; ]+" left_out_features "${left_out_features}")
foreach(feature IN LISTS left_out_features)
  if(NOT feature IN_LIST known_features)
    string(REPLACE ";" " " known "${known_features}")
    message(FATAL_ERROR "GF2N_WITHOUT names ${feature}, which is none of ${known} or ALL")
  endif()
endforeach()

# Sets result to a C expression: the mask of the CPU features that follow.
function(gf2n_feature_mask result)
  list(TRANSFORM ARGN PREPEND "|GF2N_CPU_")
  string(CONCAT mask "(0" ${ARGN} ")")
  set(${result} ${mask} PARENT_SCOPE)
endfunction()
