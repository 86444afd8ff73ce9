/* The ops on rows of byte planes that do the work of several passes in one. With GFNI a pass takes
 * about as long as a product, whatever it does. */
#ifndef GF2N_FFT_PLANE_PASSES_H
#define GF2N_FFT_PLANE_PASSES_H

#include "fft/plane_steps.h"

/* What a leaf's loop needs, where its stores cannot alias it. */
typedef struct running_leaf {
    coefficient twiddles[3], weights[4];
    uint8_t *strips[4];
    const uint8_t *coming[4];
    bool is_weighed, add;
} running_leaf;

GF2N_INLINE void weigh_step(planes x, const running_leaf *leaf, size_t i, size_t size) {
    if (!leaf->is_weighed)
        return;
    planes product = {0};
    add_multiple(product, &leaf->weights[i], x, size);
    GF2N_UNROLLED_FOR (size_t plane = 0; plane < size; plane++)
        x[plane] = product[plane];
}

GF2N_INLINE void enter_step(const running_leaf *leaf, uint8_t *rows, size_t width, size_t at,
                            bool is_plain, size_t size) {
    planes x[4] = {0};
    GF2N_UNROLLED_FOR (size_t i = 0; i < 4; i++) {
        if (!is_plain && leaf->strips[i] == NULL)
            continue;
        load_step(x[i], leaf->strips[i] + at, size);
        split_into_planes(x[i], size);
        if (!is_plain)
            weigh_step(x[i], leaf, i, size);
    }
    quad_step(x, leaf->twiddles, false, true, size);
    GF2N_UNROLLED_FOR (size_t i = 0; i < 4; i++)
        store_step(rows + i * width + at, x[i], size);
}

GF2N_INLINE void leave_step(const running_leaf *leaf, const uint8_t *rows, size_t width, size_t at,
                            bool is_plain, size_t size) {
    planes x[4];
    GF2N_UNROLLED_FOR (size_t i = 0; i < 4; i++)
        load_step(x[i], rows + i * width + at, size);
    quad_step(x, leaf->twiddles, false, false, size);
    GF2N_UNROLLED_FOR (size_t i = 0; i < 4; i++) {
        if (!is_plain && leaf->strips[i] == NULL)
            continue;
        if (!is_plain)
            weigh_step(x[i], leaf, i, size);
        join_planes(x[i], size);
        GF2N_UNROLLED_FOR (size_t v = 0; v < size; v++)
            if (!is_plain && leaf->add)
                x[i][v] ^= bytes_load(leaf->strips[i] + at + v * sizeof(bytes));
        store_step(leaf->strips[i] + at, x[i], size);
    }
}

GF2N_INLINE void leaf_loop(const running_leaf *leaf, uint8_t *rows, size_t width, bool is_plain,
                           bool enters, size_t size) {
    for (size_t at = 0; at < width; at += size * sizeof(bytes)) {
        GF2N_UNROLLED_FOR (size_t i = 0; i < 4; i++)
            GF2N_UNROLLED_FOR (size_t line = 0; line < size * sizeof(bytes); line += GF2N_LINE_SIZE)
                GF2N_PREFETCH(leaf->coming[i] + at + line, 2);
        if (enters)
            enter_step(leaf, rows, width, at, is_plain, size);
        else
            leave_step(leaf, rows, width, at, is_plain, size);
    }
}

/* A plain leaf has all four strips, no weights and nothing to add to. */
GF2N_INLINE void run_leaf(const gf2n_rows *r, uint8_t *rows, size_t width, const gf2n_leaf *given,
                          bool enters, size_t size) {
    running_leaf leaf;
    leaf.is_weighed = given->is_weighed;
    leaf.add = given->add;
    bool is_plain = !leaf.is_weighed && !leaf.add;
    GF2N_UNROLLED_FOR (size_t i = 0; i < 3; i++)
        look_up(r, leaf.twiddles[i].maps, given->twiddles[i], size);
    GF2N_UNROLLED_FOR (size_t i = 0; i < 4; i++) {
        leaf.strips[i] = given->strips[i];
        leaf.coming[i] = given->coming[i];
        is_plain &= leaf.strips[i] != NULL;
    }
    if (is_plain) {
        leaf_loop(&leaf, rows, width, true, enters, size);
        return;
    }
    GF2N_UNROLLED_FOR (size_t i = 0; i < 4; i++)
        look_up(r, leaf.weights[i].maps, given->weights[i], size);
    leaf_loop(&leaf, rows, width, false, enters, size);
}

GF2N_INLINE void mix_loop(const running_job *job, size_t length, size_t size, size_t rows) {
    const size_t coefficient_size = size * size * sizeof(byte_map);
    const plane_step step = {.size = size,
                             .sets = 2,
                             .rows = rows,
                             .row_stride = coefficient_size,
                             .column_stride = rows * coefficient_size,
                             .is_whole = true,
                             .is_split = true};
    GF2N_REQUIRE(length % step_size(step) == 0);
    for (size_t at = 0; at < length; at += step_size(step))
        run_plane_step(job, at, step);
}

GF2N_INLINE void mix(const gf2n_rows *r, uint8_t *dst, gf2n_tile factors, const uint8_t *a,
                     size_t length, bool add, size_t size) {
    GF2N_REQUIRE(size <= 2 && factors.rows <= GF2N_MOST_MIXED &&
                 factors.columns <= GF2N_MOST_MIXED);
    _Alignas(64) byte_map maps[GF2N_MOST_MIXED * GF2N_MOST_MIXED * 2 * 2 + sizeof(bytes) / 8];
    const uint8_t *sources[GF2N_MOST_MIXED];
    running_job job = {.coefficients = (const uint8_t *)maps,
                       .sources = sources,
                       .sources_end = sources + factors.columns,
                       .add = add};
    GF2N_UNROLLED_FOR (size_t i = 0; i < GF2N_MOST_MIXED; i++) {
        sources[i] = i < factors.columns ? a + i * length : NULL;
        job.outputs[i] = i < factors.rows ? dst + i * length : NULL;
    }
    byte_map *next = maps;
    for (size_t column = 0; column < factors.columns; column++)
        for (size_t row = 0; row < factors.rows; row++, next += size * size)
            look_up(r, next,
                    load_symbol(factors.first + row * factors.row_stride + column * size, size),
                    size);
    WITH_CONSTANT_UP_TO_4(factors.rows, mix_loop, &job, length, size);
}

#endif
