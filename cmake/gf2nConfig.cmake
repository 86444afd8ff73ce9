# Provides gf2n::gf2n, the shared library, and gf2n::gf2n_static.
include(${CMAKE_CURRENT_LIST_DIR}/gf2nTargets.cmake)
