/* A set falls into whole cosets, the smallest of which are single points. The distances from the
 * coset of 2^l points at b multiply to s_l(q + b), or to D_l if q is one of them. So a run of any
 * length takes only a few factors. */
#include "fft/distances.h"

enum { LEAST_FOR_COSETS = 32 };

/* The level of the largest whole coset that starts at the set's i-th point. */
static unsigned coset_level(gf2n_point_list set, size_t i, unsigned levels) {
    const size_t first = point_at(set, i);
    unsigned level = 0;
    for (size_t size = 2; level + 1 < levels && first % size == 0 && i + size <= set.count &&
                          point_at(set, i + size - 1) == first + size - 1;
         size *= 2)
        level++;
    return level;
}

static size_t coset_count(gf2n_point_list set, unsigned levels) {
    size_t count = 0;
    for (size_t i = 0; i < set.count; i += (size_t)1 << coset_level(set, i, levels))
        count++;
    return count;
}

/* Without subspaces, every coset is a single point. */
static bool by_cosets(gf2n_pool *work, uint8_t *products, const gf2n_points *points,
                      const gf2n_subspaces *s, gf2n_point_list set, gf2n_point_list queries) {
    const gf2n_field *f = points->field;
    const size_t size = f->element_size;
    const size_t count = queries.count;
    const unsigned levels = s != NULL ? s->bits : 1;
    const symbol one = symbol_one(f);
    uint8_t *vanishing = gf2n_pool_take(work, 2 * count, size); /* s_l at each query */
    if (vanishing == NULL)
        return false;
    uint8_t *factors = vanishing + count * size;
    pack_points(vanishing, points, queries, (symbol){0, 0});
    fill_symbols(products, size, count, one);

    size_t left = set.count;
    for (unsigned level = 0; level < levels && left > 0; level++) {
        if (level > 0) {
            fill_symbols(factors, size, count,
                         vanishing_at(s, level - 1, (size_t)1 << (level - 1)));
            gf2n_add(f, factors, factors, vanishing, count);
            gf2n_mul(f, vanishing, vanishing, factors, count);
        }
        for (size_t i = 0, length = 0; i < set.count; i += length) {
            length = (size_t)1 << coset_level(set, i, levels);
            if (length != (size_t)1 << level)
                continue;
            const size_t first = point_at(set, i);
            const size_t inside = count_below(queries, first);
            fill_symbols(factors, size, count,
                         level > 0 ? vanishing_at(s, level, first) : point_value(points, first));
            gf2n_add(f, factors, factors, vanishing, count);
            fill_symbols(factors + inside * size, size,
                         count_below(queries, first + length) - inside,
                         s != NULL ? s->derivatives[level] : one);
            gf2n_mul(f, products, products, factors, count);
            left -= length;
        }
    }
    return true;
}

bool gf2n_distance_products(gf2n_pool *work, uint8_t *products, const gf2n_points *points,
                            gf2n_point_list set, gf2n_point_list queries) {
    if (!points->is_linear || set.count < LEAST_FOR_COSETS)
        return by_cosets(work, products, points, NULL, set, queries);
    const gf2n_subspaces *s = gf2n_subspaces_new(work, points);
    if (s == NULL)
        return false;
    const uint64_t tree_cost = ((uint64_t)s->bits * s->bits + 100) << s->bits;
    return (uint64_t)coset_count(set, s->bits) * queries.count < tree_cost
               ? by_cosets(work, products, points, s, set, queries)
               : gf2n_distance_products_by_tree(work, products, points, s, set, queries);
}
