/* The kernels of Reed-Solomon blocks, for every modulus, on one instruction set. */
#include "cpu/cpu.h"
#include "gf256/columns.h"
#include "rs/key_equation.h"
#include "rs/row_sum.h"

static void prepare_multipliers(void *multipliers, unsigned modulus) {
    for (unsigned c = 0; c < 256; c++)
        ((byte_map *)multipliers)[c] = byte_map_from(scaling_columns(modulus, c));
}

/* The end of each word's matches is hard to predict, so a word takes in as many as it can. */
static size_t find_equal(uint8_t *indices, const uint8_t *a, const uint8_t *b, size_t count) {
    size_t found = 0;
    for (size_t first = 0; first < count; first += 64) {
        const size_t span = GF2N_MIN(count - first, 64);
        uint64_t equal = 0;
        for (size_t at = 0; at < span; at += sizeof(bytes)) {
            const bytes difference = bytes_load(a + first + at) ^ bytes_load(b + first + at);
            equal |= bytes_top_bits(bytes_flag_zeros(difference)) << at;
        }
        for (equal &= UINT64_MAX >> (64 - span); equal != 0; equal &= equal - 1)
            indices[found++] = (uint8_t)(first + lowest_bit(equal));
    }
    return found;
}

const gf2n_rs_kernels GF2N_PASTE(gf2n_, rs_kernels, _, GF2N_ISA) = {
    .needs = GF2N_ISA_NEEDS,
    .multipliers_size = 256 * sizeof(byte_map),
    .prepare_multipliers = prepare_multipliers,
    .row_size = matrix_row_size,
    .prepare_row = matrix_prepare_row,
    .sum_rows = sum_rows,
    .solve_key_equation = solve_key_equation,
    .find_equal = find_equal,
};
