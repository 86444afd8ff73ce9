/* Arithmetic on one step of rows of byte planes, in registers. */
#ifndef GF2N_FFT_PLANE_STEPS_H
#define GF2N_FFT_PLANE_STEPS_H

#include "core/quad.h"
#include "fft/rows.h"
#include "region/planes.h"

typedef struct coefficient {
    _Alignas(64) byte_map maps[MAX_PLANES * MAX_PLANES];
} coefficient;

typedef bytes planes[MAX_PLANES];

/* It may write a vector past the maps. */
GF2N_INLINE void look_up(const gf2n_rows *r, byte_map *maps, symbol value, size_t size) {
    const size_t total = size * size * sizeof(byte_map);
    const size_t piece = GF2N_MIN(total, sizeof(bytes));
    const uint8_t *terms[2 * MAX_PLANES];
    GF2N_UNROLLED_FOR (size_t i = 0; i < 2 * size; i++)
        terms[i] = r->by_nibble + (16 * i + (size_t)(value.first >> 4 * i & 15)) * total;
    for (size_t at = 0; at < total; at += piece) {
        bytes sum = {0};
        GF2N_UNROLLED_FOR (size_t i = 0; i < 2 * size; i++)
            sum ^= piece == sizeof(bytes) ? bytes_load(terms[i] + at)
                                          : (bytes)word_load_first(terms[i] + at, piece);
        bytes_store((uint8_t *)maps + at, sum);
    }
}

GF2N_INLINE void load_step(planes x, const uint8_t *p, size_t size) {
    GF2N_UNROLLED_FOR (size_t i = 0; i < size; i++)
        x[i] = bytes_load(p + i * sizeof(bytes));
}

GF2N_INLINE void store_step(uint8_t *p, const planes x, size_t size) {
    GF2N_UNROLLED_FOR (size_t i = 0; i < size; i++)
        bytes_store(p + i * sizeof(bytes), x[i]);
}

GF2N_INLINE void add_multiple(planes sum, const coefficient *c, const planes x, size_t size) {
    const plane_step step = {.size = size, .sets = 1, .rows = 1};
    GF2N_UNROLLED_FOR (size_t i = 0; i < size * size; i++)
        add_image(&sum[i / size], &c->maps[i], &x[i % size], i % size, step);
}

GF2N_INLINE void butterfly(planes low, planes high, const coefficient *w, bool is_zero,
                           bool is_inverse, size_t size) {
    GF2N_UNROLLED_FOR (size_t i = 0; i < size; i++)
        high[i] = is_inverse ? high[i] ^ low[i] : high[i];
    if (!is_zero)
        add_multiple(low, w, high, size);
    GF2N_UNROLLED_FOR (size_t i = 0; i < size; i++)
        high[i] = is_inverse ? high[i] : high[i] ^ low[i];
}

/* In the run that starts at point 0, the first two twiddles are zero. */
GF2N_INLINE void quad_step(planes x[4], const coefficient *w, bool is_first, bool is_inverse,
                           size_t size) {
    GF2N_UNROLLED_FOR (size_t i = 0; i < 4; i++) {
        const quad_turn turn = quad_turn_at(i, is_inverse);
        butterfly(x[turn.low], x[turn.high], &w[turn.twiddle], is_first && turn.twiddle < 2,
                  is_inverse, size);
    }
}

#endif
