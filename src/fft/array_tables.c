/* Making and freeing the tables of a transform. */
#include "core/elements.h"
#include "fft/array.h"
#include "fft/butterflies.h"

/* The bit of a point that is this bit of its twiddle's place, in a level of a leaf. */
static unsigned point_bit(const gf2n_fft *fft, unsigned level, unsigned place_bit) {
    if (level >= fft->short_levels)
        return level + 1 + place_bit;
    const unsigned bit = fft->short_levels + place_bit;
    return bit < fft->leaf_levels ? bit : fft->leaf_levels - 1 - place_bit;
}

static void tabulate_leaves(const gf2n_fft *fft) {
    const gf2n_field *f = fft->field;
    const size_t size = f->element_size;
    const size_t count = (size_t)1 << fft->leaf_levels;
    clear_elements(f, fft->leaf_twiddles, count * (1 + fft->levels - fft->leaf_levels));
    for (unsigned level = 0; level < fft->leaf_levels; level++) {
        const size_t half = count >> (level + 1);
        uint8_t *table = fft->leaf_twiddles + half * size;
        for (unsigned bit = 0; (size_t)1 << bit < half; bit++)
            gf2n_double_twiddles(f, table, (size_t)1 << bit,
                                 twiddle_of_bit(fft, level, point_bit(fft, level, bit)));
        for (unsigned bit = fft->leaf_levels; bit < fft->levels; bit++) {
            const uint8_t *carried = table; /* the first of a leaf's own is zero */
            table += count * size;
            gf2n_add(f, table, carried, twiddle_of_bit(fft, level, bit), 1);
            fill_elements(f, table, table, half);
        }
    }
}

bool gf2n_fft_init(gf2n_fft *fft, gf2n_pool *pool, const gf2n_field *f, const uint8_t *basis,
                   unsigned levels) {
    const size_t size = f->element_size;
    const size_t square = (size_t)levels * levels;
    unsigned leaf_levels = 0;
    while (leaf_levels < levels && size << (leaf_levels + 1) <= LEAF_SIZE)
        leaf_levels++;
    const size_t for_leaves = (size_t)(1 + levels - leaf_levels) << leaf_levels;
    uint8_t *room = gf2n_pool_take(pool, for_leaves + 2 * square + levels, size);
    if (room == NULL)
        return false;
    *fft = (gf2n_fft){.field = f,
                      .levels = levels,
                      .leaf_levels = leaf_levels,
                      .short_levels = leaf_levels / 2,
                      .leaf_twiddles = room,
                      .vanishing = room + for_leaves * size,
                      .twiddles = room + (for_leaves + square) * size,
                      .inverses = room + (for_leaves + 2 * square) * size};
    clear_elements(f, fft->vanishing, levels);
    for (size_t j = 0; j < levels; j++)
        fft->vanishing[j * size + j / 8] = (uint8_t)(1U << j % 8);
    if (basis != NULL)
        copy_elements(f, fft->vanishing, basis, levels);
    gf2n_tabulate_subspaces(f, fft->vanishing, fft->twiddles, fft->inverses, levels);
    tabulate_leaves(fft);
    return true;
}

gf2n_status gf2n_fft_new(gf2n_fft **out, const gf2n_field *f, unsigned log_size) {
    if (out == NULL)
        return GF2N_ERR_ARGUMENT;
    *out = NULL;
    if (f == NULL)
        return GF2N_ERR_ARGUMENT;
    if (f->basis != GF2N_BASIS_POLYNOMIAL)
        return GF2N_ERR_UNSUPPORTED;
    if (log_size > GF2N_FFT_MAX_LOG_SIZE || log_size > f->spec->degree ||
        f->element_size > (size_t)PTRDIFF_MAX >> log_size)
        return GF2N_ERR_LIMIT;

    gf2n_pool pool = {0};
    gf2n_fft *fft = gf2n_pool_take(&pool, 1, sizeof *fft);
    if (fft == NULL || !gf2n_fft_init(fft, &pool, f, NULL, log_size)) {
        gf2n_pool_release(&pool);
        return GF2N_ERR_MEMORY;
    }
    fft->pool = pool;
    *out = fft;
    return GF2N_OK;
}

void gf2n_fft_free(gf2n_fft *fft) {
    if (fft != NULL) {
        gf2n_pool pool = fft->pool;
        gf2n_pool_release(&pool);
    }
}
