/* What every test file includes. */
#ifndef GF2N_TESTS_TEST_H
#define GF2N_TESTS_TEST_H

#include <check.h>
#include <string.h>

#include <gf2n/gf2n.h>

#include "reference/random.h"
#include "reference/subjects.h"
#include "support/buffers.h"

#ifdef __cplusplus
extern "C" {
#endif

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Unlike ck_assert_msg it makes no system call when it passes, so it can stand in a hot loop. */
#define EXPECT(condition, ...)                                                                     \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg(__VA_ARGS__);                                                             \
    } while (0)

#define EXPECT_STATUS(call, expected)                                                              \
    do {                                                                                           \
        const gf2n_status actual_ = (call);                                                        \
        EXPECT(actual_ == (expected), "%s gave '%s', not '%s'", #call, gf2n_strerror(actual_),     \
               gf2n_strerror(expected));                                                           \
    } while (0)

#define EXPECT_OK(call) EXPECT_STATUS(call, GF2N_OK)

/* Each test program defines this, and adds its tests to the suite. */
void add_tests(Suite *suite);

/* A new test case, whose tests release their buffers when they end. */
TCase *add_case(Suite *suite, const char *name);

/* Runs a test once for each subject, whose index it finds in _i. */
#define ADD_FOR_EACH_SUBJECT(tcase, test) tcase_add_loop_test(tcase, test, 0, subject_count())

/* Runs a test for each subject that has erasure codes, whose index it finds in _i. */
#define ADD_FOR_EACH_CODING_SUBJECT(tcase, test)                                                   \
    for (int i_ = 0; i_ < subject_count(); i_++)                                                   \
        if (has_erasure_codes(subject_at(i_)))                                                     \
    tcase_add_loop_test(tcase, test, i_, i_ + 1)

/* Whether gf2n_cpu_features lists this one. */
bool has_feature(const char *name);

#ifdef __cplusplus
}
#endif

#endif
