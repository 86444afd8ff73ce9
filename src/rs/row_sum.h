/* A row vector of bytes times a constant matrix, in variable time. Encoding, the syndromes and the
 * values of a polynomial at every position are each one such product.
 *
 * Each factor picks its multiplier from a table and applies it to a whole row, so nothing is summed
 * across a vector. The columns are cut into strips, one vector wide, whose sums stay in registers.
 *
 * Where a byte map is two shuffles, the matrix is stored as nibbles: a strip is a vector of low
 * ones and then a vector of high ones. Both go through the multiplier's table for low nibbles, and
 * the high ones get their factor x^4 once, after the sum. A matrix of up to half a vector's width
 * has both in one vector.
 */
#ifndef GF2N_RS_ROW_SUM_H
#define GF2N_RS_ROW_SUM_H

#include "isa/byte_lanes.h"
#include "rs/kernels.h"

#if GF2N_VECTOR_BYTES == 8
#include "gf256/direct.h"
#endif

#if GF2N_VECTOR_BYTES > 8 && !ISA_COMPUTES_IN_BYTES
#define STRIP_VECTORS 2
#else
#define STRIP_VECTORS 1
#endif

enum { STRIP = GF2N_VECTOR_BYTES, MAX_STRIPS = 4, X_TO_THE_4 = 16 };

static inline size_t matrix_row_size(size_t columns) {
    if (STRIP_VECTORS * columns <= STRIP)
        return STRIP;
    return (columns + STRIP - 1) / STRIP * STRIP * STRIP_VECTORS;
}

static inline void matrix_prepare_row(uint8_t *row, const uint8_t *elements, size_t columns) {
    if (STRIP_VECTORS == 1) {
        memcpy(row, elements, columns);
        return;
    }
    const size_t to_high = matrix_row_size(columns) == STRIP ? STRIP / 2 : STRIP;
    for (size_t i = 0; i < columns; i++) {
        uint8_t *low = row + i / STRIP * STRIP + i;
        low[0] = elements[i] & 15;
        low[to_high] = elements[i] >> 4;
    }
}

#if GF2N_VECTOR_BYTES == 8

/* In plain C a byte map is eight multiplications. It is cheaper to add each row to two buckets, one
 * for each nibble of its factor, and then to weigh the buckets by Horner's rule. */
GF2N_INLINE void sum_vectors(const gf2n_rs_field *field, bytes *sums, const gf2n_row_sum *job,
                             const uint8_t *row, size_t vectors) {
    bytes buckets[2][16][MAX_STRIPS] = {{{0}}};
    for (size_t i = 0; i < job->end; i += job->step) {
        const unsigned factor = job->factors[i];
        GF2N_UNROLLED_FOR (size_t v = 0; v < vectors; v++) {
            const bytes x = bytes_load(row + i * job->matrix->row_size + v * STRIP);
            buckets[0][factor >> 4][v] ^= x;
            buckets[1][factor & 15][v] ^= x;
        }
    }

    const bytes tail = (field->modulus & 0xFF) * EVERY_BYTE;
    for (size_t v = 0; v < vectors; v++) {
        bytes sum = 0;
        GF2N_UNROLLED_FOR (unsigned place = 0; place < 8; place++) {
            /* The buckets with this bit set count now, and then join those without it. */
            bytes(*bucket)[MAX_STRIPS] = buckets[place / 4];
            const unsigned bit = 8U >> place % 4;
            sum = times_x(tail, sum);
            GF2N_UNROLLED_FOR (unsigned rest = 0; rest < bit; rest++) {
                sum ^= bucket[bit + rest][v];
                bucket[rest][v] ^= bucket[bit + rest][v];
            }
        }
        sums[v] = sum;
    }
}

#else

GF2N_INLINE void add_row(bytes *sums, const byte_map *multiplier, const uint8_t *row,
                         size_t vectors) {
    GF2N_UNROLLED_FOR (size_t v = 0; v < vectors; v++) {
        const bytes x = *(const bytes *)(const void *)(row + v * STRIP);
#if STRIP_VECTORS == 2
        sums[v] ^= bytes_shuffle(bytes_repeat(multiplier->nibbles[0]), x);
#else
        sums[v] ^= byte_map_apply(multiplier, x);
#endif
    }
}

GF2N_INLINE void sum_vectors(const gf2n_rs_field *field, bytes *sums, const gf2n_row_sum *job,
                             const uint8_t *row, size_t vectors) {
    const byte_map *multipliers = field->multipliers;
    const size_t stride = job->step * job->matrix->row_size;
    GF2N_UNROLLED_FOR (size_t v = 0; v < vectors; v++)
        sums[v] = (bytes){0};

    size_t i = 0;
    size_t at = 0;
    if (vectors <= 2 && job->step == 1) /* so little work for each row that the counting shows */
        for (; i + 4 <= job->end; i += 4)
            GF2N_UNROLLED_FOR (size_t j = 0; j < 4; j++, at += stride)
                add_row(sums, &multipliers[job->factors[i + j]], row + at, vectors);
    for (; i < job->end; i += job->step, at += stride)
        add_row(sums, &multipliers[job->factors[i]], row + at, vectors);
}

#endif

GF2N_INLINE bytes times_x_to_the_4(const gf2n_rs_field *field, bytes a) {
    return byte_map_apply((const byte_map *)field->multipliers + X_TO_THE_4, a);
}

GF2N_INLINE void sum_strips(const gf2n_rs_field *field, uint8_t *sum, const gf2n_row_sum *job,
                            const uint8_t *row, size_t strips) {
    bytes sums[MAX_STRIPS * STRIP_VECTORS];
    sum_vectors(field, sums, job, row, strips * STRIP_VECTORS);
    GF2N_UNROLLED_FOR (size_t s = 0; s < strips; s++)
        bytes_store(sum + s * STRIP, STRIP_VECTORS == 1
                                         ? sums[s]
                                         : sums[2 * s] ^ times_x_to_the_4(field, sums[2 * s + 1]));
}

GF2N_INLINE void sum_half_strip(const gf2n_rs_field *field, uint8_t *sum, const gf2n_row_sum *job,
                                const uint8_t *row) {
    bytes both;
    uint8_t low[STRIP];
    uint8_t high[STRIP];
    sum_vectors(field, &both, job, row, 1);
    bytes_store(low, both);
    bytes_store(high, times_x_to_the_4(field, both));
    GF2N_UNROLLED_FOR (size_t at = 0; at < STRIP / 2; at += 8)
        store_le(sum + at, 8, load_le(low + at, 8) ^ load_le(high + STRIP / 2 + at, 8));
}

static inline void sum_rows(const gf2n_rs_field *field, uint8_t *sum, const gf2n_row_sum *job) {
    const uint8_t *row = job->matrix->rows + job->first_row * job->matrix->row_size;
    if (STRIP_VECTORS == 2 && job->matrix->row_size == STRIP) {
        sum_half_strip(field, sum, job, row);
        return;
    }
    for (size_t at = 0; at < job->columns; at += (size_t)MAX_STRIPS * STRIP) {
        const size_t strips = GF2N_MIN((job->columns - at + STRIP - 1) / STRIP, (size_t)MAX_STRIPS);
        WITH_CONSTANT_UP_TO_4(strips, sum_strips, field, sum + at, job, row + at * STRIP_VECTORS);
    }
}

#endif
