/* The text that the library gives for statuses, backends and its version. */
#include "unit/unit.h"

START_TEST(every_status_has_its_own_message) {
    for (int a = 0; a <= GF2N_ERR_UNCONFIRMED; a++)
        for (int b = a + 1; b <= GF2N_ERR_UNCONFIRMED + 1; b++)
            EXPECT(strcmp(gf2n_strerror((gf2n_status)a), gf2n_strerror((gf2n_status)b)) != 0,
                   "%d and %d read alike", a, b);
    EXPECT(gf2n_strerror((gf2n_status)-1) != NULL, "no message for an unknown status");
}
END_TEST

START_TEST(backends_keep_their_numbers_and_names) {
    static const char *const names[] = {"auto",
                                        "portable",
                                        "clmul",
                                        "comb",
                                        "split",
                                        "gf8-full",
                                        "gf8-log",
                                        "gf16-log",
                                        "montgomery",
                                        "reyhani",
                                        "reyhani-modified",
                                        "toeplitz2",
                                        "toeplitz3"};
    for (size_t i = 0; i < COUNT(names); i++)
        EXPECT(strcmp(gf2n_backend_name((gf2n_backend)i), names[i]) == 0, "backend %zu", i);
    EXPECT(gf2n_backend_name((gf2n_backend)COUNT(names)) == NULL, "a name past the last");
    EXPECT(gf2n_backend_name((gf2n_backend)-1) == NULL, "a name before the first");
}
END_TEST

START_TEST(the_version_is_that_of_the_package) {
    EXPECT(strcmp(gf2n_version(), GF2N_PACKAGE_VERSION) == 0, "%s", gf2n_version());
}
END_TEST

void add_name_tests(TCase *tcase) {
    tcase_add_test(tcase, every_status_has_its_own_message);
    tcase_add_test(tcase, backends_keep_their_numbers_and_names);
    tcase_add_test(tcase, the_version_is_that_of_the_package);
}
