/* Usage: PROGRAM [FEATURE...]
 *
 * The features are those that this run is meant to exercise. If the CPU lacks one, the run counts
 * as skipped, so that it cannot pass by quietly testing some other path.
 *
 * GF2N_TEST_SEED, a number, gives the tests other random data. */
#include <stdio.h>
#include <stdlib.h>

#include "support/test.h"

enum { EXIT_SKIPPED = 77 };

bool has_feature(const char *name) {
    char list[256];
    char word[32];
    snprintf(list, sizeof list, " %s ", gf2n_cpu_features());
    snprintf(word, sizeof word, " %s ", name);
    return strstr(list, word) != NULL;
}

TCase *add_case(Suite *suite, const char *name) {
    TCase *tcase = tcase_create(name);
    tcase_set_timeout(tcase, 600); /* only against hangs: emulators and sanitizers are slow */
    tcase_add_checked_fixture(tcase, NULL, release_buffers);
    suite_add_tcase(suite, tcase);
    return tcase;
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        if (!has_feature(argv[i])) {
            printf("Skipped: this CPU lacks %s\n", argv[i]);
            return EXIT_SKIPPED;
        }
    }
    printf("CPU features in use: %s\n",
           *gf2n_cpu_features() != '\0' ? gf2n_cpu_features() : "none");
    fflush(stdout);

    const char *seed_text = getenv("GF2N_TEST_SEED");
    const unsigned long long seed = seed_text != NULL ? strtoull(seed_text, NULL, 10) : 0;
    random_vary(seed);
    if (getenv("GF2N_TEST_SKIP_TABLE_BACKENDS") != NULL)
        keep_only_cpu_specific_subjects();
    if (getenv("GF2N_TEST_SAMPLE_BACKENDS") != NULL)
        keep_a_sample_of_backends();
    Suite *suite = suite_create("gf2n");
    add_tests(suite);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int run = srunner_ntests_run(runner);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    if (run == 0)
        puts("This program ran no test");
    if (failed > 0)
        printf("That was with GF2N_TEST_SEED=%llu\n", seed);
    return run > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
