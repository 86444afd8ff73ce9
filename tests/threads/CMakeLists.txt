gf2n_add_test_program(test_first_use LINK gf2n_reference gf2n Threads::Threads SOURCES first_use.c)
gf2n_add_test(threads.first-use test_first_use)

gf2n_add_test_program(test_sharing LINK gf2n_gf256_support gf2n_test_main gf2n_reference gf2n
  Threads::Threads SOURCES sharing.c)
gf2n_add_test(threads.sharing test_sharing)
