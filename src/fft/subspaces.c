#include "fft/subspaces.h"

#include "core/elements.h"

void gf2n_tabulate_subspaces(const gf2n_field *f, uint8_t *vanishing, uint8_t *twiddles,
                             uint8_t *inverses, size_t bits) {
    const size_t size = f->element_size;
    const size_t diagonal = (bits + 1) * size;
    for (size_t l = 0; l + 1 < bits; l++) {
        const uint8_t *own = vanishing + l * diagonal; /* S_l */
        uint8_t *next = vanishing + (l + 1) * diagonal;
        gf2n_sqr(f, next, own + size, bits - l - 1);
        gf2n_scale_add(f, next, own, own + size, bits - l - 1);
    }
    move_elements(f, inverses, 1, vanishing, (ptrdiff_t)bits + 1, bits);
    (void)gf2n_inv(f, inverses, inverses, bits);
    for (size_t l = 0; l < bits; l++)
        gf2n_scale(f, twiddles + l * diagonal, inverses + l * size, vanishing + l * diagonal,
                   bits - l);
}

const gf2n_subspaces *gf2n_subspaces_new(gf2n_pool *pool, const gf2n_points *points) {
    const gf2n_field *f = points->field;
    const size_t size = f->element_size;
    const size_t bits = point_bits(points);
    const size_t count = bits * bits;
    GF2N_REQUIRE(points->is_linear && bits <= GF2N_MAX_POINT_BITS);
    gf2n_subspaces *s = gf2n_pool_take(pool, sizeof *s + 2 * count * (sizeof(symbol) + size), 1);
    if (s == NULL)
        return NULL;
    s->bits = (unsigned)bits;
    s->twiddles = s->vanishing + count;
    uint8_t *vanishing = (uint8_t *)(s->twiddles + count);
    uint8_t *twiddles = vanishing + count * size;
    for (size_t j = 0; j < bits; j++)
        store_symbol(vanishing + j * size, size, point_value(points, (size_t)1 << j));
    uint8_t inverses[GF2N_MAX_POINT_BITS * GF2N_MAX_SYMBOL_SIZE];
    gf2n_tabulate_subspaces(f, vanishing, twiddles, inverses, bits);

    s->derivatives[0] = symbol_one(f);
    for (size_t l = 0; l < bits; l++) {
        for (size_t at = l * bits + l; at < (l + 1) * bits; at++) {
            s->vanishing[at] = load_symbol(vanishing + at * size, size);
            s->twiddles[at] = load_symbol(twiddles + at * size, size);
        }
        s->derivatives[l + 1] = symbol_product(f, s->derivatives[l], s->vanishing[l * bits + l]);
        s->slopes[l] = symbol_product(f, s->derivatives[l], load_symbol(inverses + l * size, size));
    }
    return s;
}
