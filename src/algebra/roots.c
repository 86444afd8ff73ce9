/* Roots by Berlekamp's trace algorithm.
 *
 * The gcd of p and X^(2^n) + X has each of p's roots once, and no other factor. For an element c,
 * the trace polynomial, the sum of (cX)^(2^i), takes each root r to the trace of cr: 0 or 1. So its
 * gcd with a factor keeps about half of the roots. Any two differ for some c of a basis.
 *
 * The n squarings modulo p are most of the work, and one run of them gives the traces for a batch
 * of c. Those are handed down to the factors. One that outlasts them starts a run of its own.
 *
 * NOLINTBEGIN(misc-no-recursion): a factor is at most half as long, or has used up some of the
 * basis
 */
#include "algebra/ring.h"

enum { SPARE_TRACES = 4, POINTS_AT_ONCE = 4096 };

typedef struct search {
    gf2n_ring *ring;
    uint8_t *roots;
    size_t found;
} search;

/* A monic factor, and trace polynomials modulo it. */
typedef struct factor {
    uint8_t *terms;
    size_t degree;
    uint8_t *traces;
    size_t stride, trace_count; /* the first in bytes */
    size_t next_bit;            /* of the basis, after those of these traces */
} factor;

/* The basis is the single bits times a dense constant. The bits alone would be slow to tell apart
 * roots such as small integers. */
static void pack_basis(const gf2n_ring *r, uint8_t *dst, size_t first, size_t count,
                       uint8_t *constant) {
    clear_elements(r->field, dst, count);
    for (size_t i = 0, bit = first; i < count; i++, bit++)
        dst[i * r->size + bit / 8] = (uint8_t)(1U << bit % 8);
    uint32_t state = 1;
    for (size_t i = 0; i < r->size; i++) {
        state = state * 1664525 + 1013904223;
        constant[i] = (uint8_t)(state >> 24 | (i == 0)); /* never zero */
    }
    gf2n_scale(r->field, dst, constant, dst, count);
}

/* Gives g a new batch of traces, and returns X^(2^n) + X modulo g, which must be at least
 * quadratic. It keeps what it takes. */
static uint8_t *find_traces(gf2n_ring *r, factor *g) {
    const gf2n_field *f = r->field;
    const size_t n = f->spec->degree;
    const size_t d = g->degree;
    const size_t count = GF2N_MIN(levels_for(d) + SPARE_TRACES, n - g->next_bit);
    uint8_t *traces = take_terms(r, count * d);
    uint8_t *power = take_terms(r, 3 * d + count);
    const gf2n_divisor modulus = gf2n_prepare_divisor(r, (gf2n_poly){g->terms, d + 1}, n * d);
    if (r->work.has_failed)
        return NULL;
    uint8_t *squares = power + 2 * d * r->size;
    uint8_t *c = squares + d * r->size;
    pack_basis(r, c, g->next_bit, count, squares);
    *g = (factor){g->terms, d, traces, d * r->size, count, g->next_bit + count};

    clear_elements(f, traces, count * d);
    clear_elements(f, power, d);
    gf2n_one(f, power + r->size);
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j < count; j++)
            gf2n_scale_add(f, traces + j * g->stride, c + j * r->size, power, d);
        gf2n_sqr(f, c, c, count);
        gf2n_sqr(f, squares, power, d);
        clear_elements(f, power, 2 * d);
        move_elements(f, power, 2, squares, 1, d);
        gf2n_divide_by(r, power, true_count(r, (gf2n_poly){power, 2 * d}), &modulus);
    }
    gf2n_one(f, squares);
    gf2n_add(f, power + r->size, power + r->size, squares, 1);
    return power;
}

/* Makes g the monic divisor of itself that is given, and reduces its traces. */
static void narrow(gf2n_ring *r, factor *g, gf2n_poly divisor) {
    const gf2n_pool_mark mark = gf2n_pool_here(&r->work);
    const size_t count = g->degree;
    memmove(g->terms, divisor.terms, divisor.count * r->size);
    g->degree = divisor.count - 1;
    if (g->degree < 2)
        return;
    const gf2n_divisor modulus = gf2n_prepare_divisor(r, (gf2n_poly){g->terms, divisor.count},
                                                      (count - g->degree) * g->trace_count);
    for (size_t j = 0; j < g->trace_count; j++)
        gf2n_divide_by(r, g->traces + j * g->stride, count, &modulus);
    gf2n_pool_rewind_to(&r->work, mark);
}

/* The gcd of g and a polynomial modulo g, which is spoilt. It keeps what it takes. */
static gf2n_poly common_factor(gf2n_ring *r, const factor *g, uint8_t *other) {
    uint8_t *copy = take_copy(r, (gf2n_poly){g->terms, g->degree + 1});
    return copy != NULL ? gf2n_gcd(r, copy, g->degree + 1, other, g->degree) : (gf2n_poly){0};
}

static void find_all_roots(search *s, factor g);

/* Finds the roots of the smaller of a proper divisor and its cofactor, and leaves g the other. */
static void split(search *s, factor *g, gf2n_poly divisor) {
    gf2n_ring *r = s->ring;
    const size_t degree = divisor.count - 1;
    uint8_t *quotient = take_copy(r, (gf2n_poly){g->terms, g->degree + 1});
    factor smaller = *g;
    smaller.terms = take_terms(r, g->degree / 2 + 1);
    smaller.traces = take_terms(r, g->trace_count * g->degree);
    smaller.stride = g->degree * r->size;
    gf2n_divide(r, quotient, g->degree + 1, divisor);
    if (r->work.has_failed)
        return;
    for (size_t j = 0; j < g->trace_count; j++)
        memcpy(smaller.traces + j * smaller.stride, g->traces + j * g->stride, smaller.stride);
    const gf2n_poly cofactor = {quotient + degree * r->size, g->degree - degree + 1};
    const bool is_smaller = divisor.count < cofactor.count;
    narrow(r, &smaller, is_smaller ? divisor : cofactor);
    narrow(r, g, is_smaller ? cofactor : divisor);
    find_all_roots(s, smaller);
}

/* Of a factor that has as many as its degree. It keeps what it takes. */
static void find_all_roots(search *s, factor g) {
    gf2n_ring *r = s->ring;
    while (g.degree > 1 && !r->work.has_failed) {
        GF2N_REQUIRE(g.trace_count > 0 || g.next_bit < r->field->spec->degree);
        if (g.trace_count == 0 && find_traces(r, &g) == NULL)
            return;
        const gf2n_pool_mark mark = gf2n_pool_here(&r->work);
        const gf2n_poly divisor = common_factor(r, &g, g.traces + --g.trace_count * g.stride);
        if (!r->work.has_failed && divisor.count > 1 && divisor.count <= g.degree)
            split(s, &g, divisor);
        gf2n_pool_rewind_to(&r->work, mark);
    }
    if (g.degree == 1 && !r->work.has_failed)
        memcpy(s->roots + s->found++ * r->size, g.terms, r->size);
}

static void search_by_traces(search *s, gf2n_poly p) {
    gf2n_ring *r = s->ring;
    factor g = {.terms = take_copy(r, p), .degree = p.count - 1};
    if (g.terms == NULL)
        return;
    gf2n_divide(r, g.terms, p.count, top_of(r, p, 1));
    if (g.degree > 1) {
        uint8_t *every_element = find_traces(r, &g);
        const gf2n_poly distinct = common_factor(r, &g, every_element);
        if (!r->work.has_failed && distinct.terms != NULL)
            narrow(r, &g, distinct);
    }
    find_all_roots(s, g);
}

static void try_every_element(search *s, gf2n_poly p) {
    gf2n_ring *r = s->ring;
    const size_t total = (size_t)1 << r->field->spec->degree;
    const size_t count =
        GF2N_MIN(total, GF2N_MAX(POINTS_AT_ONCE, (size_t)1 << levels_for(p.count)));
    uint8_t *points = take_terms(r, count);
    uint8_t *values = take_terms(r, count);
    for (size_t first = 0; first < total && !r->work.has_failed; first += count) {
        for (size_t i = 0; i < count; i++)
            store_le(points + i * r->size, r->size, first + i);
        gf2n_evaluate_at(r, values, p, points, count);
        for (size_t at = 0; at < count * r->size && !r->work.has_failed; at += r->size)
            if (!element_is_nonzero(r->field, values + at))
                memcpy(s->roots + s->found++ * r->size, points + at, r->size);
    }
}

size_t gf2n_roots(gf2n_ring *r, uint8_t *roots, gf2n_poly p) {
    const size_t n = r->field->spec->degree;
    const gf2n_pool_mark mark = gf2n_pool_here(&r->work);
    search s = {.ring = r};
    s.roots = roots;
    /* Trying them all takes 2^n products for each coefficient, and the traces a few times n * d. */
    if (n <= 24 && (size_t)1 << n <= 8 * n * p.count)
        try_every_element(&s, p);
    else
        search_by_traces(&s, p);
    gf2n_pool_rewind_to(&r->work, mark);
    return s.found;
}

/* NOLINTEND(misc-no-recursion) */
