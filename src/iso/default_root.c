/* Finds a root of the default modulus m in any field of its degree. The method is that of
 * algebra/roots.c, whose trace polynomials are the sums T of (cX)^(2^i). But one root is enough, as
 * the others are its conjugates.
 *
 * m has its coefficients in GF(2), and so has each X^(2^i) mod m. That makes T mod m a matter of
 * additions, and the whole search a few times n^2 multiplications, in place of n^3.
 */
#include "iso/default_root.h"

#include "algebra/ring.h"
#include "core/words.h"

/* As integers: negative, zero or positive. */
static int compare(const gf2n_field *f, const uint8_t *a, const uint8_t *b) {
    size_t i = f->element_size - 1;
    while (i > 0 && a[i] == b[i])
        i--;
    return a[i] - b[i];
}

/* Fills n zeroed rows of words with X^(2^i) mod m. Squaring doubles every exponent, so it is
 * Horner's rule at X^2. */
static void tabulate_conjugates_of_x(const gf2n_spec *spec, uint64_t *rows) {
    rows[0] = 2;
    for (size_t i = 1; i < spec->degree; i++) {
        uint64_t *square = rows + i * spec->words;
        for (size_t bit = spec->degree; bit-- > 0;) {
            words_times_x(spec, square, spec->default_modulus);
            words_times_x(spec, square, spec->default_modulus);
            square[0] ^= has_bit(square - spec->words, bit);
        }
    }
}

/* The n coefficients of T mod m, for the c that has just this bit set. */
static void find_trace_polynomial(const gf2n_field *f, uint8_t *trace,
                                  const uint64_t *conjugates_of_x, size_t bit) {
    const size_t n = f->spec->degree;
    const size_t size = f->element_size;
    packed_element c = {0};
    c[bit / 8] = (uint8_t)(1U << bit % 8);
    clear_elements(f, trace, n);
    for (size_t i = 0; i < n; i++, gf2n_sqr(f, c, c, 1))
        for (size_t j = 0; j < n; j++)
            if (has_bit(conjugates_of_x + i * f->spec->words, j))
                f->scalar->add(f, trace + j * size, trace + j * size, c, 1);
}

static void find_any_root(gf2n_ring *r, uint8_t *root, const uint64_t *conjugates_of_x) {
    const gf2n_field *f = r->field;
    const size_t n = f->spec->degree;
    uint8_t *factor = take_terms(r, 3 * (n + 1));
    if (factor == NULL)
        return;
    uint8_t *copy = factor + (n + 1) * r->size;
    uint8_t *trace = copy + (n + 1) * r->size;
    size_t count = n + 1;
    clear_elements(f, factor, count);
    for (size_t i = 0; i <= n; i++)
        if (i == n || has_bit(f->spec->default_modulus, i))
            gf2n_one(f, factor + i * r->size);

    for (size_t bit = 0; bit < n && count > 2 && !r->work.has_failed; bit++) {
        find_trace_polynomial(f, trace, conjugates_of_x, bit);
        memcpy(copy, factor, count * r->size);
        const gf2n_poly common = gf2n_gcd(r, trace, n, copy, count);
        if (common.count > 1) {
            count = common.count;
            memcpy(factor, common.terms, count * r->size);
        }
    }
    memcpy(root, factor, r->size);
}

static void take_least_conjugate(const gf2n_field *f, uint8_t *root) {
    uint8_t conjugate[GF2N_MAX_ELEMENT_SIZE];
    memcpy(conjugate, root, f->element_size);
    for (unsigned i = 1; i < f->spec->degree; i++) {
        gf2n_sqr(f, conjugate, conjugate, 1);
        if (compare(f, conjugate, root) < 0)
            memcpy(root, conjugate, f->element_size);
    }
}

static gf2n_status find_least_root(const gf2n_field *f, uint8_t *root) {
    const size_t table_words = (size_t)f->spec->degree * f->spec->words;
    gf2n_ring r = open_ring(f);
    uint64_t *conjugates_of_x = gf2n_pool_take(&r.work, table_words, sizeof(uint64_t));
    if (conjugates_of_x != NULL) {
        memset(conjugates_of_x, 0, table_words * sizeof(uint64_t));
        tabulate_conjugates_of_x(f->spec, conjugates_of_x);
        find_any_root(&r, root, conjugates_of_x);
    }
    if (!close_ring(&r))
        return GF2N_ERR_MEMORY;
    take_least_conjugate(f, root);
    return GF2N_OK;
}

gf2n_status gf2n_default_root(const gf2n_field *f, uint8_t *root) {
    const gf2n_spec *spec = f->spec;
    if (has_modulus_tail(f, spec->default_modulus)) { /* x is a root, and only 0 and 1 are less */
        memset(root, 0, f->element_size);
        root[0] = 2;
        return GF2N_OK;
    }
    if (f->backend == GF2N_BACKEND_AUTO || spec->tower.base_bits != 0)
        return find_least_root(f, root);

    /* The root depends on the basis alone, and another backend may be many times slower. */
    gf2n_field *fastest = NULL;
    gf2n_status status = f->basis == GF2N_BASIS_NORMAL
                             ? gf2n_field_new(&fastest, spec->degree, f->basis, GF2N_BACKEND_AUTO)
                             : gf2n_field_new_modulus(&fastest, spec->modulus, GF2N_BACKEND_AUTO);
    if (status == GF2N_OK)
        status = find_least_root(fastest, root);
    gf2n_field_free(fastest);
    return status;
}
