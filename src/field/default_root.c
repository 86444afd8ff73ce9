/* Finds a root of the default modulus m in any field of its degree, by Berlekamp's trace splitting.
 *
 * For an element c, the polynomial T(X) = sum of (cX)^(2^i) takes each root r to the trace of cr,
 * which is 0 or 1. So its gcd with a factor of m keeps about half of that factor's roots. Two roots
 * differ in this trace for some c of any basis, so one pass over the basis leaves a single root.
 * The others are its conjugates.
 *
 * m has its coefficients in GF(2), and so has each X^(2^i) mod m. That makes T mod m a matter of
 * additions, and the whole search a few times n^2 multiplications.
 */
#include "field/default_root.h"

#include <stdlib.h>

#include "core/words.h"

/* Packed coefficients, lowest first. The last of them is not zero. */
typedef struct polynomial {
    uint8_t *coefficients;
    size_t length;
} polynomial;

/* As integers: negative, zero or positive. */
static int compare(const gf2n_field *f, const uint8_t *a, const uint8_t *b) {
    size_t i = f->element_size - 1;
    while (i > 0 && a[i] == b[i])
        i--;
    return a[i] - b[i];
}

static uint8_t *coefficient(const gf2n_field *f, polynomial p, size_t i) {
    return p.coefficients + i * f->element_size;
}

static void drop_leading_zeros(const gf2n_field *f, polynomial *p) {
    static const uint8_t zero[GF2N_MAX_ELEMENT_SIZE];
    while (p->length > 0 && compare(f, coefficient(f, *p, p->length - 1), zero) == 0)
        p->length--;
}

/* a = a mod b */
static void take_remainder(const gf2n_field *f, polynomial *a, polynomial b) {
    uint8_t inverse[GF2N_MAX_ELEMENT_SIZE];
    uint8_t quotient[GF2N_MAX_ELEMENT_SIZE];
    f->scalar->inv(f, inverse, coefficient(f, b, b.length - 1), 1);
    while (a->length >= b.length) {
        gf2n_mul(f, quotient, coefficient(f, *a, a->length - 1), inverse, 1);
        gf2n_scale_add(f, coefficient(f, *a, a->length - b.length), quotient, b.coefficients,
                       b.length);
        drop_leading_zeros(f, a);
    }
}

/* The result takes the room of one operand, and the other is spoilt. */
static polynomial gcd(const gf2n_field *f, polynomial a, polynomial b) {
    while (b.length > 0) {
        take_remainder(f, &a, b);
        const polynomial remainder = a;
        a = b;
        b = remainder;
    }
    return a;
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

/* T mod m, for the c that has just this bit set. */
static polynomial trace_polynomial(const gf2n_field *f, uint8_t *room,
                                   const uint64_t *conjugates_of_x, size_t bit) {
    const size_t n = f->spec->degree;
    polynomial trace = {memset(room, 0, n * f->element_size), n};
    uint8_t c[GF2N_MAX_ELEMENT_SIZE] = {0};
    c[bit / 8] = (uint8_t)(1U << bit % 8);
    for (size_t i = 0; i < n; i++, gf2n_sqr(f, c, c, 1))
        for (size_t j = 0; j < n; j++)
            if (has_bit(conjugates_of_x + i * f->spec->words, j))
                f->scalar->add(f, coefficient(f, trace, j), coefficient(f, trace, j), c, 1);
    drop_leading_zeros(f, &trace);
    return trace;
}

/* The room is zeroed, and holds three polynomials of n + 1 coefficients. */
static void find_any_root(const gf2n_field *f, uint8_t *root, const uint64_t *conjugates_of_x,
                          uint8_t *room) {
    const size_t n = f->spec->degree;
    const size_t size = f->element_size;
    polynomial factor = {room, n + 1};
    for (size_t i = 0; i <= n; i++)
        if (i == n || has_bit(f->spec->default_modulus, i))
            gf2n_one(f, coefficient(f, factor, i));

    for (size_t bit = 0; bit < n && factor.length > 2; bit++) {
        const polynomial copy = {
            memcpy(room + (n + 1) * size, factor.coefficients, factor.length * size),
            factor.length};
        const polynomial common =
            gcd(f, trace_polynomial(f, room + 2 * (n + 1) * size, conjugates_of_x, bit), copy);
        if (common.length > 1) {
            memcpy(factor.coefficients, common.coefficients, common.length * size);
            factor.length = common.length;
        }
    }
    f->scalar->inv(f, root, coefficient(f, factor, 1), 1);
    gf2n_mul(f, root, root, coefficient(f, factor, 0), 1);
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
    const size_t n = f->spec->degree;
    const size_t table_words = n * f->spec->words;
    uint64_t *memory = calloc(table_words * sizeof *memory + 3 * (n + 1) * f->element_size, 1);
    if (memory == NULL)
        return GF2N_ERR_MEMORY;
    tabulate_conjugates_of_x(f->spec, memory);
    find_any_root(f, root, memory, (uint8_t *)(memory + table_words));
    free(memory);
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
