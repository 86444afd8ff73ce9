/* The part of Check's interface that the tests use, for builds that cannot link Check itself: those
 * for another platform, or for MemorySanitizer. Tests run in one process, and the first failure
 * ends it. */
#ifndef GF2N_TESTS_CHECK_H
#define GF2N_TESTS_CHECK_H

typedef struct test_list Suite;
typedef struct test_list TCase;
typedef struct test_list SRunner;

enum { CK_ENV };

#ifdef __MINGW32__ /* where plain printf means Microsoft's, without %zu */
#define CHECK_PRINTF gnu_printf
#else
#define CHECK_PRINTF printf
#endif

#define START_TEST(name) static void name(int _i __attribute__((unused)))
#define END_TEST

#define ck_abort_msg(...) check_fail(__FILE__, __LINE__, __VA_ARGS__)
_Noreturn void check_fail(const char *file, int line, const char *format, ...)
    __attribute__((format(CHECK_PRINTF, 3, 4)));

#define tcase_add_test(tcase, test) tcase_add_loop_test(tcase, test, 0, 1)
void tcase_add_loop_test(TCase *tcase, void (*test)(int), int first, int end);
void tcase_add_checked_fixture(TCase *tcase, void (*setup)(void), void (*teardown)(void));
void srunner_run_all(SRunner *runner, int verbosity);
int srunner_ntests_run(SRunner *runner);

/* There is one list, whatever it is called. */
extern struct test_list check_tests;
#define suite_create(name) ((void)(name), &check_tests)
#define tcase_create(name) suite_create(name)
#define srunner_create(suite) (suite)
#define suite_add_tcase(suite, tcase) ((void)(suite))
#define tcase_set_timeout(tcase, seconds) ((void)0)
#define srunner_ntests_failed(runner) 0
#define srunner_free(runner) ((void)0)

#endif
