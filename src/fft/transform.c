#include "fft/transform.h"

#include "region/kernel.h"

/* Strips are too short for the CPU to foresee, so the start of each is asked for some turns ahead.
 */
enum { STRIPS_AHEAD = 3, BYTES_AHEAD = 1024 };

static bool has_point_below(const gf2n_side *side, size_t end) {
    return side->next < side->points.count && point_at(side->points, side->next) < end;
}

static uint8_t *take_strip(const gf2n_transform *t, gf2n_side *side, size_t point) {
    const size_t ahead = side->next + STRIPS_AHEAD;
    if (ahead < side->points.count) {
        const uint8_t *strip = side->find(t->context, ahead, point_at(side->points, ahead));
        for (size_t at = 0; at < GF2N_MIN(t->length, BYTES_AHEAD); at += GF2N_LINE_SIZE)
            GF2N_PREFETCH(strip + at, 3);
    }
    return side->find(t->context, side->next++, point);
}

static void weigh(const gf2n_transform *t, const gf2n_side *side, uint8_t *row, size_t point) {
    const size_t size = t->rows->field->element_size;
    if (side->weights != NULL)
        scale_rows(t->rows, row, load_symbol(side->weights + point * size, size), row, t->width,
                   false);
}

void gf2n_put_row(gf2n_transform *t, uint8_t *strip, const uint8_t *row, gf2n_output_mode mode) {
    const gf2n_field *f = t->rows->field;
    const uint8_t *computed = t->spare;
    const size_t length = t->length;
    t->rows->ops->store(t->rows, mode == GF2N_SET ? strip : t->spare, row, length);
    if (mode == GF2N_ADD)
        gf2n_add(f, strip, strip, computed, length / f->element_size);
    uint8_t difference = 0;
    for (size_t i = 0; mode == GF2N_COMPARE && i < length; i++)
        difference |= strip[i] ^ computed[i];
    t->difference |= difference;
}

/* Levels go two at a time. An odd one goes at the top, where it has the fewest twiddles. */
static unsigned levels_below(unsigned levels) {
    return (levels - 1) / 2 * 2;
}

static symbol next_twiddle(gf2n_transform *t, unsigned level, size_t point) {
    const symbol change = twiddle_at(t->subspaces, level, point ^ t->twiddle_points[level]);
    t->twiddle_points[level] = point;
    return t->twiddles[level] = symbol_sum(t->twiddles[level], change);
}

static void do_top_levels(gf2n_transform *t, uint8_t *rows, size_t first, unsigned levels,
                          bool is_inverse) {
    const unsigned below = levels_below(levels);
    const symbol top = next_twiddle(t, levels - 1, first);
    if (levels % 2 == 1) {
        t->rows->ops->pair(t->rows, rows, t->width << below, top, is_inverse);
        return;
    }
    const symbol low = next_twiddle(t, below, first);
    const symbol w[3] = {top, low,
                         symbol_sum(low, twiddle_at(t->subspaces, below, (size_t)2 << below))};
    t->rows->ops->quad(t->rows, rows, t->width << below, w, is_inverse);
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is half the levels */
void gf2n_interpolate(gf2n_transform *t, gf2n_side *sources, uint8_t *rows, size_t first,
                      unsigned levels) {
    const size_t count = (size_t)1 << levels;
    if (!has_point_below(sources, first + count)) {
        memset(rows, 0, count * t->width);
    } else if (levels == 0) {
        t->rows->ops->load(t->rows, rows, take_strip(t, sources, first), t->length);
        weigh(t, sources, rows, first);
    } else {
        const unsigned below = levels_below(levels);
        for (size_t i = 0; i < count; i += (size_t)1 << below)
            gf2n_interpolate(t, sources, rows + i * t->width, first + i, below);
        do_top_levels(t, rows, first, levels, true);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): likewise */
void gf2n_evaluate(gf2n_transform *t, gf2n_side *outputs, uint8_t *rows, size_t first,
                   unsigned levels) {
    const size_t count = (size_t)1 << levels;
    if (!has_point_below(outputs, first + count))
        return;
    if (levels == 0) {
        weigh(t, outputs, rows, first);
        gf2n_put_row(t, take_strip(t, outputs, first), rows, outputs->mode);
        return;
    }
    const unsigned below = levels_below(levels);
    do_top_levels(t, rows, first, levels, false);
    for (size_t i = 0; i < count; i += (size_t)1 << below)
        gf2n_evaluate(t, outputs, rows + i * t->width, first + i, below);
}

/* By the product rule, each factor W_l of X_i gives its slope times X_(i - 2^l). Each run takes its
 * turn just after the smaller ones within it. */
void gf2n_add_derivative(const gf2n_transform *t, uint8_t *sum, const uint8_t *rows,
                         unsigned levels) {
    for (size_t end = 2; end <= (size_t)1 << levels; end += 2) {
        for (unsigned level = 0; end % ((size_t)2 << level) == 0; level++) {
            const size_t half = t->width << level;
            const size_t high = end * t->width - half;
            scale_rows(t->rows, sum + high - half, t->subspaces->slopes[level], rows + high, half,
                       true);
        }
    }
}
