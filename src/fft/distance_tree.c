/* A product tree that works on values. Each node is a coset, and stands for the polynomial that
 * vanishes on the set's points within it. To join two siblings, each one's polynomial is carried
 * over to the other's points: an inverse transform, and then a forward one. If all of a node's
 * points are in the set, its values are zero, and it is s_l that must be carried over.
 *
 * Every node of a level goes at once. Entries lie in the order of their points' reversed bits, so
 * that the low levels, which are done most often, are products of long arrays.
 */
#include "fft/butterflies.h"
#include "fft/distances.h"

typedef struct tree {
    const gf2n_field *field;
    size_t count, size;
    uint8_t *products; /* of each point's distances within its node */
    uint8_t *outside;  /* 0 for the set's points, and 1 for the others */
    uint8_t *is_full;  /* 1 or 0 for each node */
    uint8_t
        *twiddles; /* a level's are as many as its half-runs are long, and start at that index */
    uint8_t *values, *spare;
} tree;

static void find_twiddles(const tree *t, const gf2n_subspaces *s) {
    for (unsigned level = 0; level < s->bits; level++) {
        const size_t half = t->count >> (level + 1);
        uint8_t *w = memset(t->twiddles + half * t->size, 0, t->size);
        for (size_t done = 1; done < half; done *= 2) {
            store_symbol(t->spare, t->size, twiddle_at(s, level, t->count / 2 / done));
            gf2n_double_twiddles(t->field, w, done, t->spare);
        }
    }
}

static void do_butterflies(const tree *t, unsigned level, bool is_inverse) {
    const size_t half = t->count >> (level + 1);
    gf2n_do_reversed_level((gf2n_butterflies){.field = t->field, .is_inverse = is_inverse},
                           t->values, t->count, half, t->twiddles + half * t->size, t->spare);
}

static void swap_siblings(const tree *t, unsigned level) {
    const size_t run = (t->count >> (level + 1)) * t->size;
    for (uint8_t *low = t->values; low < t->values + t->count * t->size; low += 2 * run) {
        memcpy(t->spare, low, run);
        memcpy(low, low + run, run);
        memcpy(low + run, t->spare, run);
    }
}

static void join_siblings(const tree *t, const gf2n_subspaces *s, unsigned level) {
    const gf2n_field *f = t->field;
    const size_t nodes = t->count >> level;
    gf2n_mul(f, t->values, t->products, t->outside, t->count);
    for (unsigned l = 0; l < level; l++)
        do_butterflies(t, l, true);
    /* On its sibling, s_l is the constant S_l. The nodes' constant terms come first. */
    store_symbol(t->spare, t->size, vanishing_at(s, level, (size_t)1 << level));
    gf2n_scale_add(f, t->values, t->spare, t->is_full, nodes);
    swap_siblings(t, level);
    for (unsigned l = level; l-- > 0;)
        do_butterflies(t, l, false);
    gf2n_mul(f, t->products, t->products, t->values, t->count);
    gf2n_mul(f, t->is_full, t->is_full, t->is_full + nodes / 2 * t->size, nodes / 2);
}

bool gf2n_distance_products_by_tree(gf2n_pool *work, uint8_t *products, const gf2n_points *points,
                                    const gf2n_subspaces *s, gf2n_point_list set,
                                    gf2n_point_list queries) {
    const gf2n_field *f = points->field;
    const size_t size = f->element_size;
    const size_t count = (size_t)1 << s->bits;
    tree t = {.field = f, .count = count, .size = size};
    t.products = gf2n_pool_take(work, count, size);
    t.outside = gf2n_pool_take(work, count, size);
    t.is_full = gf2n_pool_take(work, count, size);
    t.twiddles = gf2n_pool_take(work, count, size);
    t.values = gf2n_pool_take(work, count, size);
    t.spare = gf2n_pool_take(work, count / 2, size);
    if (work->has_failed)
        return false;

    const symbol one = symbol_one(f);
    fill_symbols(t.products, size, count, one);
    memset(t.is_full, 0, count * size);
    for (size_t i = 0; i < set.count; i++)
        store_symbol(t.is_full + reversed_bits(point_at(set, i), s->bits) * size, size, one);
    gf2n_add(f, t.outside, t.products, t.is_full, count);
    find_twiddles(&t, s);
    for (unsigned level = 0; level < s->bits; level++)
        join_siblings(&t, s, level);
    for (size_t i = 0; i < queries.count; i++) {
        const uint8_t *product = t.products + reversed_bits(point_at(queries, i), s->bits) * size;
        store_symbol(products + i * size, size, load_symbol(product, size));
    }
    return true;
}
