/* The system is on the lost data alone, however large k is.
 *
 * Each shard is a row of coefficients on the data. Say that a wanted shard's row agrees, on the
 * lost data, with some sum of multiples of present parity rows. Then it is that sum of parity
 * shards, plus the difference of the rows on the present data. The multiples come from the echelon
 * form of a matrix with a row for each lost data shard, and a column for each offered and each
 * wanted shard.
 *
 * The code's matrix may be secret. Only the pivots' columns are made public: which parity shards
 * add a new equation, and which wanted shards are not determined.
 */
#include "erasure/solve.h"

#include "algebra/matrix.h"
#include "core/elements.h"
#include "erasure/locality.h"

typedef struct solver {
    const gf2n_erasure *code;
    size_t size;                /* of an element */
    gf2n_point_list kept, lost; /* the data */
    gf2n_point_list wanted;
    gf2n_grid system;
    size_t offered; /* its columns before those of the wanted shards */
    size_t rank;
    uint32_t *chosen; /* the parity shard of each pivot */
} solver;

/* Sets every `step`-th element to the shard's coefficient on the next of these data shards. They
 * are zero beforehand. */
static void spread_row(const solver *s, uint8_t *dst, size_t step, size_t shard,
                       gf2n_point_list data) {
    const size_t size = s->size;
    if (shard >= s->code->k) {
        const uint8_t *row = matrix_row(s->code, shard - s->code->k);
        for (size_t i = 0; i < data.count; i++)
            store_symbol(dst + i * step * size, size,
                         load_symbol(row + data.listed[i] * size, size));
        return;
    }
    const size_t place = count_below(data, shard);
    if (place < data.count && data.listed[place] == shard)
        gf2n_one(s->code->field, dst + place * step * size);
}

static gf2n_grid take_zeros(const solver *s, gf2n_pool *pool, size_t rows, size_t columns) {
    uint8_t *first = gf2n_pool_take(pool, (uint64_t)rows * columns, s->size);
    if (first != NULL)
        clear_elements(s->code->field, first, rows * columns);
    return (gf2n_grid){first, columns * s->size, rows, columns};
}

/* Returns whether so many of the offers determine every wanted shard. */
static bool try_offers(solver *s, gf2n_pool *work, const uint32_t *offers, size_t count) {
    const gf2n_field *f = s->code->field;
    s->offered = count;
    s->system = take_zeros(s, work, s->lost.count, count + s->wanted.count);
    if (work->has_failed)
        return false;
    for (size_t i = 0; i < s->system.columns; i++)
        spread_row(s, s->system.first + i * s->size, s->system.columns,
                   i < count ? offers[i] : point_at(s->wanted, i - count), s->lost);
    s->rank = s->code->kind == GF2N_SECRET_CODE ? gf2n_reduce_rows_public_pivots(f, work, s->system)
                                                : gf2n_reduce_rows_vartime(f, work, s->system);
    size_t found = 0;
    for (size_t column = 0; column < count && found < s->rank && !work->has_failed; column++)
        if (declassify(symbol_is_nonzero(grid_row(s->system, found) + column * s->size, s->size)))
            s->chosen[found++] = offers[column];
    return found == s->rank && !work->has_failed;
}

/* Each wanted shard's coefficients on the kept data, and then on the chosen parity. */
static gf2n_grid find_rows(const solver *s, gf2n_pool *pool, gf2n_pool *work) {
    const gf2n_field *f = s->code->field;
    const size_t kept = s->kept.count;
    const gf2n_grid rows = take_zeros(s, pool, s->wanted.count, kept + s->rank);
    const gf2n_grid parity = take_zeros(s, work, s->rank, kept);
    if (pool->has_failed || work->has_failed)
        return rows;
    for (size_t i = 0; i < rows.rows; i++) {
        spread_row(s, grid_row(rows, i), 1, point_at(s->wanted, i), s->kept);
        if (s->rank > 0)
            move_elements(f, grid_row(rows, i) + kept * s->size, 1,
                          s->system.first + (s->offered + i) * s->size,
                          (ptrdiff_t)s->system.columns, s->rank);
    }
    for (size_t i = 0; i < s->rank; i++)
        spread_row(s, grid_row(parity, i), 1, s->chosen[i], s->kept);
    if (s->rank > 0 && kept > 0)
        gf2n_add_matrix_product(
            f, work, (gf2n_grid){rows.first, rows.row_stride, rows.rows, kept},
            (gf2n_tile){rows.first + kept * s->size, rows.row_stride, rows.rows, s->rank},
            (gf2n_tile){parity.first, parity.row_stride, s->rank, kept});
    return rows;
}

/* For one wanted shard that a parity row gives alone, which needs no elimination. */
static gf2n_grid divide_row(const solver *s, gf2n_pool *pool, uint32_t parity) {
    const gf2n_field *f = s->code->field;
    const gf2n_grid row = take_zeros(s, pool, 1, s->kept.count + 1);
    if (pool->has_failed)
        return row;
    uint8_t *inverse = row.first + s->kept.count * s->size;
    s->chosen[0] = parity;
    spread_row(s, row.first, 1, parity, s->kept);
    spread_row(s, inverse, 1, parity, s->wanted);
    gf2n_inv(f, inverse, inverse, 1);
    gf2n_scale(f, row.first, inverse, row.first, s->kept.count);
    return row;
}

/* Returns false if a wanted shard is not determined. Either pool may fail. */
static bool solve(solver *s, gf2n_grid *rows, gf2n_pool *pool, gf2n_pool *work,
                  const bool present[]) {
    if (s->lost.count > 0) {
        const gf2n_offers offers = gf2n_offer_parity(s->code, work, present, s->lost, s->wanted);
        if (s->wanted.count == 1 && offers.lone_count == 1) {
            *rows = divide_row(s, pool, offers.shards[0]);
            return true;
        }
        /* With a matrix that recovers every loss, as many offers as losses are enough. */
        const size_t first = GF2N_MIN(offers.count, s->lost.count);
        if (count_below(s->wanted, s->code->k) > offers.count ||
            !(try_offers(s, work, offers.shards, first) ||
              (first < offers.count && try_offers(s, work, offers.shards, offers.count))))
            return false;
    }
    *rows = find_rows(s, pool, work);
    return true;
}

/* A column of zeros is a shard that need not be fetched. Returns how many columns are left. */
static size_t drop_unneeded_sources(uint32_t *sources, gf2n_grid m, size_t size) {
    size_t kept = 0;
    for (size_t column = 0; column < m.columns; column++) {
        uint64_t bits = 0;
        for (size_t row = 0; row < m.rows; row++) {
            const symbol entry = load_symbol(grid_row(m, row) + column * size, size);
            bits |= entry.first | entry.last;
        }
        if (declassify(bits == 0))
            continue;
        for (size_t row = 0; row < m.rows && kept < column; row++)
            memcpy(grid_row(m, row) + kept * size, grid_row(m, row) + column * size, size);
        sources[kept++] = sources[column];
    }
    return kept;
}

gf2n_status gf2n_solve_any_matrix(gf2n_coder *c, gf2n_pool *pool, gf2n_pool *work,
                                  const gf2n_erasure *code, const bool present[]) {
    /* The kept data and the chosen parity are at most k, and the lost data is listed after them. */
    uint32_t *sources = gf2n_pool_take(pool, 2 * (uint64_t)code->k, sizeof *sources);
    if (sources == NULL)
        return GF2N_ERR_MEMORY;
    size_t kept = 0;
    for (size_t d = 0, lost = 0; d < code->k; d++)
        sources[present[d] ? kept++ : code->k + lost++] = (uint32_t)d;
    solver s = {.code = code,
                .size = code->field->element_size,
                .kept = {sources, 0, kept},
                .lost = {sources + code->k, 0, code->k - kept},
                .wanted = c->matrix.outputs,
                .chosen = sources + kept};

    gf2n_grid rows = {0};
    const bool is_determined = solve(&s, &rows, pool, work, present);
    if (pool->has_failed || work->has_failed)
        return GF2N_ERR_MEMORY;
    if (!is_determined)
        return GF2N_ERR_SINGULAR;

    const size_t columns = drop_unneeded_sources(sources, rows, s.size);
    c->matrix.sources = (gf2n_point_list){.listed = sources, .count = columns};
    c->has_direct = true;
    c->direct = gf2n_region_matrix_of(code->field,
                                      (gf2n_tile){rows.first, rows.row_stride, rows.rows, columns});
    if (code->kind != GF2N_SECRET_CODE)
        gf2n_region_matrix_notice_sum(&c->direct);
    return gf2n_region_matrix_cache(&c->direct, pool) ? GF2N_OK : GF2N_ERR_MEMORY;
}
