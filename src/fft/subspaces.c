#include "fft/subspaces.h"

const gf2n_subspaces *gf2n_subspaces_new(gf2n_pool *pool, const gf2n_points *points) {
    const gf2n_field *f = points->field;
    const size_t size = f->element_size;
    const size_t bits = point_bits(points);
    GF2N_REQUIRE(points->is_linear && bits <= GF2N_MAX_POINT_BITS);
    gf2n_subspaces *s = gf2n_pool_take(pool, sizeof *s + 2 * bits * bits * sizeof(symbol), 1);
    if (s == NULL)
        return NULL;
    s->bits = (unsigned)bits;
    s->twiddles = s->vanishing + bits * bits;

    uint8_t inverses[GF2N_MAX_POINT_BITS * GF2N_MAX_SYMBOL_SIZE]; /* of the S_l */
    for (size_t j = 0; j < bits; j++)
        s->vanishing[j] = point_value(points, (size_t)1 << j);
    s->derivatives[0] = symbol_one(f);
    for (size_t l = 0; l < bits; l++) {
        symbol *row = s->vanishing + l * bits;
        store_symbol(inverses + l * size, size, row[l]);
        s->derivatives[l + 1] = symbol_product(f, s->derivatives[l], row[l]);
        for (size_t j = l + 1; j < bits; j++)
            row[bits + j] = symbol_product(f, row[j], symbol_sum(row[j], row[l]));
    }

    gf2n_inv(f, inverses, inverses, bits);
    for (size_t l = 0; l < bits; l++) {
        const symbol inverse = load_symbol(inverses + l * size, size);
        s->slopes[l] = symbol_product(f, s->derivatives[l], inverse);
        for (size_t j = l; j < bits; j++)
            s->twiddles[l * bits + j] = symbol_product(f, s->vanishing[l * bits + j], inverse);
    }
    return s;
}
