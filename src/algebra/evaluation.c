/* Values at many points, and interpolation, on a tree of products. A node has k points, and the
 * monic m that vanishes on them.
 *
 * Going down, a node holds the fraction (p mod m) / m, as its first k digits after the point. Its
 * product with one child's m is the other child's fraction, plus a whole part that is dropped. This
 * is Bernstein's scaled remainder tree, which divides only at the root.
 *
 * Going up, a node holds the sum of weight * m / (x + point) over its points. That is Lagrange's
 * formula, if each weight is the value divided by m' at its point.
 */
#include "algebra/ring.h"

enum { LEAF_LEVELS = 5, LEAF = 1 << LEAF_LEVELS, POINTS_AT_ONCE = 256, LEAST_FOR_HORNER = 128 };

static size_t least_for_tree(const gf2n_ring *r) {
    return r->size == 1 ? 16384 : 2048;
}

/* A node of level l has up to LEAF << l points, from a multiple of that. */
typedef struct tree {
    const uint8_t *points;
    size_t count;
    unsigned top;
    uint8_t *nodes;
} tree;

/* Horner's rule, at one point after another or at many at once. */
static void evaluate_directly(gf2n_ring *r, uint8_t *values, gf2n_poly p, const uint8_t *points,
                              size_t count) {
    const gf2n_field *f = r->field;
    const size_t size = r->size;
    const bool is_by_point = count < 8 || (p.count >= LEAST_FOR_HORNER && size > 2);
    const gf2n_pool_mark mark = gf2n_pool_here(&r->work);
    uint8_t *spare = take_terms(r, is_by_point ? p.count : GF2N_MIN(count, POINTS_AT_ONCE));
    if (spare == NULL)
        return;
    clear_elements(f, values, count);
    if (is_by_point)
        reverse_elements(f, spare, p.terms, p.count);
    for (size_t at = 0; is_by_point && at < count * size; at += size) {
        gf2n_horner(f, values + at, points + at, spare, p.count - 1);
        gf2n_add(f, values + at, values + at, p.terms, 1);
    }
    for (size_t first = 0; !is_by_point && first < count; first += POINTS_AT_ONCE) {
        const size_t many = GF2N_MIN(count - first, POINTS_AT_ONCE);
        uint8_t *sums = values + first * size;
        for (size_t i = p.count; i-- > 0;) {
            fill_elements(f, spare, p.terms + i * size, many);
            gf2n_add(f, sums, sums, spare, many);
            if (i > 0)
                gf2n_mul(f, sums, sums, points + first * size, many);
        }
    }
    gf2n_pool_rewind_to(&r->work, mark);
}

static size_t level_length(const tree *t) {
    return t->count + t->count / LEAF + 1;
}

static uint8_t *node_terms(const gf2n_ring *r, const tree *t, unsigned level, size_t first) {
    return t->nodes +
           (level * level_length(t) + first + (first >> (LEAF_LEVELS + level))) * r->size;
}

/* Its count is one more than its points. */
static gf2n_poly node(const gf2n_ring *r, const tree *t, unsigned level, size_t first) {
    return (gf2n_poly){node_terms(r, t, level, first),
                       1 + GF2N_MIN((size_t)LEAF << level, t->count - first)};
}

/* It grows down from its leading 1. */
static void fill_leaf(const gf2n_ring *r, const tree *t, size_t first, uint8_t *spare) {
    const size_t count = node(r, t, 0, first).count - 1;
    uint8_t *m = node_terms(r, t, 0, first);
    clear_elements(r->field, m, count);
    m += count * r->size;
    gf2n_one(r->field, m);
    for (size_t i = 0; i < count; i++) {
        gf2n_scale(r->field, spare, t->points + (first + i) * r->size, m, i + 1);
        m -= r->size;
        gf2n_add(r->field, m, m, spare, i + 1);
    }
}

/* It keeps what it takes. */
static tree build_tree(gf2n_ring *r, const uint8_t *points, size_t count) {
    tree t = {points, count, levels_for((count + LEAF - 1) / LEAF), NULL};
    t.nodes = take_terms(r, (t.top + 1) * level_length(&t));
    uint8_t *spare = take_terms(r, LEAF);
    if (r->work.has_failed)
        return t;
    for (size_t first = 0; first < count; first += LEAF)
        fill_leaf(r, &t, first, spare);
    for (unsigned level = 0; level < t.top; level++) {
        const size_t span = (size_t)LEAF << level;
        for (size_t first = 0; first < count; first += 2 * span) {
            const gf2n_poly left = node(r, &t, level, first);
            uint8_t *parent = node_terms(r, &t, level + 1, first);
            if (first + span < count)
                gf2n_multiply(r, parent, left, node(r, &t, level, first + span));
            else
                memcpy(parent, left.terms, left.count * r->size);
        }
    }
    return t;
}

/* From a fraction of m to its numerator. */
static void find_numerator(gf2n_ring *r, uint8_t *dst, const uint8_t *fraction, gf2n_poly m) {
    const size_t k = m.count - 1;
    gf2n_product_part(r, dst, (gf2n_poly){fraction, k}, m, k, k, false);
}

static void evaluate_on_tree(gf2n_ring *r, uint8_t *values, gf2n_poly p, const tree *t) {
    const size_t size = r->size;
    const size_t count = t->count;
    uint8_t *parent = take_terms(r, count + GF2N_MAX(p.count, count));
    if (parent == NULL)
        return;
    clear_elements(r->field, parent, 2 * count);
    copy_elements(r->field, parent + count * size, p.terms, p.count);
    gf2n_divide(r, parent, count + p.count, node(r, t, t->top, 0));
    memcpy(values, parent + count * size, count * size);

    for (unsigned level = t->top; level-- > 0;) {
        const size_t span = (size_t)LEAF << level;
        for (size_t first = 0; first + span < count; first += 2 * span) {
            const gf2n_poly right = node(r, t, level, first + span);
            const size_t others = right.count - 1;
            uint8_t *own = values + first * size;
            const gf2n_poly fraction = {memcpy(parent, own, (span + others) * size), span + others};
            gf2n_product_part(r, own, fraction, right, others, span, false);
            gf2n_product_part(r, own + span * size, fraction, node(r, t, level, first), span,
                              others, false);
        }
    }
    for (size_t first = 0; first < count; first += LEAF) {
        const gf2n_poly m = node(r, t, 0, first);
        find_numerator(r, parent, values + first * size, m);
        evaluate_directly(r, values + first * size, (gf2n_poly){parent, m.count - 1},
                          t->points + first * size, m.count - 1);
    }
}

void gf2n_evaluate_at(gf2n_ring *r, uint8_t *values, gf2n_poly p, const uint8_t *points,
                      size_t count) {
    /* A tree of more points than the polynomial has coefficients would gain nothing. */
    const size_t most = p.count < least_for_tree(r) ? count : (size_t)1 << levels_for(p.count);
    for (size_t first = 0; first < count && !r->work.has_failed; first += most) {
        const size_t many = GF2N_MIN(most, count - first);
        const size_t at = first * r->size;
        const gf2n_pool_mark mark = gf2n_pool_here(&r->work);
        if (GF2N_MIN(many, p.count) < least_for_tree(r)) {
            evaluate_directly(r, values + at, p, points + at, many);
        } else {
            const tree t = build_tree(r, points + at, many);
            evaluate_on_tree(r, values + at, p, &t);
        }
        gf2n_pool_rewind_to(&r->work, mark);
    }
}

/* Divides each value by m' at its point, which is zero only where the point repeats. */
static bool weigh_values(gf2n_ring *r, uint8_t *values, const tree *t, uint8_t *spare) {
    const size_t count = t->count;
    uint8_t *slopes = take_terms(r, count);
    if (slopes == NULL)
        return false;
    const gf2n_poly derivative = {spare, count};
    clear_elements(r->field, spare, count);
    move_elements(r->field, spare, 2, node_terms(r, t, t->top, 0) + r->size, 2, (count + 1) / 2);
    if (count < least_for_tree(r))
        evaluate_directly(r, slopes, derivative, t->points, count);
    else
        evaluate_on_tree(r, slopes, derivative, t);
    return !r->work.has_failed &&
           declassify(gf2n_div(r->field, values, values, slopes, count) == GF2N_OK);
}

/* The digits of the sum of weight / (x + point) are the sums of weight * point^j. */
static void interpolate_leaf(gf2n_ring *r, uint8_t *weights, const uint8_t *points, gf2n_poly m,
                             uint8_t *spare) {
    const size_t k = m.count - 1;
    uint8_t *ones = spare + k * r->size;
    gf2n_one(r->field, ones);
    fill_elements(r->field, ones, ones, k);
    for (size_t j = k; j-- > 0;) {
        gf2n_dot(r->field, spare + j * r->size, weights, ones, k);
        gf2n_mul(r->field, weights, weights, points, k);
    }
    find_numerator(r, weights, spare, m);
}

bool gf2n_interpolate_at(gf2n_ring *r, uint8_t *values, const uint8_t *points, size_t count) {
    const size_t size = r->size;
    const gf2n_pool_mark mark = gf2n_pool_here(&r->work);
    const tree t = build_tree(r, points, count);
    uint8_t *spare = take_terms(r, count + LEAF);
    const bool are_distinct = spare != NULL && weigh_values(r, values, &t, spare);
    for (size_t first = 0; are_distinct && first < count; first += LEAF)
        interpolate_leaf(r, values + first * size, points + first * size, node(r, &t, 0, first),
                         spare);
    for (unsigned level = 0; are_distinct && level < t.top; level++) {
        const size_t span = (size_t)LEAF << level;
        for (size_t first = 0; first + span < count; first += 2 * span) {
            const gf2n_poly right = node(r, &t, level, first + span);
            const size_t others = right.count - 1;
            uint8_t *own = values + first * size;
            memcpy(spare, own, (span + others) * size);
            gf2n_multiply(r, own, (gf2n_poly){spare, span}, right);
            gf2n_product_part(r, own, (gf2n_poly){spare + span * size, others},
                              node(r, &t, level, first), 0, span + others, true);
        }
    }
    gf2n_pool_rewind_to(&r->work, mark);
    return are_distinct;
}
