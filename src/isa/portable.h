/* Carry-less multiplication in plain C, in constant time.
 *
 * Tables would be indexed by secrets, and a loop over bits is slow. Instead, keep every fourth bit
 * of each operand and multiply as integers: a column's sum lands in the three empty bits above it,
 * and its lowest bit is the carry-less result. That holds while no column has 16 terms.
 *
 * It relies on the CPU's integer multiplication taking constant time.
 */
#ifndef GF2N_ISA_PORTABLE_H
#define GF2N_ISA_PORTABLE_H

#include <stdbool.h>

#define GF2N_VECTOR_BYTES 8

typedef uint64_t word;

typedef struct wide {
    uint64_t low, high;
} wide;

#define EVERY_THIRD_BIT UINT64_C(0x9249249249249249)
#define EVERY_FOURTH_BIT UINT64_C(0x1111111111111111)

GF2N_INLINE wide wide_xor(wide a, wide b) {
    return (wide){a.low ^ b.low, a.high ^ b.high};
}

GF2N_INLINE word wide_low(wide a) {
    return a.low;
}

GF2N_INLINE word wide_high(wide a) {
    return a.high;
}

/* Of operands of at most 32 bits, keeping every third or every fourth bit. Those of at most 21
 * bits put at most 7 terms in a column, which two empty bits can take. */
GF2N_INLINE uint64_t clmul_spaced(uint64_t a, uint64_t b, unsigned spacing) {
    const uint64_t mask = spacing == 3 ? EVERY_THIRD_BIT : EVERY_FOURTH_BIT;
    uint64_t product = 0;
    GF2N_UNROLLED_FOR (unsigned k = 0; k < spacing; k++) {
        uint64_t columns = 0;
        GF2N_UNROLLED_FOR (unsigned i = 0; i < spacing; i++)
            columns ^= (uint64_t)(uint32_t)(a & mask << i) *
                       (uint32_t)(b & mask << (spacing + k - i) % spacing);
        product |= columns & mask << k;
    }
    return product;
}

GF2N_INLINE uint64_t clmul32(uint64_t a, uint64_t b) {
    return clmul_spaced(a, b, 4);
}

/* Inlining an element's many word products gains nothing, and triples the time to compile. */
#if defined(GF2N_WORDS) && GF2N_WORDS > 1
#define WORD_PRODUCT static GF2N_NOINLINE GF2N_UNUSED
#else
#define WORD_PRODUCT static inline
#endif

#ifdef __SIZEOF_INT128__

/* sum + a * b, where the product is of integers and the sum is not. */
GF2N_INLINE wide add_product(wide sum, uint64_t a, uint64_t b) {
    __extension__ const unsigned __int128 product = (unsigned __int128)a * b;
    return (wide){word_barrier(sum.low ^ (uint64_t)product),
                  word_barrier(sum.high ^ (uint64_t)(product >> 64))};
}

/* Full operands would put 16 terms in the middle column, so a's top four bits go apart. They fit
 * in the gaps of b, and their products have no carries at all. */
WORD_PRODUCT wide clmul64(uint64_t a, uint64_t b, bool top_bits_used) {
    const uint64_t top = a & ~(UINT64_MAX >> 4);
    const uint64_t rest = a ^ top;
    wide product = {0, 0};
    GF2N_UNROLLED_FOR (unsigned k = 0; k < 4; k++) {
        const uint64_t mask = EVERY_FOURTH_BIT << k;
        wide columns = {0, 0};
        GF2N_UNROLLED_FOR (unsigned i = 0; i < 4; i++)
            columns = add_product(columns, rest & EVERY_FOURTH_BIT << i,
                                  b & EVERY_FOURTH_BIT << (k - i) % 4);
        product = wide_xor(product, (wide){columns.low & mask, columns.high & mask});
        if (top_bits_used)
            product = add_product(product, top, b & mask);
    }
    return product;
}

#else

/* Karatsuba on halves. */
WORD_PRODUCT wide clmul64(uint64_t a, uint64_t b, bool top_bits_used) {
    (void)top_bits_used;
    const uint64_t low = clmul32(a, b);
    const uint64_t high = clmul32(a >> 32, b >> 32);
    const uint64_t middle = clmul32(a ^ a >> 32, b ^ b >> 32) ^ low ^ high;
    return (wide){low ^ middle << 32, high ^ middle >> 32};
}

#endif

GF2N_INLINE wide word_mul(word a, word b, unsigned bits) {
    if (bits <= 21)
        return (wide){clmul_spaced(a, b, 3), 0};
    return bits <= 32 ? (wide){clmul32(a, b), 0} : clmul64(a, b, bits > 60);
}

/* Moves bit i, of at most 32, to bit 2i. */
GF2N_INLINE uint64_t spread_bits(uint64_t a, unsigned bits) {
    GF2N_UNROLLED_FOR (unsigned level = 0; level < 5; level++) {
        const unsigned width = 16U >> level;
        if (width < bits)
            a = (a | a << width) & UINT64_MAX / ((UINT64_C(1) << width) + 1);
    }
    return a;
}

GF2N_INLINE wide word_sqr(word a, unsigned bits) {
    return (wide){spread_bits(a & UINT32_MAX, bits),
                  bits > 32 ? spread_bits(a >> 32, bits - 32) : 0};
}

#endif
