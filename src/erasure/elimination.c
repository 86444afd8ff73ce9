/* Gaussian elimination on the lost data alone: with e data shards lost it takes e equations,
 * however large k is.
 *
 * An expression is a row of coefficients: e for the lost data, then k for the sources, which are
 * the present data and up to e parity shards. Each present parity shard gives an expression that is
 * zero. Adding multiples of those to a wanted shard's expression clears its lost part.
 *
 * The matrix may be secret, so no pivot is searched for with a branch or used as an index: it is a
 * mask over the lost columns. Only two facts are made public: which parity shards add a new
 * equation, and whether the wanted shards are all determined.
 */
#include "erasure/elimination.h"

#include "base/secret.h"

typedef struct solver {
    const gf2n_erasure *code;
    const bool *present;
    size_t size;  /* of an element */
    size_t lost;  /* e */
    size_t width; /* of an expression, padded to whole vectors */
    size_t rank;  /* how many equations there are so far */
    /* Each is zero at the pivots of those before it. The slot after the last is scratch. */
    uint8_t *equations;
    uint8_t *is_pivot;     /* e bytes for each equation: 1 at its pivot, else 0 */
    uint8_t *pivot_values; /* for each equation, its entry there */
} solver;

static uint8_t *equation(const solver *s, size_t i) {
    return s->equations + i * s->width * s->size;
}

/* The expression for a shard in terms of the data. */
static void express(const solver *s, uint8_t *expression, size_t shard) {
    const size_t k = s->code->k;
    const size_t size = s->size;
    const uint8_t *row = shard >= k ? matrix_row(s->code, shard - k) : NULL;
    size_t next_lost = 0;
    size_t next_present = s->lost;
    memset(expression, 0, s->width * size);
    for (size_t d = 0; d < k; d++) {
        uint8_t *entry = expression + (s->present[d] ? next_present++ : next_lost++) * size;
        if (row != NULL)
            store_symbol(entry, size, load_symbol(row + d * size, size));
        else if (shard == d)
            gf2n_one(s->code->field, entry);
    }
}

static void entry_at_pivot(const solver *s, uint8_t *entry, const uint8_t *expression, size_t i) {
    symbol found = {0, 0};
    if (s->code->kind != GF2N_SECRET_CODE) {
        const uint8_t *flags = s->is_pivot + i * s->lost;
        const size_t column = (size_t)((const uint8_t *)memchr(flags, 1, s->lost) - flags);
        store_symbol(entry, s->size, load_symbol(expression + column * s->size, s->size));
        return;
    }
    for (size_t column = 0; column < s->lost; column++) {
        const uint64_t mask = secret_mask(s->is_pivot[i * s->lost + column]);
        const symbol candidate = load_symbol(expression + column * s->size, s->size);
        found.first |= candidate.first & mask;
        found.last |= candidate.last & mask;
    }
    store_symbol(entry, s->size, found);
}

/* Makes the first nonzero entry of equation i's lost part its pivot. Returns whether it has one. */
static bool choose_pivot(const solver *s, size_t i) {
    uint64_t found = 0;
    for (size_t column = 0; column < s->lost; column++) {
        const uint64_t nonzero = symbol_is_nonzero(equation(s, i) + column * s->size, s->size);
        s->is_pivot[i * s->lost + column] = (uint8_t)(nonzero & ~found);
        found |= nonzero;
    }
    return declassify(found != 0);
}

/* An equation's multiples are as good as itself, so this stage needs no inversions. */
static void add_equation(solver *s, size_t parity_shard, uint32_t *sources) {
    const gf2n_field *f = s->code->field;
    const size_t source = s->code->k - s->lost + s->rank;
    uint8_t *added = equation(s, s->rank);
    express(s, added, parity_shard);
    gf2n_one(f, added + (s->lost + source) * s->size);
    for (size_t i = 0; i < s->rank; i++) {
        uint8_t factor[GF2N_MAX_SYMBOL_SIZE];
        entry_at_pivot(s, factor, added, i);
        gf2n_scale(f, added, s->pivot_values + i * s->size, added, s->width);
        gf2n_scale_add(f, added, factor, equation(s, i), s->width);
    }
    if (choose_pivot(s, s->rank)) {
        entry_at_pivot(s, s->pivot_values + s->rank * s->size, added, s->rank);
        sources[source] = (uint32_t)parity_shard;
        s->rank++;
    }
}

static void make_pivots_one(const solver *s) {
    const gf2n_field *f = s->code->field;
    gf2n_inv(f, s->pivot_values, s->pivot_values, s->rank);
    for (size_t i = 0; i < s->rank; i++)
        gf2n_scale(f, equation(s, i), s->pivot_values + i * s->size, equation(s, i), s->width);
}

/* Returns 0 if the equations determine the shard, else 1. */
static uint64_t solve_for(const solver *s, uint8_t *row, size_t shard) {
    uint8_t *expression = equation(s, s->rank);
    express(s, expression, shard);
    for (size_t i = 0; i < s->rank; i++) {
        uint8_t factor[GF2N_MAX_SYMBOL_SIZE];
        entry_at_pivot(s, factor, expression, i);
        gf2n_scale_add(s->code->field, expression, factor, equation(s, i), s->width);
    }
    memcpy(row, expression + s->lost * s->size, s->code->k * s->size);
    uint64_t left_over = 0;
    for (size_t column = 0; column < s->lost; column++)
        left_over |= symbol_is_nonzero(expression + column * s->size, s->size);
    return left_over;
}

/* A column of zeros is a shard that need not be fetched. Returns how many columns are left. */
static size_t drop_unneeded_sources(uint32_t *sources, uint8_t *rows, size_t row_count, size_t k,
                                    size_t size) {
    size_t kept = 0;
    for (size_t column = 0; column < k; column++) {
        uint64_t bits = 0;
        for (size_t row = 0; row < row_count; row++) {
            const symbol entry = load_symbol(rows + (row * k + column) * size, size);
            bits |= entry.first | entry.last;
        }
        if (declassify(bits == 0))
            continue;
        for (size_t row = 0; row < row_count && kept < column; row++)
            memcpy(rows + (row * k + kept) * size, rows + (row * k + column) * size, size);
        sources[kept++] = sources[column];
    }
    return kept;
}

gf2n_status gf2n_solve_by_elimination(gf2n_coder *c, gf2n_pool *pool, gf2n_pool *work,
                                      const gf2n_erasure *code, const bool present[]) {
    const gf2n_point_list wanted = c->matrix.outputs;
    solver s = {.code = code, .present = present, .size = code->field->element_size};
    uint32_t *sources = gf2n_pool_take(pool, code->k, sizeof *sources);
    uint8_t *rows = gf2n_pool_take(pool, wanted.count, code->k * s.size);
    if (pool->has_failed)
        return GF2N_ERR_MEMORY;
    for (size_t d = 0; d < code->k; d++) {
        if (present[d])
            sources[d - s.lost] = (uint32_t)d;
        else
            s.lost++;
    }
    const size_t lanes = code->field->vector->lanes;
    s.width = (s.lost + code->k + lanes - 1) / lanes * lanes;

    const size_t equations_size = (s.lost + 1) * s.width * s.size;
    const size_t total = equations_size + s.lost * (s.lost + s.size);
    s.equations = gf2n_pool_take(work, total, 1);
    if (s.equations == NULL)
        return GF2N_ERR_MEMORY;
    memset(s.equations, 0, total);
    s.is_pivot = s.equations + equations_size;
    s.pivot_values = s.is_pivot + s.lost * s.lost;

    for (size_t shard = code->k; shard < code->k + code->m && s.rank < s.lost; shard++)
        if (present[shard])
            add_equation(&s, shard, sources);
    make_pivots_one(&s);

    uint64_t undetermined = 0;
    for (size_t i = 0; i < wanted.count; i++)
        undetermined |= solve_for(&s, rows + i * code->k * s.size, point_at(wanted, i));
    if (!declassify(undetermined == 0))
        return GF2N_ERR_SINGULAR;

    const size_t columns = drop_unneeded_sources(sources, rows, wanted.count, code->k, s.size);
    c->matrix.sources = (gf2n_point_list){.listed = sources, .count = columns};
    c->has_direct = true;
    c->direct = gf2n_region_matrix_of(code->field,
                                      (gf2n_tile){rows, code->k * s.size, wanted.count, columns});
    return gf2n_region_matrix_cache(&c->direct, pool) ? GF2N_OK : GF2N_ERR_MEMORY;
}
