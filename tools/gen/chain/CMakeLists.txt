# The planner of inversions. It needs no NTL, and gf2n-bench uses it too.
add_library(gf2n_chain STATIC
  bound.cpp chain.cpp costs.cpp plan.cpp search.cpp
  ../common/limits.cpp ../common/progress.cpp ../common/text_file.cpp ../common/words.cpp)
target_include_directories(gf2n_chain PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
gf2n_configure_target(gf2n_chain)
