# The CPU features of src/cpu/features.c, and those of them that GF2N_WITHOUT leaves out.

# Each row of its table names a feature, and then those that it builds on.
file(STRINGS ${PROJECT_SOURCE_DIR}/src/cpu/features.c feature_rows REGEX "^ +{.*, GF2N_CPU_.*},$")
list(TRANSFORM feature_rows REPLACE "^[^,]*, GF2N_CPU_([A-Z0-9]+).*" "\\1" OUTPUT_VARIABLE known_features)

string(TOUPPER "${GF2N_WITHOUT}" left_out_features)
string(REPLACE "ALL" "${known_features}" left_out_features "${left_out_features}")
string(REGEX MATCHALL "[^,; ]+" left_out_features "${left_out_features}")
foreach(feature IN LISTS left_out_features)
  if(NOT feature IN_LIST known_features)
    string(REPLACE ";" " " known "${known_features}")
    message(FATAL_ERROR "GF2N_WITHOUT names ${feature}, which is none of ${known} or ALL")
  endif()
endforeach()

foreach(row IN LISTS feature_rows)
  string(REGEX MATCHALL "GF2N_CPU_[A-Z0-9]+" features "${row}")
  list(TRANSFORM features REPLACE "GF2N_CPU_" "")
  list(GET features 0 feature)
  foreach(foundation IN LISTS features)
    if(foundation IN_LIST left_out_features AND NOT feature IN_LIST left_out_features)
      list(APPEND left_out_features ${feature})
    endif()
  endforeach()
endforeach()

# Sets result to a C expression: the mask of the CPU features that follow.
function(gf2n_feature_mask result)
  list(TRANSFORM ARGN PREPEND "|GF2N_CPU_")
  string(CONCAT mask "(0" ${ARGN} ")")
  set(${result} ${mask} PARENT_SCOPE)
endfunction()
