/* Element-wise arithmetic in every field of degree 8, and products below it, on one instruction
 * set. */
#include "gf256/array.h"

#include "base/once.h"
#include "cpu/cpu.h"
#include "gf256/ops.h"
#if GF2N_VECTOR_BYTES > 8
#include "gf256/subbyte_product.h"
#endif

/* Each modulus has its constants worked out on first use. An irreducible polynomial has a constant
 * term and an odd number of terms, so its bits 2 to 7 tell it from the others. */
static struct cache_entry {
    gf2n_once once;
    byte_constants constants;
} cache[64];

/* A thread that finds another at this work does it too, in its own `spare`, and so never waits. */
static GF2N_COLD const byte_constants *prepare(struct cache_entry *entry, unsigned modulus,
                                               byte_constants *spare) {
    byte_constants_prepare(spare, modulus);
    if (once_begin(&entry->once)) {
        entry->constants = *spare;
        once_finish(&entry->once);
    }
    return spare;
}

GF2N_INLINE unsigned run(unsigned modulus, byte_function function, uint8_t *dst, const uint8_t *a,
                         const uint8_t *b, size_t count) {
    struct cache_entry *entry = &cache[modulus / 4 % GF2N_COUNT(cache)];
    byte_constants spare;
    const byte_constants *k =
        once_is_done(&entry->once) ? &entry->constants : prepare(entry, modulus, &spare);
    return byte_array(k, function, dst, a, b, count);
}

static void op_mul(unsigned modulus, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                   size_t count) {
    run(modulus, PRODUCT, dst, a, b, count);
}

static void op_sqr(unsigned modulus, uint8_t *dst, const uint8_t *a, size_t count) {
    run(modulus, SQUARE, dst, a, a, count);
}

static void op_sqrt(unsigned modulus, uint8_t *dst, const uint8_t *a, size_t count) {
    run(modulus, SQUARE_ROOT, dst, a, a, count);
}

static unsigned op_divide(unsigned modulus, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                          size_t count) {
    return a != NULL ? run(modulus, QUOTIENT, dst, a, b, count)
                     : run(modulus, INVERSE, dst, b, b, count);
}

const gf2n_byte_ops GF2N_PASTE(gf2n_, byte_ops, _, GF2N_ISA) = {
    .name = GF2N_ISA_NAME,
    .needs = GF2N_ISA_NEEDS,
    .mul = op_mul,
    .sqr = op_sqr,
    .sqrt = op_sqrt,
    .divide = op_divide,
#if GF2N_VECTOR_BYTES > 8
    .mul_below_8 = multiply_subbytes,
#endif
};
