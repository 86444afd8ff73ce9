/* The public functions on polynomials. Results are made aside, so a failure writes nothing, and a
 * result may take the place of an operand. */
#include <gf2n/poly.h>

#include "algebra/recurrence.h"
#include "algebra/ring.h"

_Static_assert(2 * GF2N_POLY_MAX_COUNT <= (size_t)1 << GF2N_MAX_PRODUCT_LEVELS,
               "every product must have its transform");

static gf2n_status check(const gf2n_field *f, size_t most, gf2n_poly a, gf2n_poly b) {
    if (f == NULL)
        return GF2N_ERR_ARGUMENT;
    if (a.count > most || b.count > most)
        return GF2N_ERR_LIMIT;
    return holds_elements(f, a.terms, a.count) && holds_elements(f, b.terms, b.count)
               ? GF2N_OK
               : GF2N_ERR_ARGUMENT;
}

/* Hands over a result, unless something went wrong, and releases the ring's memory. */
static gf2n_status finish(gf2n_ring *r, gf2n_status status, void *dst, size_t *count,
                          gf2n_poly result) {
    const bool has_result = status == GF2N_OK && !r->work.has_failed;
    if (has_result && dst != NULL && result.terms != NULL)
        memcpy(dst, result.terms, result.count * r->size);
    if (has_result && count != NULL)
        *count = result.count;
    return close_ring(r) ? status : GF2N_ERR_MEMORY;
}

gf2n_status gf2n_poly_mul(const gf2n_field *f, void *dst, const void *a, size_t a_count,
                          const void *b, size_t b_count) {
    const gf2n_poly x = {a, a_count};
    const gf2n_poly y = {b, b_count};
    const gf2n_status status = check(f, GF2N_POLY_MAX_COUNT, x, y);
    if (status != GF2N_OK || a_count == 0 || b_count == 0)
        return status;
    if (dst == NULL)
        return GF2N_ERR_ARGUMENT;
    gf2n_ring r = open_ring(f);
    gf2n_product_part(&r, dst, x, y, 0, a_count + b_count - 1, false);
    return finish(&r, GF2N_OK, NULL, NULL, (gf2n_poly){0});
}

gf2n_status gf2n_poly_divrem(const gf2n_field *f, void *q, void *r, const void *a, size_t a_count,
                             const void *b, size_t b_count) {
    const gf2n_poly divisor = {b, b_count};
    const gf2n_status status = check(f, GF2N_POLY_MAX_COUNT, (gf2n_poly){a, a_count}, divisor);
    if (status != GF2N_OK)
        return status;
    gf2n_ring ring = open_ring(f);
    if (b_count == 0 || !declassify(element_is_nonzero(f, top_of(&ring, divisor, 1).terms) != 0))
        return GF2N_ERR_ZERO;

    const size_t degree = b_count - 1;
    const size_t count = GF2N_MAX(a_count, degree);
    if (q != NULL && q == r && degree > 0 && count > degree)
        return GF2N_ERR_ARGUMENT;
    uint8_t *both = take_terms(&ring, count);
    if (both != NULL) {
        clear_elements(f, both, degree);
        copy_elements(f, both, a, a_count);
        gf2n_divide(&ring, both, count, divisor);
        if (q != NULL && !ring.work.has_failed)
            copy_elements(f, q, both + degree * ring.size, count - degree);
    }
    return finish(&ring, GF2N_OK, r, NULL, (gf2n_poly){both, degree});
}

gf2n_status gf2n_poly_eval(const gf2n_field *f, void *values, const void *p, size_t p_count,
                           const void *points, size_t count) {
    const gf2n_poly polynomial = {p, p_count};
    const gf2n_status status =
        check(f, GF2N_POLY_MAX_COUNT, polynomial, (gf2n_poly){points, count});
    if (status != GF2N_OK || count == 0)
        return status;
    if (values == NULL)
        return GF2N_ERR_ARGUMENT;
    if (p_count == 0) {
        clear_elements(f, values, count);
        return GF2N_OK;
    }
    gf2n_ring r = open_ring(f);
    uint8_t *results = take_terms(&r, count);
    gf2n_evaluate_at(&r, results, polynomial, points, count);
    return finish(&r, GF2N_OK, values, NULL, (gf2n_poly){results, count});
}

gf2n_status gf2n_poly_interpolate(const gf2n_field *f, void *p, const void *points,
                                  const void *values, size_t count) {
    const gf2n_poly given = {values, count};
    const gf2n_status status = check(f, GF2N_POLY_MAX_COUNT, (gf2n_poly){points, count}, given);
    if (status != GF2N_OK || count == 0)
        return status;
    if (p == NULL)
        return GF2N_ERR_ARGUMENT;
    if (levels_for(count) > f->spec->degree)
        return GF2N_ERR_ZERO;
    gf2n_ring r = open_ring(f);
    uint8_t *result = take_copy(&r, given);
    const bool are_distinct = gf2n_interpolate_at(&r, result, points, count);
    return finish(&r, are_distinct ? GF2N_OK : GF2N_ERR_ZERO, p, NULL, (gf2n_poly){result, count});
}

gf2n_status gf2n_poly_gcd_vartime(const gf2n_field *f, void *dst, size_t *count, const void *a,
                                  size_t a_count, const void *b, size_t b_count) {
    const gf2n_poly x = {a, a_count};
    const gf2n_poly y = {b, b_count};
    const gf2n_status status = check(f, GF2N_POLY_MAX_VARTIME_COUNT, x, y);
    if (status != GF2N_OK)
        return status;
    if (count == NULL || !holds_elements(f, dst, GF2N_MAX(a_count, b_count)))
        return GF2N_ERR_ARGUMENT;
    gf2n_ring r = open_ring(f);
    uint8_t *first = take_copy(&r, x);
    uint8_t *second = take_copy(&r, y);
    return finish(&r, GF2N_OK, dst, count,
                  r.work.has_failed ? (gf2n_poly){0}
                                    : gf2n_gcd(&r, first, a_count, second, b_count));
}

gf2n_status gf2n_poly_roots_vartime(const gf2n_field *f, void *roots, size_t *count, const void *p,
                                    size_t p_count) {
    gf2n_poly polynomial = {p, p_count};
    const gf2n_status status = check(f, GF2N_POLY_MAX_VARTIME_COUNT, polynomial, (gf2n_poly){0});
    if (status != GF2N_OK)
        return status;
    if (count == NULL || (roots == NULL && p_count > 1))
        return GF2N_ERR_ARGUMENT;
    gf2n_ring r = open_ring(f);
    polynomial.count = true_count(&r, polynomial);
    if (polynomial.count == 0)
        return GF2N_ERR_ZERO;
    uint8_t *found = take_terms(&r, polynomial.count - 1);
    return finish(&r, GF2N_OK, roots, count, (gf2n_poly){found, gf2n_roots(&r, found, polynomial)});
}

gf2n_status gf2n_poly_recurrence_vartime(const gf2n_field *f, void *p, size_t *p_count,
                                         const void *s, size_t count) {
    const gf2n_status status =
        check(f, GF2N_POLY_MAX_VARTIME_COUNT, (gf2n_poly){s, count}, (gf2n_poly){0});
    if (status != GF2N_OK)
        return status;
    if (p == NULL || p_count == NULL)
        return GF2N_ERR_ARGUMENT;
    gf2n_ring r = open_ring(f);
    uint8_t *room = take_terms(&r, GF2N_RECURRENCE_ROOM(count));
    const size_t length = room != NULL ? gf2n_shortest_recurrence(f, NULL, room, s, count) + 1 : 0;
    gf2n_divide(&r, room, length, (gf2n_poly){room, 1});
    return finish(&r, GF2N_OK, p, p_count, (gf2n_poly){room, length});
}
