# Benchmarks of code that the shared library does not export: the stages of the Reed-Solomon
# decoder, which reach the library's own kernels through a code that it made, and the AES example.
add_library(gf2n_bench_unexported STATIC
  ${PROJECT_SOURCE_DIR}/src/code/rs_stages.c ${PROJECT_SOURCE_DIR}/examples/aes/aes.c)
gf2n_configure_target(gf2n_bench_unexported)
target_include_directories(gf2n_bench_unexported PUBLIC
  .. ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(gf2n_bench_unexported PRIVATE gf2n)

target_sources(gf2n-bench PRIVATE aes.cpp decoder_stages.cpp)
target_link_libraries(gf2n-bench PRIVATE gf2n_bench_unexported)
