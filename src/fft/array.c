#include "fft/array.h"

#include "core/elements.h"
#include "fft/butterflies.h"

typedef struct run {
    const gf2n_fft *fft;
    gf2n_butterflies butterflies;
    size_t size;
    uint8_t *data;
    uint8_t rows[1 << MAX_SHORT_LEVELS]; /* where each low part of an index goes */
    uint8_t shifts[GF2N_FFT_MAX_LOG_SIZE * GF2N_MAX_ELEMENT_SIZE]; /* each W_l at the shift */
    uint8_t chosen[3 * GF2N_MAX_ELEMENT_SIZE];                     /* a quad's twiddles */
    _Alignas(64) uint8_t twiddles[LEAF_SIZE], transposed[LEAF_SIZE];
} run;

static void add_shift(run *r, const uint8_t *shift) {
    const gf2n_fft *fft = r->fft;
    const gf2n_field *f = fft->field;
    uint8_t *vanishing = r->chosen;
    uint8_t *factor = vanishing + r->size;
    memcpy(vanishing, shift, r->size);
    for (size_t l = 0; l < fft->levels; l++) {
        memcpy(r->shifts + l * r->size, vanishing, r->size);
        gf2n_add(f, factor, vanishing, fft->vanishing + l * (fft->levels + 1) * r->size, 1);
        gf2n_mul(f, vanishing, vanishing, factor, 1);
    }
    gf2n_mul(f, r->shifts, r->shifts, fft->inverses, fft->levels);
    for (unsigned level = 0; level < fft->leaf_levels; level++) {
        const size_t half = (size_t)1 << (fft->leaf_levels - level - 1);
        uint8_t *table = r->twiddles + half * r->size;
        fill_elements(f, r->transposed, r->shifts + level * r->size, half);
        gf2n_add(f, table, table, r->transposed, half);
    }
}

/* Packs the twiddles of a level for the run at `first`, and for those that follow it. */
static void choose_twiddles(const run *r, uint8_t *dst, unsigned level, size_t first,
                            size_t count) {
    const gf2n_fft *fft = r->fft;
    if (level < fft->leaf_levels) {
        const size_t leaf = (size_t)1 << fft->leaf_levels;
        const size_t place = (leaf | (first & (leaf - 1))) >> (level + 1);
        move_elements(fft->field, dst, 1, r->twiddles + place * r->size, 1, count);
        return;
    }
    for (; count > 0; count--, dst += r->size, first += (size_t)2 << level) {
        memcpy(dst, r->shifts + level * r->size, r->size);
        for (size_t bits = first; bits != 0; bits &= bits - 1)
            gf2n_add(fft->field, dst, dst, twiddle_of_bit(fft, level, lowest_bit(bits)), 1);
    }
}

/* The leaf's own room is spare while it is transposed. */
static void do_short_levels(run *r, uint8_t *leaf) {
    const gf2n_field *f = r->fft->field;
    const unsigned levels = r->fft->short_levels;
    const size_t count = (size_t)1 << r->fft->leaf_levels;
    const size_t rows = (size_t)1 << levels;
    const size_t width = count >> levels;
    for (size_t low = 0; low < rows; low++)
        move_elements(f, r->transposed + r->rows[low] * width * r->size, 1, leaf + low * r->size,
                      (ptrdiff_t)rows, width);
    for (unsigned i = 0; i < levels; i++) {
        const size_t half = r->butterflies.is_inverse ? count >> (i + 1) : width << i;
        gf2n_do_reversed_level(r->butterflies, r->transposed, count, half,
                               r->twiddles + half * r->size, leaf);
    }
    for (size_t low = 0; low < rows; low++)
        move_elements(f, leaf + low * r->size, (ptrdiff_t)rows,
                      r->transposed + r->rows[low] * width * r->size, 1, width);
}

static void do_top_levels(run *r, size_t first, unsigned levels, unsigned below) {
    uint8_t *runs = r->data + first * r->size;
    choose_twiddles(r, r->chosen, levels - 1, first, 1);
    if (levels == below + 1) {
        gf2n_do_pair(r->butterflies, runs, (size_t)1 << below, r->chosen);
        return;
    }
    choose_twiddles(r, r->chosen + r->size, below, first, 2);
    gf2n_do_quad(r->butterflies, runs, (size_t)1 << below, r->chosen);
}

/* Levels go two at a time, but no quad lies partly in a leaf.
 * NOLINTNEXTLINE(misc-no-recursion): the depth is half the levels */
static void transform(run *r, size_t first, unsigned levels) {
    const gf2n_fft *fft = r->fft;
    const bool is_inverse = r->butterflies.is_inverse;
    const bool is_leaf = levels == fft->leaf_levels;
    const unsigned floor = levels > fft->leaf_levels ? fft->leaf_levels : fft->short_levels;
    const unsigned below = floor + (levels - floor - 1) / 2 * 2;
    if (is_leaf && first > 0) {
        const size_t step = 1 + lowest_bit(first) - levels;
        gf2n_add(fft->field, r->twiddles, r->twiddles,
                 fft->leaf_twiddles + (step << levels) * r->size, (size_t)1 << levels);
    }

    if (!is_inverse)
        do_top_levels(r, first, levels, below);
    else if (is_leaf)
        do_short_levels(r, r->data + first * r->size);
    for (size_t i = 0; below > fft->short_levels && i >> levels == 0; i += (size_t)1 << below)
        transform(r, first + i, below);
    if (is_inverse)
        do_top_levels(r, first, levels, below);
    else if (is_leaf)
        do_short_levels(r, r->data + first * r->size);
}

static void transform_array(const gf2n_fft *fft, uint8_t *data, const uint8_t *shift,
                            bool is_inverse) {
    const gf2n_field *f = fft->field;
    copy_elements(f, data, data, 1); /* the one entry that might keep its stray bits */
    if (fft->levels == 0)
        return;
    const size_t leaf_size = f->element_size << fft->leaf_levels;
    run r;
    r.fft = fft;
    r.butterflies = (gf2n_butterflies){f, is_inverse, .has_public_twiddles = shift == NULL};
    r.size = f->element_size;
    r.data = data;
    for (size_t low = 0; low >> fft->short_levels == 0; low++)
        r.rows[low] = (uint8_t)reversed_bits(low, fft->short_levels);
    memcpy(r.twiddles, fft->leaf_twiddles, leaf_size);
    clear_elements(f, r.shifts, fft->levels);
    if (shift != NULL)
        add_shift(&r, shift);
    transform(&r, 0, fft->levels);

    wipe(r.transposed, leaf_size);
    if (shift != NULL) {
        wipe(r.twiddles, leaf_size);
        wipe(r.shifts, fft->levels * r.size);
        wipe(r.chosen, 3 * r.size);
    }
}

void gf2n_fft_forward(const gf2n_fft *fft, void *data, const void *shift) {
    transform_array(fft, data, shift, false);
}

void gf2n_fft_inverse(const gf2n_fft *fft, void *data, const void *shift) {
    transform_array(fft, data, shift, true);
}
