#include "check/check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_TESTS = 1 << 14 };

struct test_list {
    struct {
        void (*function)(int);
        int first, end;
    } tests[MAX_TESTS];
    int count, passed;
    void (*setup)(void);
    void (*teardown)(void);
};

struct test_list check_tests;

void check_fail(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("%s:%d: failed: ", file, line);
    vprintf(format, arguments); /* NOLINT(clang-analyzer-valist.Uninitialized): it is, above */
    va_end(arguments);
    putchar('\n');
    fflush(stdout); /* a sanitizer that has reported something exits without it */
    exit(EXIT_FAILURE);
}

void tcase_add_loop_test(TCase *tcase, void (*test)(int), int first, int end) {
    if (tcase->count == MAX_TESTS)
        ck_abort_msg("too many tests");
    tcase->tests[tcase->count].function = test;
    tcase->tests[tcase->count].first = first;
    tcase->tests[tcase->count++].end = end;
}

void tcase_add_checked_fixture(TCase *tcase, void (*setup)(void), void (*teardown)(void)) {
    tcase->setup = setup;
    tcase->teardown = teardown;
}

void srunner_run_all(SRunner *runner, int verbosity) {
    (void)verbosity;
    for (int t = 0; t < runner->count; t++) {
        for (int i = runner->tests[t].first; i < runner->tests[t].end; i++, runner->passed++) {
            if (runner->setup != NULL)
                runner->setup();
            runner->tests[t].function(i);
            if (runner->teardown != NULL)
                runner->teardown();
        }
    }
    printf("%d passed\n", runner->passed);
}

int srunner_ntests_run(SRunner *runner) {
    return runner->passed;
}
