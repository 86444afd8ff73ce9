/* Long division. The top k coefficients of a quotient depend only on the top k of the dividend and
 * of the divisor's reciprocal. So a long reciprocal gives them a block at a time, by products. */
#include "algebra/ring.h"

static size_t least_for_blocks(const gf2n_ring *r) {
    return r->size == 1 ? 4096 : r->size <= 2 ? 1024 : 256;
}

/* Newton's iteration doubles the right coefficients. In characteristic 2 it is v = b * v^2.
 * NOLINTNEXTLINE(misc-no-recursion): the count halves each time */
static void find_reciprocal(gf2n_ring *r, uint8_t *v, size_t count, gf2n_poly b) {
    const gf2n_field *f = r->field;
    if (count == 1) {
        f->scalar->inv(f, v, top_of(r, b, 1).terms, 1);
        return;
    }
    const size_t known = (count + 1) / 2;
    find_reciprocal(r, v, known, b);
    const gf2n_pool_mark mark = gf2n_pool_here(&r->work);
    uint8_t *square = take_terms(r, 2 * known - 1);
    if (square == NULL)
        return;
    const gf2n_poly top = top_of(r, b, count);
    gf2n_sqr(f, v, v, known);
    clear_elements(f, square, 2 * known - 1);
    move_elements(f, square, 2, v, 1, known);
    gf2n_product_part(r, v, (gf2n_poly){square, 2 * known - 1}, top,
                      2 * known - 2 + top.count - count, count, false);
    gf2n_pool_rewind_to(&r->work, mark);
}

gf2n_divisor gf2n_prepare_divisor(gf2n_ring *r, gf2n_poly b, size_t quotient_count) {
    const size_t block = GF2N_MIN(quotient_count, b.count - 1);
    const bool is_reused = quotient_count >= 4 * block;
    const size_t count = block >= least_for_blocks(r) / (is_reused ? 4 : 1) ? block : 1;
    uint8_t *reciprocal = take_terms(r, count);
    if (reciprocal != NULL)
        find_reciprocal(r, reciprocal, count, b);
    return (gf2n_divisor){b, {reciprocal, count}};
}

void gf2n_divide_by(gf2n_ring *r, uint8_t *a, size_t count, const gf2n_divisor *divisor) {
    const gf2n_field *f = r->field;
    const size_t degree = divisor->b.count - 1;
    const gf2n_poly tail = {divisor->b.terms, degree};
    if (degree == 0 && !r->work.has_failed)
        gf2n_scale(f, a, divisor->reciprocal.terms, a, count);
    while (degree > 0 && count > degree && !r->work.has_failed) {
        const size_t block = GF2N_MIN(divisor->reciprocal.count, count - degree);
        count -= block;
        uint8_t *q = a + count * r->size;
        uint8_t *rest = q - degree * r->size;
        if (block == 1) {
            gf2n_mul(f, q, q, top_of(r, divisor->reciprocal, 1).terms, 1);
            gf2n_scale_add(f, rest, q, tail.terms, degree);
        } else {
            gf2n_product_part(r, q, (gf2n_poly){q, block}, top_of(r, divisor->reciprocal, block),
                              block - 1, block, false);
            gf2n_product_part(r, rest, (gf2n_poly){q, block}, tail, 0, degree, true);
        }
    }
}

void gf2n_divide(gf2n_ring *r, uint8_t *a, size_t count, gf2n_poly b) {
    if (count < b.count)
        return;
    const gf2n_pool_mark mark = gf2n_pool_here(&r->work);
    const gf2n_divisor divisor = gf2n_prepare_divisor(r, b, count - b.count + 1);
    gf2n_divide_by(r, a, count, &divisor);
    gf2n_pool_rewind_to(&r->work, mark);
}
