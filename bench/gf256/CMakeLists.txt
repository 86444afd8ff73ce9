# Benchmarks of code that the shared library does not export: the stages of the Reed-Solomon
# decoder, which reach the library's own kernels through a code that it made, and the AES example.
target_sources(gf2n_bench PRIVATE aes.cpp decoder_stages.cpp
  ${PROJECT_SOURCE_DIR}/src/rs/stages.c ${PROJECT_SOURCE_DIR}/examples/aes/aes.c)
target_include_directories(gf2n_bench PRIVATE ${PROJECT_SOURCE_DIR}/examples)
