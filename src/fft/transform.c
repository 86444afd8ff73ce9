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

GF2N_INLINE symbol next_twiddle(gf2n_transform *t, unsigned level, size_t point) {
    const symbol change = twiddle_at(t->subspaces, level, point ^ t->twiddle_points[level]);
    t->twiddle_points[level] = point;
    return t->twiddles[level] = symbol_sum(t->twiddles[level], change);
}

GF2N_INLINE void find_quad_twiddles(gf2n_transform *t, symbol w[3], size_t first, unsigned below) {
    w[0] = next_twiddle(t, below + 1, first);
    w[1] = next_twiddle(t, below, first);
    w[2] = symbol_sum(w[1], twiddle_at(t->subspaces, below, (size_t)2 << below));
}

static void do_top_levels(gf2n_transform *t, uint8_t *rows, size_t first, unsigned levels,
                          bool is_inverse) {
    const unsigned below = levels_below(levels);
    if (levels % 2 == 1) {
        t->rows->ops->pair(t->rows, rows, t->width << below, next_twiddle(t, below, first),
                           is_inverse);
        return;
    }
    symbol w[3];
    find_quad_twiddles(t, w, first, below);
    t->rows->ops->quad(t->rows, rows, t->width << below, w, is_inverse);
}

static bool is_leaf(const gf2n_transform *t, const gf2n_side *side, unsigned levels) {
    return levels == 2 && t->rows->ops->enter != NULL && t->length == t->width &&
           side->mode != GF2N_COMPARE;
}

/* Where no strip is to come, the rows stand in for one. */
static void take_leaf(gf2n_transform *t, gf2n_side *side, gf2n_leaf *leaf, const uint8_t *rows,
                      size_t first) {
    const size_t size = t->rows->field->element_size;
    leaf->is_weighed = side->weights != NULL;
    leaf->add = side->mode == GF2N_ADD;
    find_quad_twiddles(t, leaf->twiddles, first, 0);
    for (size_t i = 0; i < 4; i++) {
        leaf->strips[i] = NULL;
        leaf->coming[i] = rows;
        leaf->weights[i] = (symbol){0, 0};
        if (!has_point_below(side, first + i + 1))
            continue;
        const size_t ahead = side->next + 4;
        if (ahead < side->points.count)
            leaf->coming[i] = side->find(t->context, ahead, point_at(side->points, ahead));
        leaf->strips[i] = side->find(t->context, side->next++, first + i);
        if (leaf->is_weighed)
            leaf->weights[i] = load_symbol(side->weights + (first + i) * size, size);
    }
}

static GF2N_NOINLINE void do_leaf(gf2n_transform *t, gf2n_side *side, uint8_t *rows, size_t first,
                                  bool enters) {
    gf2n_leaf leaf;
    take_leaf(t, side, &leaf, rows, first);
    (enters ? t->rows->ops->enter : t->rows->ops->leave)(t->rows, rows, t->width, &leaf);
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is half the levels */
void gf2n_interpolate(gf2n_transform *t, gf2n_side *sources, uint8_t *rows, size_t first,
                      unsigned levels) {
    const size_t count = (size_t)1 << levels;
    if (!has_point_below(sources, first + count)) {
        memset(rows, 0, count * t->width);
    } else if (is_leaf(t, sources, levels)) {
        do_leaf(t, sources, rows, first, true);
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
    if (is_leaf(t, outputs, levels)) {
        do_leaf(t, outputs, rows, first, false);
        return;
    }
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
