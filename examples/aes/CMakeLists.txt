add_executable(example_aes aes.c main.c)
gf2n_configure_target(example_aes)
target_link_libraries(example_aes PRIVATE gf2n::gf2n)
