#include "erasure/leopard.h"

/* Leopard's modulus is 0x1002D. This is its basis in our field, where x goes to the root 0x01AD.
 * Each element b has b^2 + b equal to the one before. */
static const gf2n_basis_16 cantor = {
    .elements = {0x0001, 0x015E, 0x001B, 0x1DAD, 0x17DE, 0xA744, 0xF78A, 0xEBBD, 0x4003, 0xA15A,
                 0xF01C, 0x504C, 0xBCB3, 0x5E89, 0xAC88, 0x77B8},
    .coordinates = {0x0001, 0x1AA2, 0x17F3, 0x06AD, 0x1C0A, 0x5702, 0x05FB, 0x12C2, 0x120F, 0x6955,
                    0x7C83, 0x3D1D, 0x0706, 0xC41B, 0x1BA3, 0xD1EA}};

gf2n_layout gf2n_leopard_layout(size_t k, size_t m) {
    size_t coset = 1;
    while (coset < m)
        coset *= 2;
    return (gf2n_layout){
        .data = {.first = coset, .count = k}, .parity = {.count = m}, .leopard = &cantor};
}

/* In a Cantor basis every D_t is 1, and s_t moves each coordinate down by t places. */
bool gf2n_describe_leopard(gf2n_cauchy *matrix, gf2n_pool *pool) {
    const size_t count = matrix->points.count;
    const unsigned t = lowest_bit(matrix->sources.first);
    uint8_t *values = gf2n_pool_take(pool, count, 2);
    uint8_t *weights = gf2n_pool_take(pool, count, 2);
    if (pool->has_failed)
        return false;
    for (size_t point = 0; point < count; point++) {
        store_le(values + 2 * point, 2, sum_of_chosen(cantor.elements, point));
        store_le(weights + 2 * point, 2,
                 point >> t == 0 ? 1 : load_le(values + 2 * (point >> t), 2));
    }
    matrix->points.values = values;
    matrix->points.is_linear = true;
    matrix->weights = weights;
    return true;
}

void gf2n_to_leopard_basis(uint8_t *elements, size_t count) {
    for (size_t at = 0; at < 2 * count; at += 2)
        store_le(elements + at, 2, sum_of_chosen(cantor.coordinates, load_le(elements + at, 2)));
}

void gf2n_leopard_add_multiples(const gf2n_rows *rows, gf2n_regions outputs, const uint8_t *factors,
                                size_t count, const uint8_t *source, size_t size) {
    enum { STRIP_SIZE = 4096 };
    _Alignas(64) uint8_t room[3][STRIP_SIZE];
    gf2n_transform t = {.rows = rows, .spare = room[2]};
    for (size_t at = 0; at < size; at += STRIP_SIZE) {
        t.length = GF2N_MIN(STRIP_SIZE, size - at);
        rows->ops->load(rows, room[0], source + at, t.length);
        for (size_t i = 0; i < count; i++) {
            scale_rows(rows, room[1], load_symbol(factors + 2 * i, 2), room[0],
                       row_width(rows, t.length), false);
            gf2n_put_row(&t, region_pointer(outputs, i) + at, room[1], GF2N_ADD);
        }
    }
}
