/* Reyhani-Masoleh's multiplication in a type II optimal normal basis, and Barsoum and Hasan's
 * modification of it.
 *
 * Write X_i for X with its bits rotated down i places. Row i of the multiplication matrix has two
 * ones, which select S = B_j + B_k, and the product gains A_i & S. Row m - i is row i rotated, so
 * the same S gives its share too, as A & S rotated up i places. The rows run downwards, so that
 * Horner's rule makes that a rotation by one place a row. For even m, row m/2 is its own partner.
 *
 * Any rotation of B is read from a table of its 64-bit windows. The original method rotates A a
 * place each row; the modified one spends a second table to avoid that.
 */
#include "runtime/by_element.h"

#include "core/words.h"

/* Entry i is the bits from i on, going round. */
typedef uint64_t window_table[GF2N_MAX_DEGREE];

static void tabulate_windows(const gf2n_spec *spec, uint64_t *windows, const uint64_t *a) {
    const size_t w = word_count(spec);
    uint64_t twice[2 * GF2N_MAX_WORDS];
    for (size_t i = 0; i < w; i++) {
        twice[i] = a[i];
        twice[w + i] = 0;
    }
    twice[spec->degree / 64] |= a[0] << spec->degree % 64;
    twice[spec->degree / 64 + 1] |= a[0] >> 1 >> (63 - spec->degree % 64);
    for (unsigned i = 0; i < spec->degree; i++)
        windows[i] = word_lowered(twice, i / 64, i % 64);
}

/* NOLINTBEGIN(clang-analyzer-core.*): the analyzer cannot see that each place is below m */
/* Reads a rotation a word at a time. Its last word has stray bits. */
GF2N_INLINE uint64_t next_word(const uint64_t *windows, size_t *place, size_t m) {
    const uint64_t window = windows[*place];
    *place += *place + 64 < m ? 64 : 64 - m;
    return window;
}
/* NOLINTEND(clang-analyzer-core.*) */

/* Ends a rotation up by one place, whose words have been shifted. No such m is a multiple of 64. */
GF2N_INLINE void bring_top_bit_round(const gf2n_spec *spec, uint64_t *a) {
    a[0] |= a[spec->words - 1] >> spec->degree % 64;
    a[spec->words - 1] &= top_word_mask(spec);
}

/* Takes A_(m/2) in `rotated` for the original method, or A's windows for the modified one. */
GF2N_INLINE void sum_rows(const gf2n_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b,
                          uint64_t *rotated, const uint64_t *a_windows) {
    const gf2n_spec spec = {.degree = f->spec->degree, .words = (unsigned)word_count(f->spec)};
    const size_t m = spec.degree;
    window_table b_windows;
    unpacked_element direct;
    unpacked_element mirrored;
    tabulate_windows(&spec, b_windows, b);
    for (size_t j = 0, place = 1; j < spec.words; j++) {
        direct[j] = a[j] & next_word(b_windows, &place, m);
        mirrored[j] = 0;
    }

    for (size_t row = m / 2; row > 0; row--) {
        const uint16_t *columns = normal_basis_of(f)->columns + 2 * (row - 1);
        const uint64_t has_partner = 2 * row < m ? UINT64_MAX : 0;
        size_t places[] = {columns[0], columns[1], row};
        uint64_t carries[] = {0, 0};
        for (size_t j = 0; j < spec.words; j++) {
            const uint64_t s =
                next_word(b_windows, &places[0], m) ^ next_word(b_windows, &places[1], m);
            const uint64_t sum = mirrored[j] ^ (a[j] & s & has_partner);
            mirrored[j] = sum << 1 | carries[0];
            carries[0] = sum >> 63;

            const uint64_t a_row =
                rotated != NULL ? rotated[j] : next_word(a_windows, &places[2], m);
            direct[j] ^= a_row & s;
            if (rotated != NULL) {
                rotated[j] = a_row << 1 | carries[1];
                carries[1] = a_row >> 63;
            }
        }
        bring_top_bit_round(&spec, mirrored);
        if (rotated != NULL)
            bring_top_bit_round(&spec, rotated);
    }
    for (size_t j = 0; j < spec.words; j++)
        r[j] = direct[j] ^ mirrored[j];
    r[spec.words - 1] &= top_word_mask(&spec);
}

static void original_mul(const gf2n_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b) {
    unpacked_element rotated;
    copy_words(f, rotated, a);
    gf2n_normal_square(f, rotated, f->spec->degree - f->spec->degree / 2);
    sum_rows(f, r, a, b, rotated, NULL);
}

static void modified_mul(const gf2n_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b) {
    window_table a_windows;
    tabulate_windows(f->spec, a_windows, a);
    sum_rows(f, r, a, b, NULL, a_windows);
}

static const gf2n_method original = {.mul = original_mul, .square = gf2n_normal_square};
static const gf2n_method modified = {.mul = modified_mul, .square = gf2n_normal_square};

const gf2n_ops gf2n_reyhani = {.name = "reyhani", NORMAL_OPS_BY(original)};
const gf2n_ops gf2n_reyhani_modified = {.name = "reyhani-modified", NORMAL_OPS_BY(modified)};
