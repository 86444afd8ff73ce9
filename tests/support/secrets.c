#include "support/secrets.h"

#ifdef GF2N_TEST_WITH_MSAN
#include <sanitizer/msan_interface.h>

static unsigned reports;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the sanitizer's hook */
void __sanitizer_report_error_summary(const char *summary) {
    (void)summary;
    reports++;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

void mark_secret(const void *bytes, size_t size) {
    __msan_poison(bytes, size);
}

void mark_public(const void *bytes, size_t size) {
    __msan_unpoison(bytes, size);
}

bool is_secret(const uint8_t *byte) {
    return __msan_test_shadow(byte, 1) == 0;
}

unsigned leak_count(void) {
    return reports;
}

void begin_expected_leak(void) {
    __msan_set_expect_umr(1);
}

void end_expected_leak(void) {
    __msan_set_expect_umr(0); /* this ends the program if nothing was caught */
}

#else
#include <valgrind/memcheck.h>

static unsigned before_expected_leak;

void mark_secret(const void *bytes, size_t size) {
    (void)VALGRIND_MAKE_MEM_UNDEFINED(bytes, size);
}

void mark_public(const void *bytes, size_t size) {
    (void)VALGRIND_MAKE_MEM_DEFINED(bytes, size);
}

bool is_secret(const uint8_t *byte) {
    uint8_t undefined_bits = 0;
    return VALGRIND_GET_VBITS(byte, &undefined_bits, 1) == 1 && undefined_bits != 0;
}

unsigned leak_count(void) {
    return VALGRIND_COUNT_ERRORS;
}

void begin_expected_leak(void) {
    before_expected_leak = leak_count();
}

void end_expected_leak(void) {
    EXPECT(leak_count() > before_expected_leak, "nothing was caught: is this under Valgrind?");
}

#endif

uint8_t *secret_bytes(size_t size) {
    uint8_t *bytes = buffer_after_guard(size);
    random_bytes(bytes, size);
    mark_secret(bytes, size);
    return bytes;
}
