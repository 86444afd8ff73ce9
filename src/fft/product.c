#include "fft/product.h"

/* For each level, how many cosets of that size hold a point of the list. */
static void count_cosets(size_t counts[GF2N_MAX_POINT_BITS + 1], gf2n_point_list list) {
    const size_t last = point_at(list, list.count - 1);
    for (unsigned level = 0; level <= GF2N_MAX_POINT_BITS; level++)
        counts[level] = list.listed != NULL ? 1 : (last >> level) - (list.first >> level) + 1;
    for (size_t i = 1; list.listed != NULL && i < list.count; i++) {
        size_t *count = counts;
        for (uint32_t change = list.listed[i] ^ list.listed[i - 1]; change != 0; change >>= 1)
            ++*count++;
    }
}

/* Only the coset where one list ends and the other begins can hold points of both. */
static bool shares_a_coset(const gf2n_cauchy *matrix, unsigned levels) {
    const bool outputs_are_lower = point_at(matrix->outputs, 0) < point_at(matrix->sources, 0);
    const gf2n_point_list lower = outputs_are_lower ? matrix->outputs : matrix->sources;
    const gf2n_point_list upper = outputs_are_lower ? matrix->sources : matrix->outputs;
    GF2N_REQUIRE(point_at(lower, lower.count - 1) < point_at(upper, 0));
    return point_at(lower, lower.count - 1) >> levels == point_at(upper, 0) >> levels;
}

gf2n_cauchy_product gf2n_product_of(gf2n_cauchy matrix, unsigned most_levels, bool may_group) {
    gf2n_cauchy_product p = {.matrix = matrix};
    if (matrix.outputs.count == 0 || matrix.sources.count == 0)
        return p;
    size_t outputs[GF2N_MAX_POINT_BITS + 1];
    size_t sources[GF2N_MAX_POINT_BITS + 1];
    count_cosets(outputs, matrix.outputs);
    count_cosets(sources, matrix.sources);

    const bool is_grouped = may_group && gf2n_rows_can_mix(matrix.points.field);

    /* Moving a row in or out costs about half a product. */
    uint64_t fixed = (uint64_t)(outputs[0] + sources[0]) * (matrix.weights != NULL ? 3 : 1) / 2;
    most_levels = GF2N_MIN(most_levels, point_bits(&matrix.points));
    for (unsigned t = 0; t <= most_levels; t++) {
        if (t > 0)
            fixed += (uint64_t)(outputs[t] + sources[t]) << (t - 1);
        uint64_t cost = fixed + ((uint64_t)outputs[t] * sources[t] << t);
        /* A mix shares its loads and stores, and an odd level has them to itself. */
        if (is_grouped && t > 0)
            cost += ((uint64_t)(t % 2 * (outputs[t] + sources[t])) << t) / 4 - (cost - fixed) / 8;
        if (shares_a_coset(&matrix, t))
            cost += ((uint64_t)t << t) / 2;
        if (t == 0 || cost < p.cost) {
            p.cost = cost;
            p.levels = t;
        }
    }
    p.group = is_grouped && p.levels > 0 ? GF2N_MOST_MIXED : 1;
    p.output_cosets = outputs[p.levels];
    p.source_cosets = sources[p.levels];
    return p;
}

static void list_cosets(uint32_t *firsts, gf2n_point_list list, unsigned levels) {
    for (size_t i = 0; i < list.count; i = count_below(list, *firsts++ + ((size_t)1 << levels)))
        *firsts = (uint32_t)(point_at(list, i) >> levels << levels);
}

/* A weight that is the same all over its coset can go into that coset's factors. */
static bool needs_to_weigh_sources(const gf2n_cauchy_product *p) {
    const gf2n_cauchy *m = &p->matrix;
    bool differs = m->weights != NULL && shares_a_coset(m, p->levels);
    for (size_t i = 1; m->weights != NULL && !differs && i < m->sources.count; i++) {
        const size_t point = point_at(m->sources, i);
        const size_t before = point_at(m->sources, i - 1);
        differs = point >> p->levels == before >> p->levels &&
                  !symbols_equal(weight_of(m, point), weight_of(m, before));
    }
    return differs;
}

bool gf2n_product_prepare(gf2n_cauchy_product *p, gf2n_pool *pool, const gf2n_subspaces *s) {
    if (p->cost == 0)
        return true;
    const gf2n_cauchy *m = &p->matrix;
    const gf2n_field *f = m->points.field;
    const size_t size = f->element_size;
    const size_t sources = p->source_cosets;
    uint32_t *firsts = gf2n_pool_take(pool, p->output_cosets + sources, sizeof *firsts);
    uint8_t *factors = gf2n_pool_take(pool, (p->output_cosets + UINT64_C(1)) * sources, size);
    if (pool->has_failed)
        return false;
    list_cosets(firsts, m->outputs, p->levels);
    list_cosets(firsts + p->output_cosets, m->sources, p->levels);
    p->output_firsts = firsts;
    p->source_firsts = firsts + p->output_cosets;
    p->factors = factors;
    p->weighs_sources = needs_to_weigh_sources(p);

    uint8_t *numerators = factors + p->output_cosets * sources * size;
    fill_symbols(numerators, size, sources, s->derivatives[p->levels]);
    for (size_t c = 0; m->weights != NULL && !p->weighs_sources && c < sources; c++) {
        const size_t point = point_at(m->sources, count_below(m->sources, p->source_firsts[c]));
        gf2n_mul(f, numerators + c * size, numerators + c * size, m->weights + point * size, 1);
    }
    uint8_t *factor = factors;
    for (size_t a = 0; a < p->output_cosets; a++) {
        for (size_t c = 0; c < sources; c++, factor += size) {
            const size_t between = p->output_firsts[a] ^ p->source_firsts[c];
            store_symbol(factor, size,
                         between != 0 ? vanishing_at(s, p->levels, between) : (symbol){0, 0});
        }
    }
    gf2n_inv(f, factors, factors, p->output_cosets * sources);
    for (factor = factors; factor < numerators; factor += sources * size)
        gf2n_mul(f, factor, factor, numerators, sources);
    return true;
}

/* With one group on each side, and no derivative, the rows of the one become those of the other. */
static bool is_in_place(const gf2n_cauchy_product *p) {
    return p->output_cosets <= p->group && p->source_cosets <= p->group &&
           !shares_a_coset(&p->matrix, p->levels);
}

/* The side with fewer cosets is kept whole, and the other's pass through a group at a time. */
static size_t passing_cosets(const gf2n_cauchy_product *p) {
    return GF2N_MIN(p->group, GF2N_MAX(p->output_cosets, p->source_cosets));
}

size_t gf2n_product_rows(const gf2n_cauchy_product *p) {
    if (p->cost == 0)
        return 0;
    const size_t kept = is_in_place(p) ? 0 : GF2N_MIN(p->output_cosets, p->source_cosets);
    return (passing_cosets(p) + kept) << p->levels;
}

/* Adds what the group of sources from coset c gives to the group of outputs from coset a. The first
 * of them sets it. A coset's factor for itself is zero. */
static void contribute(const gf2n_cauchy_product *p, const gf2n_transform *t, uint8_t *sums,
                       size_t a, const uint8_t *polynomials, size_t c) {
    const size_t size = t->rows->field->element_size;
    const size_t coset_size = t->width << p->levels;
    const gf2n_tile factors = {.first = p->factors + (a * p->source_cosets + c) * size,
                               .row_stride = p->source_cosets * size,
                               .rows = GF2N_MIN(p->group, p->output_cosets - a),
                               .columns = GF2N_MIN(p->group, p->source_cosets - c)};
    if (factors.rows * factors.columns > 1)
        t->rows->ops->mix(t->rows, sums, factors, polynomials, coset_size, c > 0);
    else if (p->output_firsts[a] != p->source_firsts[c])
        scale_rows(t->rows, sums, load_symbol(factors.first, size), polynomials, coset_size, c > 0);
    else if (c == 0)
        memset(sums, 0, coset_size);
    for (size_t row = 0; row < factors.rows; row++)
        for (size_t column = 0; column < factors.columns; column++)
            if (p->output_firsts[a + row] == p->source_firsts[c + column])
                gf2n_add_derivative(t, sums + row * coset_size, polynomials + column * coset_size,
                                    p->levels);
}

void gf2n_product_run(const gf2n_cauchy_product *p, gf2n_transform *t, uint8_t *rows,
                      gf2n_strip_finder *find_output, gf2n_strip_finder *find_source,
                      gf2n_output_mode mode) {
    if (p->cost == 0)
        return;
    const gf2n_cauchy *m = &p->matrix;
    gf2n_side outputs = {
        .points = m->outputs, .weights = m->weights, .find = find_output, .mode = mode};
    gf2n_side sources = {.points = m->sources,
                         .weights = p->weighs_sources ? m->weights : NULL,
                         .find = find_source};
    const size_t coset_size = t->width << p->levels;
    const bool keeps_sources = p->source_cosets < p->output_cosets;
    uint8_t *passing = rows;
    uint8_t *kept = is_in_place(p) ? rows : rows + passing_cosets(p) * coset_size;

    for (size_t c = 0; c < p->source_cosets; c += p->group) {
        uint8_t *polynomials = keeps_sources ? kept + c * coset_size : passing;
        for (size_t i = 0; i < GF2N_MIN(p->group, p->source_cosets - c); i++)
            gf2n_interpolate(t, &sources, polynomials + i * coset_size, p->source_firsts[c + i],
                             p->levels);
        for (size_t a = 0; !keeps_sources && a < p->output_cosets; a += p->group)
            contribute(p, t, kept + a * coset_size, a, polynomials, c);
    }
    for (size_t a = 0; a < p->output_cosets; a += p->group) {
        uint8_t *sums = keeps_sources ? passing : kept + a * coset_size;
        for (size_t c = 0; keeps_sources && c < p->source_cosets; c += p->group)
            contribute(p, t, sums, a, kept + c * coset_size, c);
        for (size_t i = 0; i < GF2N_MIN(p->group, p->output_cosets - a); i++)
            gf2n_evaluate(t, &outputs, sums + i * coset_size, p->output_firsts[a + i], p->levels);
    }
}
