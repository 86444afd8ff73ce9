/* A region of 2^32 + 16 bytes, where a length or an offset in 32 bits would wrap. It is mostly
 * zeros, which take no memory until they are written. */
#include <sys/mman.h>
#include <unistd.h>

#include "support/stripe.h"
#include "support/test.h"

#define SIZE ((size_t)UINT32_MAX + 17)

/* Where the source is not zero: at the ends, and on either side of 2^31 and 2^32. */
static const size_t marks[] = {0, INT32_MAX - 15, (size_t)INT32_MAX + 1, SIZE - 32, SIZE - 16};

static uint8_t *long_buffer(void) {
    uint8_t *buffer = buffer_before_guard(SIZE);
#ifdef MADV_HUGEPAGE
    const size_t skipped = (0 - (uintptr_t)buffer) % (size_t)sysconf(_SC_PAGESIZE);
    madvise(buffer + skipped, SIZE - skipped, MADV_HUGEPAGE); /* only to save time */
#endif
    return buffer;
}

static void expect_scaled(const reference *ref, uint8_t *dst, const uint8_t *c,
                          const uint8_t *source) {
    for (size_t i = 0; i < COUNT(marks); i++)
        for (size_t at = marks[i]; at < marks[i] + 16; at += ref->size)
            EXPECT(reference_is_product(ref, dst + at, c, source + at), "n = %u: byte %zu",
                   ref->degree, at);
}

START_TEST(right_to_the_last_byte) {
    uint8_t *const shards[] = {long_buffer(), long_buffer()};
    for (size_t i = 0; i < COUNT(marks); i++)
        random_bytes(shards[0] + marks[i], 16);

    for (unsigned degree = 8; degree <= 64; degree *= 8) {
        const gf2n_field *f = gf2n_field_get(degree);
        const element c = {0x53, 0xCA};
        const element d = {0x1F, 0x07};
        reference ref;
        reference_open(&ref, gf2n_field_modulus(f));
        gf2n_scale(f, shards[1], c, shards[0], SIZE / ref.size);
        expect_scaled(&ref, shards[1], c, shards[0]);

        gf2n_erasure *code = own_code(f, 1, 1, d);
        EXPECT_OK(gf2n_erasure_encode(code, shards, SIZE));
        expect_scaled(&ref, shards[1], d, shards[0]);
        shards[1][SIZE - 1] ^= 1;
        EXPECT_STATUS(gf2n_erasure_verify(code, shards, SIZE), GF2N_ERR_CORRUPT);
        gf2n_erasure_free(code);
    }
}
END_TEST

void add_tests(Suite *suite) {
    /* With under 8 GiB there is no test, and the run counts as skipped. */
    const double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    if (memory > 2.0 * (double)SIZE)
        tcase_add_test(add_case(suite, "long-region"), right_to_the_last_byte);
}
