/* The choice of rows for a field, and the packed ones. */
#include "fft/rows.h"

#include "cpu/dispatch.h"
#include "fft/butterflies.h"
#include "isa_list.h"

#define DECLARE(isa) extern const gf2n_plane_rows gf2n_plane_rows_##isa;
#define ADDRESS(isa) &gf2n_plane_rows_##isa,

GF2N_EACH_PLANE_ISA(DECLARE)
DEFINE_DISPATCH(best_plane_rows, gf2n_plane_rows, GF2N_EACH_PLANE_ISA(ADDRESS))

static void packed_load(const gf2n_rows *r, uint8_t *row, const uint8_t *region, size_t length) {
    memcpy(row, region, length);
    memset(row + length, 0, row_width(r, length) - length);
}

static void packed_store(const gf2n_rows *r GF2N_UNUSED, uint8_t *region, const uint8_t *row,
                         size_t length) {
    memcpy(region, row, length);
}

static void packed_scale(const gf2n_rows *r, uint8_t *dst, symbol c, const uint8_t *a, size_t size,
                         bool add) {
    const gf2n_field *f = r->field;
    uint8_t factor[GF2N_MAX_SYMBOL_SIZE];
    store_symbol(factor, f->element_size, c);
    (add ? f->vector->scale_add : f->vector->scale)(f, dst, factor, a, size / f->element_size);
}

static void packed_pair(const gf2n_rows *r, uint8_t *runs, size_t size, symbol w, bool is_inverse) {
    const gf2n_field *f = r->field;
    uint8_t twiddle[GF2N_MAX_SYMBOL_SIZE];
    store_symbol(twiddle, f->element_size, w);
    gf2n_do_pair((gf2n_butterflies){f, is_inverse, true}, runs, size / f->element_size, twiddle);
}

static void packed_quad(const gf2n_rows *r, uint8_t *runs, size_t size, const symbol w[3],
                        bool is_inverse) {
    const gf2n_field *f = r->field;
    uint8_t twiddles[3 * GF2N_MAX_SYMBOL_SIZE];
    for (size_t i = 0; i < 3; i++)
        store_symbol(twiddles + i * f->element_size, f->element_size, w[i]);
    gf2n_do_quad((gf2n_butterflies){f, is_inverse, true}, runs, size / f->element_size, twiddles);
}

static const gf2n_row_ops packed_ops = {.load = packed_load,
                                        .store = packed_store,
                                        .scale = packed_scale,
                                        .pair = packed_pair,
                                        .quad = packed_quad};

static const gf2n_row_ops *plane_ops_of(const gf2n_field *f) {
    const unsigned degree = f->spec->degree;
    if ((degree != 8 && degree != 16 && degree != 32) || names_an_algorithm(f))
        return NULL;
    const gf2n_plane_rows *planes =
        f->backend == GF2N_BACKEND_PORTABLE ? &gf2n_plane_rows_portable : best_plane_rows();
    return planes->packed[degree / 16].step > 0 ? &planes->packed[degree / 16] : NULL;
}

bool gf2n_has_plane_rows(const gf2n_field *f) {
    return plane_ops_of(f) != NULL;
}

bool gf2n_rows_can_mix(const gf2n_field *f) {
    return gf2n_has_plane_rows(f) && plane_ops_of(f)->mix != NULL;
}

/* Prepares the coefficient that has just this bit. */
static void prepare_bit(const gf2n_rows *r, uint8_t *prepared, unsigned bit,
                        const gf2n_basis_16 *leopard) {
    const size_t size = r->field->element_size;
    uint8_t coefficient[8];
    uint8_t images[32 * 4];
    store_le(coefficient, size, (uint64_t)1 << bit);
    for (size_t i = 0; i < 8 * size; i++)
        store_le(images + i * size, size,
                 leopard != NULL ? leopard->elements[i] : (uint64_t)1 << i);
    gf2n_scale(r->field, images, coefficient, images, 8 * size);
    for (size_t i = 0; leopard != NULL && i < 16; i++)
        store_le(images + 2 * i, 2,
                 sum_of_chosen(leopard->coordinates, load_le(images + 2 * i, 2)));
    r->ops->prepare(prepared, images);
}

bool gf2n_rows_init(gf2n_rows *r, gf2n_pool *pool, const gf2n_field *f,
                    const gf2n_basis_16 *leopard) {
    const gf2n_row_ops *planes = leopard != NULL ? &best_plane_rows()->leopard : plane_ops_of(f);
    *r = (gf2n_rows){.field = f,
                     .ops = &packed_ops,
                     .step = f->vector->lanes * f->element_size,
                     .one = symbol_one(f)};
    if (planes == NULL)
        return true;

    const size_t size = planes->coefficient_size;
    uint8_t *table = gf2n_pool_take(pool, 32 * f->element_size, size);
    r->ops = planes;
    r->step = planes->step;
    r->by_nibble = table;
    for (unsigned bit = 0; table != NULL && bit < f->spec->degree; bit++) {
        uint8_t *sums = table + (size_t)bit / 4 * 16 * size;
        const size_t known = (size_t)1 << bit % 4;
        memset(sums, 0, size);
        prepare_bit(r, sums + known * size, bit, leopard);
        for (size_t i = 1; i < known; i++)
            gf2n_add(f, sums + (known + i) * size, sums + known * size, sums + i * size,
                     size / f->element_size);
    }
    return table != NULL;
}
