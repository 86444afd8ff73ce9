/* Multiplication, squaring and square roots on blocks. A result may be one of the operands. */
#ifndef GF2N_ARITH_ARITHMETIC_H
#define GF2N_ARITH_ARITHMETIC_H

#include "arith/bit_order.h"
#include "arith/product.h"
#include "arith/reduce.h"

/* The best style when operations do not wait for one another, and when they do. Beyond two words
 * even a single operation has enough work to keep the CPU busy. */
#define FOR_THROUGHPUT (LANES == 1 && GF2N_VECTOR_BYTES > 8 ? BY_MULTIPLIER : BY_SHIFTS)
#define FOR_LATENCY (GF2N_WORDS > 2 ? FOR_THROUGHPUT : BY_SHIFTS)

GF2N_INLINE void block_mul(const gf2n_spec *spec, word *r, const word *a, const word *b,
                           reduction_style style) {
    product_sum sum;
    product_clear(spec, &sum);
    product_add(spec, &sum, a, b);
    product_reduce(spec, r, &sum, style);
}

GF2N_INLINE void block_sqr(const gf2n_spec *spec, word *r, const word *a, reduction_style style) {
    wide columns[2 * GF2N_WORDS];
    square_columns(spec, columns, a, spec->degree);
    reduce_columns(spec, r, columns, style);
}

/* a = a^(2^times) */
GF2N_INLINE void square_repeatedly(const gf2n_spec *spec, word *a, unsigned times) {
    const bool by_multiplier = FOR_LATENCY == BY_MULTIPLIER && can_fold_by_multiplier(spec);
    if (!by_multiplier && !can_fold_by_shifts(spec)) {
        for (unsigned i = 0; i < times; i++)
            block_sqr(spec, a, a, FOR_LATENCY);
        return;
    }
    for (unsigned i = 0; i < times; i++) {
        wide columns[2 * GF2N_WORDS];
        word p[2 * GF2N_WORDS];
        square_columns(spec, columns, a, 64 * spec->words);
        if (by_multiplier) {
            fold_by_multiplier(spec, a, columns, 128 * spec->words);
        } else {
            columns_to_words(p, columns, 2 * spec->words - 1);
            fold_by_shifts(spec, a, p, true);
        }
    }
    trim(spec, a, FOR_LATENCY);
}

/* With a = even(x)^2 + x * odd(x)^2, the root is even(x) + sqrt(x) * odd(x). */
GF2N_INLINE void block_sqrt(const gf2n_spec *spec, word *r, const word *a) {
    word even[GF2N_WORDS];
    word odd[GF2N_WORDS];
    word p[2 * GF2N_WORDS];
    GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++)
        even[i] = odd[i] = p[i] = p[spec->words + i] = word_from(0);
    GF2N_UNROLLED_FOR (unsigned i = 0; i < spec->words; i++) {
        const unsigned bits = bits_in_word(spec->degree, i);
        even[i / 2] |= even_bits(a[i], bits) << i % 2 * 32;
        odd[i / 2] |= even_bits(a[i] >> 1, bits) << i % 2 * 32;
    }
    GF2N_UNROLLED_FOR (unsigned half = 0; half < 2; half++)
        add_multiple(spec, p + (size_t)half * spec->words, odd, spec->degree / 2, &spec->sqrt_x,
                     -(int)(64 * half * spec->words), FOR_THROUGHPUT);
    block_add(spec, p, p, even);
    reduce(spec, r, p, FOR_THROUGHPUT);
}

#endif
