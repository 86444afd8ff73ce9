/* Any l columns solve to some row, so only an (l + 1)-th that agrees is evidence. The code is not a
 * Reed-Solomon code, and has no algebraic decoder: the good columns are found by trying subsets.
 * That is cheap because a linear hash of each block turns the row into a codeword of one symbol a
 * column, on which a subset's test is one dot product. */
#include "protocol/dispersal.h"

#include <sodium.h>

typedef enum { CHECK_UNMADE, CHECK_READY, CHECK_SINGULAR } check_state;

/* The vector is zero outside its columns, and orthogonal to every codeword. */
typedef struct check {
    column_set columns;
    check_state state;
    uint8_t vector[MAX_COLUMNS * SYMBOL_SIZE];
} check;

void dispersal_open(dispersal *d, const shape *s, const gf2n64_t *points) {
    *d = (dispersal){.shape = *s, .trusted = columns_below(s->columns)};
    const size_t parity_columns = s->columns - s->data_columns;
    uint8_t *entry = d->matrix;
    for (size_t j = 0; j < parity_columns; j++) {
        /* From the first power. Were there a constant term, the same change to the first column
         * and to a parity column would pass the check. */
        gf2n64_t power = points[j];
        for (size_t i = 0; i < s->data_columns; i++, entry += SYMBOL_SIZE) {
            gf2n64_store(entry, power);
            power = gf2n64_mul(power, points[j]);
        }
    }
    require(gf2n_erasure_new_matrix(&d->code, gf2n_field_get(64), s->data_columns, parity_columns,
                                    d->matrix));
}

void dispersal_close(dispersal *d) {
    sodium_memzero(d->matrix, sizeof d->matrix);
    gf2n_erasure_free(d->code);
    gf2n_erasure_plan_free(d->plan);
    wipe_and_free(d->inverses, REMEMBERED_INVERSES * sizeof *d->inverses);
    wipe_and_free(d->checks, d->check_count * sizeof *d->checks);
}

void dispersal_encode(const dispersal *d, uint8_t *row) {
    uint8_t *blocks[MAX_COLUMNS];
    for (unsigned j = 0; j < d->shape.columns; j++)
        blocks[j] = row + j * d->shape.block_size;
    require(gf2n_erasure_encode(d->code, blocks, d->shape.block_size));
}

column_set dispersal_likely_basis(const dispersal *d, column_set present) {
    const unsigned size = d->shape.data_columns;
    const column_set basis = lowest_columns(present & d->trusted, size);
    return basis | lowest_columns(present & ~basis, size - count_columns(basis));
}

/* NULL if the basis does not determine the wanted columns. */
static gf2n_erasure_plan *make_plan(const dispersal *d, column_set basis, column_set wanted) {
    bool is_present[MAX_COLUMNS];
    bool is_wanted[MAX_COLUMNS];
    for (unsigned j = 0; j < MAX_COLUMNS; j++) {
        is_present[j] = has_column(basis, j);
        is_wanted[j] = has_column(wanted, j);
    }
    gf2n_erasure_plan *plan = NULL;
    const gf2n_status status = gf2n_erasure_plan_new(&plan, d->code, is_present, is_wanted);
    if (status != GF2N_ERR_SINGULAR && status != GF2N_ERR_TOO_FEW)
        require(status);
    return plan;
}

bool dispersal_solve(dispersal *d, column_set basis, const uint8_t *received, uint8_t *solved) {
    if (basis != d->planned) {
        gf2n_erasure_plan_free(d->plan);
        d->plan = make_plan(d, basis, ~basis);
        d->planned = basis;
    }
    if (d->plan == NULL)
        return false;
    const size_t size = d->shape.block_size;
    uint8_t *blocks[MAX_COLUMNS];
    for (unsigned j = 0; j < d->shape.columns; j++) {
        blocks[j] = solved + j * size;
        if (has_column(basis, j))
            memcpy(blocks[j], received + j * size, size);
    }
    require(gf2n_erasure_plan_run(d->plan, blocks, size));
    return true;
}

column_set dispersal_agreement(const dispersal *d, column_set present, const uint8_t *a,
                               const uint8_t *b) {
    const size_t size = d->shape.block_size;
    column_set agreeing = 0;
    for (unsigned j = 0; j < d->shape.columns; j++)
        if (has_column(present, j) && blocks_equal(a + j * size, b + j * size, size))
            agreeing |= only_column(j);
    return agreeing;
}

/* Solving for the last column from unit vectors spells out its coefficients. If one is zero, that
 * column would go unchecked, so the subset is no evidence. */
static check_state make_check(const dispersal *d, check *c) {
    const unsigned columns = d->shape.columns;
    const column_set basis = lowest_columns(c->columns, d->shape.data_columns);
    gf2n_erasure_plan *plan = make_plan(d, basis, c->columns & ~basis);
    if (plan == NULL)
        return CHECK_SINGULAR;

    uint8_t units[MAX_COLUMNS][sizeof c->vector] = {{0}};
    uint8_t *blocks[MAX_COLUMNS];
    bool needed[MAX_COLUMNS];
    bool checks_all = true;
    unsigned last = 0;
    gf2n_erasure_plan_needs(plan, needed);
    for (unsigned j = 0; j < columns; j++) {
        units[j][j * SYMBOL_SIZE] = 1;
        blocks[j] = units[j];
        checks_all &= needed[j] == has_column(basis, j);
        last = has_column(c->columns, j) ? j : last;
    }
    blocks[last] = c->vector;
    require(gf2n_erasure_plan_run(plan, blocks, columns * SYMBOL_SIZE));
    c->vector[last * SYMBOL_SIZE] = 1;
    gf2n_erasure_plan_free(plan);
    return checks_all ? CHECK_READY : CHECK_SINGULAR;
}

static void list_checks(dispersal *d) {
    const column_set all = columns_below(d->shape.columns);
    const unsigned size = d->shape.data_columns + 1;
    for (column_set set = 0; (set = next_subset(all, size, set)) != 0;)
        d->check_count++;
    check *c = d->checks = allocate(d->check_count * sizeof *c);
    for (column_set set = 0; (set = next_subset(all, size, set)) != 0; c++)
        c->columns = set;
}

/* The hash is fresh each time, so that no damage can be made to vanish in it. */
static void fold_row(const dispersal *d, column_set present, const uint8_t *row, uint8_t *symbols) {
    const size_t size = d->shape.block_size;
    uint8_t point[SYMBOL_SIZE];
    randombytes_buf(point, sizeof point);
    memset(symbols, 0, d->shape.columns * SYMBOL_SIZE);
    for (unsigned j = 0; j < d->shape.columns; j++)
        if (has_column(present, j))
            gf2n_horner(gf2n_field_get(64), symbols + j * SYMBOL_SIZE, point, row + j * size,
                        size / SYMBOL_SIZE);
}

column_set dispersal_search(dispersal *d, column_set present, const uint8_t *received) {
    if (count_columns(present) <= d->shape.data_columns)
        return 0;
    if (d->checks == NULL)
        list_checks(d);
    const gf2n_field *field = gf2n_field_get(64);
    uint8_t symbols[MAX_COLUMNS * SYMBOL_SIZE];
    fold_row(d, present, received, symbols);
    for (check *c = d->checks; c < d->checks + d->check_count; c++) {
        if ((c->columns & ~present) != 0)
            continue;
        if (c->state == CHECK_UNMADE)
            c->state = make_check(d, c);
        uint8_t sum[SYMBOL_SIZE];
        gf2n_dot(field, sum, c->vector, symbols, d->shape.columns);
        if (c->state == CHECK_READY && gf2n64_is_zero(gf2n64_load(sum)))
            return lowest_columns(c->columns, d->shape.data_columns);
    }
    return 0;
}

/* Where the matrix is not MDS, a witness may agree whatever one column of the basis says. */
static bool is_evidence(dispersal *d, column_set basis, column_set witnesses) {
    for (column_set witness = 0; (witness = next_subset(witnesses, 1, witness)) != 0;) {
        check c = {.columns = basis | witness};
        if (c.columns == d->proven || make_check(d, &c) == CHECK_READY) {
            d->proven = c.columns;
            sodium_memzero(&c, sizeof c);
            return true;
        }
    }
    return false;
}

static column_set decode_from(dispersal *d, column_set basis, column_set present,
                              const uint8_t *received, uint8_t *solved) {
    if (!dispersal_solve(d, basis, received, solved))
        return 0;
    const column_set witnesses = dispersal_agreement(d, present & ~basis, received, solved);
    if (!is_evidence(d, basis, witnesses))
        return 0;
    d->trusted = basis | witnesses;
    return d->trusted;
}

column_set dispersal_decode(dispersal *d, column_set present, const uint8_t *received,
                            uint8_t *solved) {
    const column_set agreeing =
        decode_from(d, dispersal_likely_basis(d, present), present, received, solved);
    if (agreeing != 0)
        return agreeing;
    const column_set basis = dispersal_search(d, present, received);
    return basis != 0 ? decode_from(d, basis, present, received, solved) : 0;
}
