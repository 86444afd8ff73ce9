/* Polynomials inside the library, lowest coefficient first. Operands are never empty, and may have
 * stray high bits unless they are worked on in place. Results overlap no operand.
 *
 * Once memory has run out, `work` has failed, and every function returns with its results unset. So
 * a caller checks only before it touches room that it took itself, and at the end. */
#ifndef GF2N_ALGEBRA_RING_H
#define GF2N_ALGEBRA_RING_H

#include "base/pool.h"
#include "core/elements.h"

enum { GF2N_MAX_PRODUCT_LEVELS = 25 };

/* The polynomials over a field, with the memory and tables of one call. */
typedef struct gf2n_ring {
    const gf2n_field *field;
    size_t size;    /* of an element */
    gf2n_pool work; /* a stack: a function takes back what it took, unless it says otherwise */
    gf2n_pool tables;
    const struct gf2n_fft_product *by_levels[GF2N_MAX_PRODUCT_LEVELS + 1];
} gf2n_ring;

typedef struct gf2n_poly {
    const uint8_t *terms;
    size_t count;
} gf2n_poly;

static inline gf2n_ring open_ring(const gf2n_field *f) {
    return (gf2n_ring){.field = f, .size = f->element_size};
}

/* Returns false if memory ran out at some time. */
static inline bool close_ring(gf2n_ring *r) {
    const bool had_enough = !r->work.has_failed;
    gf2n_pool_release(&r->work);
    gf2n_pool_release(&r->tables);
    return had_enough;
}

static inline uint8_t *take_terms(gf2n_ring *r, size_t count) {
    return gf2n_pool_take(&r->work, count, r->size);
}

/* NULL if there is no memory. */
static inline uint8_t *take_copy(gf2n_ring *r, gf2n_poly a) {
    uint8_t *copy = take_terms(r, a.count);
    if (copy != NULL)
        copy_elements(r->field, copy, a.terms, a.count);
    return copy;
}

/* At most `count` coefficients, from the one of x^first. */
static inline gf2n_poly part_of(const gf2n_ring *r, gf2n_poly a, size_t first, size_t count) {
    return (gf2n_poly){a.terms + first * r->size, GF2N_MIN(count, a.count - first)};
}

/* At most so many of the highest. */
static inline gf2n_poly top_of(const gf2n_ring *r, gf2n_poly a, size_t count) {
    return part_of(r, a, a.count - GF2N_MIN(count, a.count), count);
}

/* The count without leading zeros, in variable time. */
static inline size_t true_count(const gf2n_ring *r, gf2n_poly a) {
    while (a.count > 0 && !element_is_nonzero(r->field, a.terms + (a.count - 1) * r->size))
        a.count--;
    return a.count;
}

/* The least t for which 2^t is at least the count. */
static inline unsigned levels_for(size_t count) {
    unsigned levels = 0;
    while ((size_t)1 << levels < count)
        levels++;
    return levels;
}

/* Writes a.count + b.count - 1 coefficients. The first chooses a method, and the others are two. */
void gf2n_multiply(gf2n_ring *r, uint8_t *dst, gf2n_poly a, gf2n_poly b);
void gf2n_multiply_by_fft(gf2n_ring *r, uint8_t *dst, gf2n_poly a, gf2n_poly b);
void gf2n_multiply_by_ternary_fft(gf2n_ring *r, uint8_t *dst, gf2n_poly a, gf2n_poly b);

/* Sets `count` coefficients to those of a * b from x^first, or adds those. dst may be an operand.
 */
void gf2n_product_part(gf2n_ring *r, uint8_t *dst, gf2n_poly a, gf2n_poly b, size_t first,
                       size_t count, bool add);

typedef struct gf2n_divisor {
    gf2n_poly b;
    gf2n_poly reciprocal; /* the top of x^N / b, for any large N */
} gf2n_divisor;

/* For quotients of about this count in all. It keeps what it takes. The last of b is not zero. */
gf2n_divisor gf2n_prepare_divisor(gf2n_ring *r, gf2n_poly b, size_t quotient_count);

/* Both divide in place: the first b.count - 1 coefficients become the remainder, and any others the
 * quotient. */
void gf2n_divide_by(gf2n_ring *r, uint8_t *a, size_t count, const gf2n_divisor *divisor);
void gf2n_divide(gf2n_ring *r, uint8_t *a, size_t count, gf2n_poly b);

void gf2n_evaluate_at(gf2n_ring *r, uint8_t *values, gf2n_poly p, const uint8_t *points,
                      size_t count);

/* In place, from values to coefficients. Returns false if a point repeats. */
bool gf2n_interpolate_at(gf2n_ring *r, uint8_t *values, const uint8_t *points, size_t count);

/* These take variable time. The monic gcd takes the room of one operand, and the other is spoilt.
 * Either may be empty. */
gf2n_poly gf2n_gcd(gf2n_ring *r, uint8_t *a, size_t a_count, uint8_t *b, size_t b_count);

/* Of a polynomial whose last coefficient is not zero. Returns how many there are. */
size_t gf2n_roots(gf2n_ring *r, uint8_t *roots, gf2n_poly p);

#endif
