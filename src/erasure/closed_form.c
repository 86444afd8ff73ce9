#include "erasure/closed_form.h"

#include "fft/distances.h"

bool gf2n_loss_weights(const gf2n_erasure *code, gf2n_pool *work, uint8_t *weights,
                       const bool present[], gf2n_point_list lost, gf2n_point_list parity,
                       gf2n_point_list queries) {
    const gf2n_cauchy *generator = &code->encoder.matrix;
    const gf2n_layout *layout = &code->encoder.layout;
    const gf2n_field *f = code->field;
    const size_t size = f->element_size;
    uint8_t *divisors = gf2n_pool_take(work, queries.count, size);
    gf2n_pool_mark mark = gf2n_pool_here(work);
    if (divisors == NULL ||
        !gf2n_distance_products(work, weights, &generator->points, lost, queries))
        return false;
    gf2n_pool_rewind_to(work, mark);
    if (!gf2n_distance_products(work, divisors, &generator->points, parity, queries))
        return false;

    for (size_t i = 0; i < queries.count; i++) {
        const size_t point = point_at(queries, i);
        uint8_t *above = weights + i * size;
        uint8_t *below = divisors + i * size;
        if (generator->weights != NULL) {
            uint8_t *weighed = is_data_point(layout, point) ? above : below;
            gf2n_mul(f, weighed, weighed, generator->weights + point * size, 1);
        }
        if (!present[shard_of_point(layout, point)]) {
            const symbol swapped = load_symbol(above, size);
            store_symbol(above, size, load_symbol(below, size));
            store_symbol(below, size, swapped);
        }
    }
    gf2n_div(f, weights, weights, divisors, queries.count);
    return true;
}

/* Lists the lost data, and as the sources the rest of the data and the first present parity. */
static bool choose_sources(gf2n_coder *c, gf2n_point_list *lost, gf2n_pool *pool,
                           const bool present[]) {
    const gf2n_layout *layout = &c->layout;
    const size_t k = layout->data.count;
    size_t e = 0;
    for (size_t d = 0; d < k; d++)
        e += !present[d];
    uint32_t *sources = gf2n_pool_take(pool, k + e, sizeof *sources);
    if (sources == NULL)
        return false;
    c->matrix.sources = (gf2n_point_list){.listed = sources, .count = k};
    *lost = (gf2n_point_list){.listed = sources + k, .count = e};

    const bool is_data_first = layout->data.first == 0;
    uint32_t *next_data = sources + (is_data_first ? 0 : e);
    uint32_t *next_parity = sources + (is_data_first ? k - e : 0);
    uint32_t *next_lost = sources + k;
    for (size_t d = 0; d < k; d++)
        *(present[d] ? next_data++ : next_lost++) = (uint32_t)(layout->data.first + d);
    for (size_t p = 0, found = 0; found < e; p++)
        if (present[k + p])
            next_parity[found++] = (uint32_t)(layout->parity.first + p);
    return true;
}

/* The union of up to three lists. */
static gf2n_point_list merged(gf2n_pool *work, const gf2n_point_list lists[3]) {
    uint32_t *points =
        gf2n_pool_take(work, lists[0].count + lists[1].count + lists[2].count, sizeof *points);
    size_t next[3] = {0};
    size_t count = 0;
    while (points != NULL) {
        size_t least = SIZE_MAX;
        for (size_t i = 0; i < 3; i++)
            if (next[i] < lists[i].count)
                least = GF2N_MIN(least, point_at(lists[i], next[i]));
        if (least == SIZE_MAX)
            break;
        for (size_t i = 0; i < 3; i++)
            next[i] += next[i] < lists[i].count && point_at(lists[i], next[i]) == least;
        points[count++] = (uint32_t)least;
    }
    return (gf2n_point_list){.listed = points, .count = count};
}

/* The direct method needs the weights of all its shards, and the wide one only those of the loss.
 */
static bool weigh(gf2n_coder *c, gf2n_pool *pool, gf2n_pool *work, const gf2n_erasure *code,
                  const bool present[], gf2n_point_list lost, bool is_for_direct) {
    const size_t size = code->field->element_size;
    const gf2n_point_list parity = list_within(c->matrix.sources, c->layout.parity);
    const gf2n_point_list lists[3] = {lost, is_for_direct ? c->matrix.sources : parity,
                                      is_for_direct ? c->matrix.outputs : lost};
    const gf2n_point_list queries = merged(work, lists);
    uint8_t *packed = gf2n_pool_take(work, queries.count, size);
    if (packed == NULL)
        return false;
    const size_t end = queries.count > 0 ? point_at(queries, queries.count - 1) + 1 : 0;
    uint8_t *weights = gf2n_pool_take(pool, end, size);
    if (weights == NULL || !gf2n_loss_weights(code, work, packed, present, lost, parity, queries))
        return false;
    for (size_t i = 0; i < queries.count; i++)
        store_symbol(weights + point_at(queries, i) * size, size,
                     load_symbol(packed + i * size, size));
    c->matrix.weights = weights;
    return true;
}

/* A plan may outlive its code. */
static const uint8_t *copy_for_each_point(gf2n_pool *pool, const gf2n_points *points,
                                          const uint8_t *elements) {
    const size_t size = points->field->element_size;
    uint8_t *copy = elements != NULL ? gf2n_pool_take(pool, points->count, size) : NULL;
    return copy != NULL ? memcpy(copy, elements, points->count * size) : NULL;
}

typedef struct methods {
    bool is_wide_used, is_direct_used; /* at some size that matters */
} methods;

/* For one size, preparing the direct method counts against it. For many stripes it does not. */
static methods choose_methods(gf2n_coder *c, const gf2n_wide *w, size_t size) {
    enum { SHORT_SHARD = 64, LONG_SHARD = 1 << 16 };
    if (c->layout.leopard != NULL)
        return (methods){.is_wide_used = true};
    gf2n_coder_add_direct(c);
    const bool is_prepared = size == 0 && gf2n_region_matrix_can_cache(&c->direct);
    const bool for_short =
        gf2n_coder_prefers_wide(c, w, is_prepared, size > 0 ? size : SHORT_SHARD);
    const bool for_long = gf2n_coder_prefers_wide(c, w, is_prepared, size > 0 ? size : LONG_SHARD);
    c->has_direct =
        !for_short || !for_long ||
        (size == 0 && (uint64_t)c->layout.data.count * c->layout.parity.count <= GF2N_MAX_ENTRIES);
    return (methods){for_short || for_long, !for_short || !for_long};
}

bool gf2n_solve_in_closed_form(gf2n_coder *c, gf2n_pool *pool, gf2n_pool *work,
                               const gf2n_erasure *code, const bool present[], size_t size) {
    gf2n_point_list lost;
    gf2n_cauchy generator = code->encoder.matrix;
    generator.points.values = copy_for_each_point(pool, &generator.points, generator.points.values);
    if (may_go_wide(code))
        generator.weights = copy_for_each_point(pool, &generator.points, generator.weights);
    c->matrix.points = generator.points;
    if (!choose_sources(c, &lost, pool, present))
        return false;
    if (!may_go_wide(code)) {
        gf2n_coder_add_direct(c);
        return weigh(c, pool, work, code, present, lost, true) &&
               gf2n_coder_speed_up_direct(c, pool);
    }

    gf2n_wide w = gf2n_wide_of(&c->layout, &generator, c->matrix.outputs, c->matrix.sources, lost);
    const methods chosen = choose_methods(c, &w, size);
    if (!weigh(c, pool, work, code, present, lost, c->has_direct) ||
        (chosen.is_direct_used && !gf2n_coder_speed_up_direct(c, pool)))
        return false;
    w.solve.matrix.weights = c->matrix.weights;
    c->wide = chosen.is_wide_used ? gf2n_wide_prepare(&w, pool, c->matrix.outputs) : NULL;
    return !pool->has_failed;
}
