/* A basis trusts k parity columns in place of k data columns. Each of those parity columns gives an
 * equation in the errors of the data columns. The sets of k suspects are taken in the order of a
 * Gray code, where each differs from the last by one exchange, so a basis costs one pivot and not a
 * whole solution. */
#include "protocol/trial.h"

#include "protocol/estimate.h"

enum { COEFFICIENTS_SIZE = MAX_COLUMNS * SYMBOL_SIZE, NO_COLUMN = MAX_COLUMNS };

typedef struct trial {
    /* A coefficient for each data column, and then the block that the errors sum to. */
    uint8_t equations[MAX_COLUMNS][COEFFICIENTS_SIZE + MAX_BLOCK_SIZE];
    unsigned solves[MAX_COLUMNS]; /* the column whose error an equation's block is */
    unsigned count;
    size_t pivots; /* so far */
    dispersal *dispersal;
    uint8_t row[MAX_COLUMNS * MAX_BLOCK_SIZE]; /* the data blocks, and then the syndromes */
    estimate estimate;
} trial;

/* An absent data column counts as zeros, and is always a suspect. */
static void take_row(trial *t, column_set present, const uint8_t *received) {
    const shape *s = &t->dispersal->shape;
    const size_t size = s->block_size;
    for (unsigned j = 0; j < s->data_columns; j++)
        if (has_column(present, j))
            memcpy(t->row + j * size, received + j * size, size);
    dispersal_encode(t->dispersal, t->row);
    for (unsigned j = s->data_columns; j < s->columns; j++)
        if (has_column(present, j))
            gf2n_add(gf2n_field_get(64), t->row + j * size, t->row + j * size, received + j * size,
                     size / SYMBOL_SIZE);
}

static void set_equations(trial *t, column_set parity) {
    const shape *s = &t->dispersal->shape;
    const size_t width = s->data_columns * SYMBOL_SIZE;
    t->count = 0;
    for (unsigned j = s->data_columns; j < s->columns; j++) {
        if (!has_column(parity, j))
            continue;
        uint8_t *equation = t->equations[t->count];
        memcpy(equation, t->dispersal->matrix + (j - s->data_columns) * width, width);
        memcpy(equation + COEFFICIENTS_SIZE, t->row + j * s->block_size, s->block_size);
        t->solves[t->count++] = NO_COLUMN;
    }
}

static gf2n64_t coefficient(const trial *t, unsigned equation, unsigned column) {
    return gf2n64_load(t->equations[equation] + column * SYMBOL_SIZE);
}

/* Every row with the same columns meets the same pivots in the same order. */
static gf2n64_t inverse_of_next(trial *t, gf2n64_t value) {
    dispersal *d = t->dispersal;
    if (d->inverses == NULL)
        d->inverses = allocate(REMEMBERED_INVERSES * sizeof *d->inverses);
    inverse *known = &d->inverses[t->pivots++ % REMEMBERED_INVERSES];
    if (known->of != value)
        *known = (inverse){value, gf2n64_inv(value)};
    return known->is;
}

static void pivot(trial *t, unsigned equation, unsigned column) {
    const gf2n_field *field = gf2n_field_get(64);
    const size_t count = (COEFFICIENTS_SIZE + t->dispersal->shape.block_size) / SYMBOL_SIZE;
    uint8_t *chosen = t->equations[equation];
    uint8_t factor[SYMBOL_SIZE];
    gf2n64_store(factor, inverse_of_next(t, coefficient(t, equation, column)));
    gf2n_scale(field, chosen, factor, chosen, count);
    for (unsigned i = 0; i < t->count; i++) {
        gf2n64_store(factor, coefficient(t, i, column));
        if (i != equation)
            gf2n_scale_add(field, t->equations[i], factor, chosen, count);
    }
    t->solves[equation] = column;
}

/* False if that basis is singular. The equations still hold then. */
static bool solve_for(trial *t, column_set suspects) {
    column_set entering = suspects;
    for (unsigned i = 0; i < t->count; i++)
        entering &= ~only_column(t->solves[i]);
    for (; entering != 0; entering &= entering - 1) {
        const unsigned column = (unsigned)__builtin_ctz(entering);
        unsigned i = 0;
        while (i < t->count &&
               (has_column(suspects, t->solves[i]) || gf2n64_is_zero(coefficient(t, i, column))))
            i++;
        if (i == t->count)
            return false;
        pivot(t, i, column);
    }
    return true;
}

static bool could_be_authentic(const trial *t) {
    uint32_t changes = 0;
    for (unsigned i = 0; i < t->count; i++)
        changes += estimate_change(&t->estimate, t->solves[i], t->equations[i] + COEFFICIENTS_SIZE);
    return estimate_allows(&t->estimate, changes);
}

static bool try_parity(trial *t, column_set present, column_set parity,
                       bool (*accept)(void *context, column_set basis), void *context) {
    const column_set data = columns_below(t->dispersal->shape.data_columns);
    set_equations(t, parity);
    unsigned size = 0; /* of the suspects: each step adds or removes one */
    for (column_set step = 0; step <= data; step++) {
        const column_set suspects = step ^ step >> 1;
        size = suspects & (step & -step) ? size + 1 : size - (step > 0);
        if (size == t->count && (data & ~suspects & ~present) == 0 && solve_for(t, suspects) &&
            could_be_authentic(t) && accept(context, (data & ~suspects) | parity))
            return true;
    }
    return false;
}

/* The bases with the fewest parity columns cost least, and go first. */
bool try_every_basis(codec *c, uint64_t row, size_t length, column_set present,
                     const uint8_t *received, bool (*accept)(void *context, column_set basis),
                     void *context) {
    const column_set spares = present & ~columns_below(c->shape.data_columns);
    trial *t = allocate(sizeof *t);
    t->dispersal = &c->dispersal;
    take_row(t, present, received);
    estimate_prepare(&t->estimate, &c->keys, &c->shape, row, t->row, length);
    bool found = try_parity(t, present, 0, accept, context);
    for (unsigned k = 1; k <= c->shape.data_columns && !found; k++)
        for (column_set parity = 0; !found && (parity = next_subset(spares, k, parity)) != 0;)
            found = try_parity(t, present, parity, accept, context);
    wipe_and_free(t, sizeof *t);
    return found;
}
