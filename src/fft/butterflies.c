#include "fft/butterflies.h"

#include "core/elements.h"
#include "core/quad.h"

/* These take several passes, so they go by pieces that stay in the nearest cache. */
static size_t piece_length(const gf2n_field *f) {
    return f->element_size <= 4 ? 2048 : 256;
}

static void butterfly(gf2n_butterflies b, uint8_t *low, uint8_t *high, size_t count,
                      const uint8_t *twiddle) {
    const gf2n_field *f = b.field;
    if (b.is_inverse)
        gf2n_add(f, high, high, low, count);
    if (!b.has_public_twiddles || element_is_nonzero(f, twiddle))
        gf2n_scale_add(f, low, twiddle, high, count);
    if (!b.is_inverse)
        gf2n_add(f, high, high, low, count);
}

void gf2n_do_pair(gf2n_butterflies b, uint8_t *runs, size_t count, const uint8_t *twiddle) {
    const size_t size = b.field->element_size;
    const size_t piece = piece_length(b.field);
    for (size_t done = 0; done < count; done += piece)
        butterfly(b, runs + done * size, runs + (count + done) * size,
                  GF2N_MIN(count - done, piece), twiddle);
}

void gf2n_do_quad(gf2n_butterflies b, uint8_t *runs, size_t count, const uint8_t *twiddles) {
    const gf2n_ops *vector = b.field->vector;
    const size_t size = b.field->element_size;
    if (vector->quad != NULL && (count & (vector->lanes - 1)) == 0) {
        vector->quad(runs, count * size, twiddles, b.is_inverse);
        return;
    }
    const size_t piece = piece_length(b.field);
    for (size_t done = 0; done < count; done += piece) {
        for (size_t i = 0; i < 4; i++) {
            const quad_turn turn = quad_turn_at(i, b.is_inverse);
            butterfly(b, runs + (turn.low * count + done) * size,
                      runs + (turn.high * count + done) * size, GF2N_MIN(count - done, piece),
                      twiddles + turn.twiddle * size);
        }
    }
}

void gf2n_do_reversed_level(gf2n_butterflies b, uint8_t *values, size_t count, size_t half,
                            const uint8_t *twiddles, uint8_t *spare) {
    const gf2n_field *f = b.field;
    for (size_t at = 0; at < count; at += 2 * half) {
        uint8_t *low = values + at * f->element_size;
        uint8_t *high = low + half * f->element_size;
        if (b.is_inverse)
            gf2n_add(f, high, high, low, half);
        gf2n_mul(f, spare, high, twiddles, half);
        gf2n_add(f, low, low, spare, half);
        if (!b.is_inverse)
            gf2n_add(f, high, high, low, half);
    }
}

void gf2n_double_twiddles(const gf2n_field *f, uint8_t *table, size_t count, const uint8_t *next) {
    uint8_t *more = table + count * f->element_size;
    fill_elements(f, more, next, count);
    gf2n_add(f, more, more, table, count);
}
