/* Checks of constant time. Valgrind and MemorySanitizer both report each branch and address that
 * depends on undefined memory. With the secrets marked undefined, those reports are the leaks. */
#ifndef GF2N_TESTS_SECRETS_H
#define GF2N_TESTS_SECRETS_H

#include "support/test.h"

void mark_secret(const void *bytes, size_t size);
void mark_public(const void *bytes, size_t size);
bool is_secret(const uint8_t *byte);

/* Random bytes that are marked, in a buffer that lasts for this test. */
uint8_t *secret_bytes(size_t size);

/* How many reports there have been. */
unsigned leak_count(void);

/* Reports between these two do not fail the run. The second fails the test if there was none. */
void begin_expected_leak(void);
void end_expected_leak(void);

#define EXPECT_NO_LEAK(owner, call)                                                                \
    do {                                                                                           \
        const unsigned before_ = leak_count();                                                     \
        (void)(call);                                                                              \
        EXPECT(leak_count() == before_, "%s: %s depends on a secret", owner, #call);               \
    } while (0)

#endif
