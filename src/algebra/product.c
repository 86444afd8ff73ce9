/* The choice of a method for a product of polynomials, and the two elementary ones.
 *
 * NOLINTBEGIN(misc-no-recursion): each call is on a fraction of its caller's length */
#include "algebra/ring.h"

enum {
    LEAST_FOR_DOTS = 16,
    STRIP_LENGTH = 1024,
    LEAST_FOR_TERNARY = 4096,
    /* Karatsuba's halving brings a product down to the field's points, if they are not far off. */
    MOST_HALVINGS = 3
};

/* The cheaper a product of elements is, the longer the simple methods last. */
static size_t most_for_schoolbook(const gf2n_ring *r) {
    return r->size == 1 ? 128 : r->size <= 16 ? 64 : 24;
}

static size_t least_for_fft(const gf2n_ring *r) {
    const bool has_free_twists = r->field->spec->degree % 16 == 0;
    return r->size == 1 ? SIZE_MAX : has_free_twists ? 192 : 768;
}

/* A dot product reduces only once, but small elements are quicker to scale. */
static void multiply_schoolbook(gf2n_ring *r, uint8_t *dst, gf2n_poly a, gf2n_poly b) {
    const gf2n_field *f = r->field;
    const size_t size = r->size;
    const size_t total = a.count + b.count - 1;
    if (b.count < LEAST_FOR_DOTS || size <= 2) {
        clear_elements(f, dst, total);
        for (size_t i = 0; i < b.count; i++)
            gf2n_scale_add(f, dst + i * size, b.terms + i * size, a.terms, a.count);
        return;
    }
    uint8_t *reversed = take_terms(r, b.count);
    if (reversed == NULL)
        return;
    reverse_elements(f, reversed, b.terms, b.count);
    for (size_t i = 0; i < total; i++) {
        const size_t first = i < b.count ? 0 : i + 1 - b.count;
        gf2n_dot(f, dst + i * size, a.terms + first * size,
                 reversed + (b.count - 1 + first - i) * size, GF2N_MIN(i + 1, a.count) - first);
    }
}

static gf2n_poly sum_of_halves(const gf2n_ring *r, uint8_t *room, gf2n_poly a, size_t half) {
    memcpy(room, a.terms, half * r->size);
    gf2n_add(r->field, room, room, a.terms + half * r->size, a.count - half);
    return (gf2n_poly){room, half};
}

static void multiply_karatsuba(gf2n_ring *r, uint8_t *dst, gf2n_poly a, gf2n_poly b) {
    const gf2n_field *f = r->field;
    const size_t half = (a.count + 1) / 2;
    const size_t run = half * r->size;
    uint8_t *middle = take_terms(r, 4 * half);
    if (middle == NULL)
        return;
    gf2n_multiply(r, middle, sum_of_halves(r, middle + 2 * run, a, half),
                  sum_of_halves(r, middle + 3 * run, b, half));
    gf2n_multiply(r, dst, part_of(r, a, 0, half), part_of(r, b, 0, half));
    gf2n_multiply(r, dst + 2 * run, part_of(r, a, half, half), part_of(r, b, half, half));
    clear_elements(f, dst + 2 * run - r->size, 1);
    gf2n_add(f, middle, middle, dst, 2 * half - 1);
    gf2n_add(f, middle, middle, dst + 2 * run, a.count + b.count - 1 - 2 * half);
    gf2n_add(f, dst + run, dst + run, middle, 2 * half - 1);
}

static void multiply_in_pieces(gf2n_ring *r, uint8_t *dst, gf2n_poly a, gf2n_poly b, size_t piece) {
    clear_elements(r->field, dst, a.count + b.count - 1);
    for (size_t first = 0; first < a.count; first += piece) {
        const gf2n_poly part = part_of(r, a, first, piece);
        gf2n_product_part(r, dst + first * r->size, part, b, 0, part.count + b.count - 1, true);
    }
}

/* The longest piece of a whose product with b fills a transform. A few coefficients past a power of
 * two, as products of monic polynomials have, would double the transform, so they are cut off. */
static size_t piece_for_fft(const gf2n_ring *r, gf2n_poly a, gf2n_poly b) {
    const size_t points = (size_t)1 << levels_for(2 * b.count - 1);
    const bool is_just_past = a.count + b.count - 1 <= points / 2 + most_for_schoolbook(r) / 2;
    return (is_just_past ? points / 2 : points) + 1 - b.count;
}

static void multiply_longer_first(gf2n_ring *r, uint8_t *dst, gf2n_poly a, gf2n_poly b) {
    const unsigned degree = r->field->spec->degree;
    const unsigned levels = levels_for(2 * b.count - 1);
    void (*method)(gf2n_ring *, uint8_t *, gf2n_poly, gf2n_poly) = multiply_karatsuba;
    size_t piece = a.count < 2 * b.count - 1 ? a.count : b.count;
    if (b.count <= most_for_schoolbook(r)) {
        method = multiply_schoolbook;
        piece = STRIP_LENGTH;
    } else if (b.count >= least_for_fft(r) && levels <= degree) {
        method = gf2n_multiply_by_fft;
        piece = piece_for_fft(r, a, b);
    } else if (b.count >= LEAST_FOR_TERNARY && levels > degree + MOST_HALVINGS) {
        method = gf2n_multiply_by_ternary_fft;
    }
    if (a.count > piece)
        multiply_in_pieces(r, dst, a, b, piece);
    else
        method(r, dst, a, b);
}

void gf2n_multiply(gf2n_ring *r, uint8_t *dst, gf2n_poly a, gf2n_poly b) {
    GF2N_REQUIRE(a.count > 0 && b.count > 0);
    const gf2n_pool_mark mark = gf2n_pool_here(&r->work);
    if (!r->work.has_failed)
        multiply_longer_first(r, dst, a.count >= b.count ? a : b, a.count >= b.count ? b : a);
    gf2n_pool_rewind_to(&r->work, mark);
}

void gf2n_product_part(gf2n_ring *r, uint8_t *dst, gf2n_poly a, gf2n_poly b, size_t first,
                       size_t count, bool add) {
    GF2N_REQUIRE(first + count < a.count + b.count);
    const gf2n_pool_mark mark = gf2n_pool_here(&r->work);
    uint8_t *product = take_terms(r, a.count + b.count - 1);
    gf2n_multiply(r, product, a, b);
    if (r->work.has_failed)
        return;
    if (add)
        gf2n_add(r->field, dst, dst, product + first * r->size, count);
    else
        memcpy(dst, product + first * r->size, count * r->size);
    gf2n_pool_rewind_to(&r->work, mark);
}

/* NOLINTEND(misc-no-recursion) */
