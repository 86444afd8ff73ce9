/* The points of a code or a transform. Integers name them. */
#ifndef GF2N_FFT_POINTS_H
#define GF2N_FFT_POINTS_H

#include "core/symbol.h"

enum { GF2N_MAX_POINT_BITS = 25 };

typedef struct gf2n_points {
    const gf2n_field *field;
    size_t count;
    const uint8_t *values; /* packed; if NULL, an integer stands for the element with its bits */
    bool is_linear;        /* the sum of two points is the one that their XOR names */
} gf2n_points;

static inline symbol point_value(const gf2n_points *points, size_t i) {
    const size_t size = points->field->element_size;
    if (points->values != NULL)
        return load_symbol(points->values + i * size, size);
    return (symbol){i, size > 8 && size < 16 ? (uint64_t)i >> 8 * (size - 8) : 0};
}

/* The least number of bits that name every point. */
static inline unsigned point_bits(const gf2n_points *points) {
    unsigned bits = 0;
    while ((size_t)1 << bits < points->count)
        bits++;
    return bits;
}

/* Some of the points, in ascending order: those listed, or if there is no list, a run. */
typedef struct gf2n_point_list {
    const uint32_t *listed;
    size_t first, count;
} gf2n_point_list;

GF2N_INLINE size_t point_at(gf2n_point_list list, size_t i) {
    return list.listed != NULL ? list.listed[i] : list.first + i;
}

static inline gf2n_point_list part_of_list(gf2n_point_list list, size_t from, size_t count) {
    return (gf2n_point_list){list.listed != NULL ? list.listed + from : NULL, list.first + from,
                             count};
}

/* How many of them are below a point. */
static inline size_t count_below(gf2n_point_list list, size_t point) {
    size_t low = 0;
    for (size_t high = list.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (point_at(list, middle) < point)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Packs the value of each listed point, plus `addend`. */
static inline void pack_points(uint8_t *dst, const gf2n_points *points, gf2n_point_list list,
                               symbol addend) {
    const size_t size = points->field->element_size;
    for (size_t i = 0; i < list.count; i++)
        store_symbol(dst + i * size, size,
                     symbol_sum(point_value(points, point_at(list, i)), addend));
}

/* A Cauchy matrix with its rows and columns scaled. The entry for output point o and source point s
 * is weight[o] * weight[s] / (o + s). No point is in both lists. */
typedef struct gf2n_cauchy {
    gf2n_points points;
    gf2n_point_list outputs, sources;
    const uint8_t *weights; /* packed, one for each point; if NULL, all are 1 */
} gf2n_cauchy;

static inline symbol weight_of(const gf2n_cauchy *matrix, size_t point) {
    const size_t size = matrix->points.field->element_size;
    return load_symbol(matrix->weights + point * size, size);
}

#endif
