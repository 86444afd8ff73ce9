/* Describes a polynomial basis at run time, as gf2n-gen does for a built-in one. Nearly every
 * constant falls out of multiplying by x over and over, which is n steps of w words. */
#define GF2N_WORDS 64
#define GF2N_KEEP_LOOPS

#include <stdlib.h>

#include "core/run_time_spec.h"
#include "core/words.h"
#include "runtime/choice.h"
#include "runtime/default_modulus.h"
#include "runtime/describe.h"
#include "runtime/irreducible.h"

/* Returns the length of the text, which it writes too unless `text` is NULL. */
static size_t write_term(char *text, unsigned exponent) {
    char term[sizeof "x^4096"] = {exponent > 0 ? 'x' : '1', '^'};
    size_t length = 1;
    if (exponent > 1) {
        length++;
        for (unsigned place = 1000; place > 0; place /= 10)
            if (exponent >= place)
                term[length++] = (char)('0' + exponent / place % 10);
    }
    term[length++] = exponent > 0 ? '+' : '\0';
    if (text != NULL)
        memcpy(text, term, length);
    return length;
}

static size_t write_modulus(char *text, unsigned degree, const uint64_t *tail) {
    size_t length = write_term(text, degree);
    for (unsigned i = degree; i-- > 0;)
        if (has_bit(tail, i))
            length += write_term(text != NULL ? text + length : NULL, i);
    return length;
}

/* Takes the storage with its words filled in. */
static gf2n_constant constant_in(gf2n_constant_storage *storage, unsigned words) {
    gf2n_constant c = {.words = storage->value.words, .terms = storage->terms};
    for (unsigned i = 0; i < 64 * words; i++) {
        if (!has_bit(c.words, i))
            continue;
        if (c.term_count < GF2N_MAX_SHIFTED_TERMS)
            storage->terms[c.term_count] = (uint16_t)i;
        c.term_count++;
        c.bits = i + 1;
    }
    if (c.term_count > GF2N_MAX_SHIFTED_TERMS)
        c.term_count = 0;
    return c;
}

/* Writes the coefficient of x^(n-1) in a * x^i to bit i of `bits`, for each i below n, or to bit
 * n - 1 - i if `reversed`. It spoils a. */
static void record_top_bits(const gf2n_spec *spec, uint64_t *bits, uint64_t *a, bool reversed) {
    for (unsigned i = 0; i < spec->degree; i++) {
        if (has_bit(a, spec->degree - 1))
            set_bit(bits, reversed ? spec->degree - 1 - i : i);
        words_times_x(spec, a, spec->modulus_tail.words);
    }
}

/* In the long division of x^2n by f the remainders are x^n mod f, x^(n+1) mod f and so on, and the
 * top bit of each is the next bit of the quotient. */
static void find_reciprocal(gf2n_polynomial_basis *basis) {
    unpacked_element remainder;
    memcpy(remainder, basis->tail.value.words, sizeof remainder);
    record_top_bits(&basis->spec, basis->reciprocal.value.words, remainder, true);
}

/* By Euler's formula for the dual basis, the trace of a is the top bit of a * f'(x). */
static void find_traces(gf2n_polynomial_basis *basis) {
    const unsigned n = basis->spec.degree;
    unpacked_element derivative = {0};
    for (unsigned i = 1; i <= n; i += 2)
        if (i == n || has_bit(basis->tail.value.words, i))
            set_bit(derivative, i - 1);
    record_top_bits(&basis->spec, basis->trace_mask, derivative, false);
}

static void find_montgomery_constants(gf2n_polynomial_basis *basis) {
    const gf2n_spec *spec = &basis->spec;
    memcpy(basis->low_words, basis->tail.value.words, sizeof basis->low_words);
    if (spec->degree % 64 != 0)
        set_bit(basis->low_words, spec->degree);

    /* Each bit of the inverse, from the lowest, cancels that bit of the product so far. */
    uint64_t excess = 1;
    for (unsigned i = 0; i < 64; i++) {
        if (excess >> i & 1) {
            basis->low_word_inverse |= UINT64_C(1) << i;
            excess ^= basis->low_words[0] << i;
        }
    }
    basis->r_squared[0] = 1;
    for (unsigned i = 0; i < 128 * spec->words; i++)
        words_times_x(spec, basis->r_squared, spec->modulus_tail.words);
}

/* All that multiplication needs, which holds whether or not the modulus is irreducible. */
static gf2n_polynomial_basis *describe_ring(unsigned degree, const uint64_t *tail) {
    gf2n_polynomial_basis *basis = calloc(sizeof *basis + write_modulus(NULL, degree, tail), 1);
    if (basis == NULL)
        return NULL;
    const unsigned w = words_for(degree);
    gf2n_spec *spec = &basis->spec;
    spec->degree = degree;
    spec->words = w;
    memset(basis->element_mask, 0xFF, w * sizeof *tail);
    basis->element_mask[w - 1] = top_word_mask(spec);

    memcpy(basis->tail.value.words, tail, w * sizeof *tail);
    spec->modulus_tail = constant_in(&basis->tail, w);
    find_reciprocal(basis);
    add_raised(basis->raised.value.words, basis->reciprocal.value.words, w, 64 * w - degree);
    spec->reciprocal_tail = constant_in(&basis->reciprocal, w);
    basis->raised_reciprocal = constant_in(&basis->raised, w);
    return basis;
}

/* The rest, once sqrt_x is filled in. */
static void describe_field(gf2n_polynomial_basis *basis) {
    gf2n_spec *spec = &basis->spec;
    write_modulus(basis->text, spec->degree, spec->modulus_tail.words);
    gf2n_default_modulus(spec->degree, basis->default_modulus);
    find_traces(basis);
    spec->modulus = basis->text;
    spec->default_modulus = basis->default_modulus;
    spec->trace_mask = basis->trace_mask;
    spec->sqrt_x = (gf2n_constant){.words = basis->sqrt_x, .bits = spec->degree};
}

gf2n_status gf2n_describe_polynomial(gf2n_field *f, unsigned degree, const uint64_t *tail,
                                     gf2n_backend backend) {
    *f = gf2n_choose_ops(degree, GF2N_BASIS_POLYNOMIAL, backend);
    if (f->vector == NULL)
        return GF2N_ERR_UNSUPPORTED;
    gf2n_polynomial_basis *basis = describe_ring(degree, tail);
    if (basis == NULL)
        return GF2N_ERR_MEMORY;

    gf2n_field fastest = gf2n_choose_ops(degree, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO);
    f->spec = fastest.spec = &basis->spec;
    f->tables = fastest.tables = basis;
    gf2n_suit_ops_to_modulus(f);
    gf2n_suit_ops_to_modulus(&fastest);
    if (!gf2n_is_field(&fastest, basis->sqrt_x)) {
        free(basis);
        return GF2N_ERR_REDUCIBLE;
    }
    describe_field(basis);
    if (backend == GF2N_BACKEND_MONTGOMERY)
        find_montgomery_constants(basis);
    return GF2N_OK;
}
