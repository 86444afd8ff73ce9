/* The array functions that map directly onto a handle's ops. */
#include <string.h>

#include "field/blocks.h"
#include "gf256/choice.h"

/* Padding a short array of bytes to a vector takes longer than it saves, the more so where the
 * handle's own ops work on several elements at once. */
static bool suits_byte_ops(const gf2n_field *f, size_t count) {
    return has_byte_ops(f) && count >= (f->vector->lanes > 1 ? 16U : 8U);
}

void gf2n_add(const gf2n_field *f, void *dst, const void *a, const void *b, size_t count) {
    run_binary(f, f->vector->add, f->scalar->add, dst, a, b, count);
}

static GF2N_NOINLINE void mul_below_8(const gf2n_field *f, uint8_t *dst, const uint8_t *a,
                                      const uint8_t *b, size_t count) {
    const gf2n_byte_ops *ops = gf2n_byte_ops_of(f);
    const size_t done = ops->mul_below_8 != NULL ? ops->mul_below_8(f->spec, dst, a, b, count) : 0;
    run_binary(f, f->vector->mul, f->scalar->mul, dst + done, a + done, b + done, count - done);
}

void gf2n_mul(const gf2n_field *f, void *dst, const void *a, const void *b, size_t count) {
    if (suits_byte_ops(f, count))
        gf2n_byte_ops_of(f)->mul(byte_modulus(f), dst, a, b, count);
    else if (f->spec->degree < 8 && f->basis == GF2N_BASIS_POLYNOMIAL &&
             f->backend == GF2N_BACKEND_AUTO && count >= 16)
        mul_below_8(f, dst, a, b, count);
    else
        run_binary(f, f->vector->mul, f->scalar->mul, dst, a, b, count);
}

void gf2n_sqr(const gf2n_field *f, void *dst, const void *a, size_t count) {
    if (suits_byte_ops(f, count))
        gf2n_byte_ops_of(f)->sqr(byte_modulus(f), dst, a, count);
    else
        run_unary(f, f->vector->sqr, f->scalar->sqr, dst, a, count);
}

void gf2n_sqrt(const gf2n_field *f, void *dst, const void *a, size_t count) {
    if (suits_byte_ops(f, count))
        gf2n_byte_ops_of(f)->sqrt(byte_modulus(f), dst, a, count);
    else
        run_unary(f, f->vector->sqrt, f->scalar->sqrt, dst, a, count);
}

/* The multiplier would take bytes one to a word, which costs more than reducing every product. */
static GF2N_NOINLINE uint8_t dot_of_bytes(const gf2n_field *f, const uint8_t *a, const uint8_t *b,
                                          size_t count) {
    _Alignas(64) uint8_t products[2048];
    uint8_t sum = 0;
    for (size_t at = 0; at < count; at += sizeof products) {
        const size_t length = GF2N_MIN(sizeof products, count - at);
        gf2n_byte_ops_of(f)->mul(byte_modulus(f), products, a + at, b + at, length);
        for (size_t i = 0; i < length; i++)
            sum ^= products[i];
    }
    return sum;
}

void gf2n_dot(const gf2n_field *f, void *sum, const void *a, const void *b, size_t count) {
    if (has_byte_ops(f) && count >= 64) {
        *(uint8_t *)sum = dot_of_bytes(f, a, b, count);
        return;
    }
    const size_t whole = in_whole_blocks(f, count);
    const size_t at = whole * f->element_size;
    uint8_t total[GF2N_MAX_ELEMENT_SIZE];
    memset(total, 0, f->element_size);
    if (whole > 0)
        f->vector->dot_add(f, total, a, b, whole);
    if (whole < count)
        f->scalar->dot_add(f, total, (const uint8_t *)a + at, (const uint8_t *)b + at,
                           count - whole);
    memcpy(sum, total, f->element_size);
}
