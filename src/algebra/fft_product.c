/* Products by the additive FFT. Most of this is the way from powers of y to the transform's basis.
 *
 * With the W_l of fft/subspaces.h, y = c_0 W_0 and W_l^2 + W_l = c_(l+1) W_(l+1), for constants c.
 * So, as Gao and Mateer do, multiply coefficient i by c_0^i, which is the twist, and expand the
 * result in powers of W_0^2 + W_0, which takes only additions. Each digit has two coefficients, and
 * the same goes for the polynomial of such pairs, then for that of fours, and so on.
 *
 * Any points will do. Cantor's, where each b of the basis is b'^2 + b' of the next, make every c
 * equal 1. A field has as many of those as the greatest power of two that divides its degree.
 */
#include "algebra/ring.h"
#include "core/words.h"
#include "fft/array.h"

enum { CACHED_SIZE = 16 << 10, LONGEST_INLINE_RUN = 64, TWIST_LEVELS = 8, LEAST_SCALED_LEVEL = 5 };

typedef struct gf2n_fft_product {
    gf2n_fft fft;
    uint8_t twists[]; /* each c_l, and then their inverses */
} fft_product;

static size_t lowest_set_bit(const uint8_t *element) {
    size_t at = 0;
    while (element[at] == 0)
        at++;
    return 8 * at + lowest_bit(element[at]);
}

/* Adding earlier elements of a basis to a later one changes no subspace. Done so that each has a
 * lowest bit of its own, it shows which single bits are independent of them all. */
static void choose_basis(const gf2n_ring *r, uint8_t *basis, unsigned levels) {
    const gf2n_field *f = r->field;
    uint64_t is_taken[GF2N_MAX_WORDS] = {0};
    packed_element next;
    size_t count = 0;
    gf2n_one(f, next);
    do {
        uint8_t *added = memcpy(basis + count * r->size, next, r->size);
        for (const uint8_t *earlier = basis; earlier < added; earlier += r->size) {
            const size_t bit = lowest_set_bit(earlier);
            if (added[bit / 8] >> bit % 8 & 1)
                gf2n_add(f, added, added, earlier, 1);
        }
        const size_t own = lowest_set_bit(added);
        is_taken[own / 64] |= UINT64_C(1) << own % 64;
    } while (++count < levels && gf2n_solve_quadratic(f, next, next) == GF2N_OK);

    clear_elements(f, basis + count * r->size, levels - count);
    for (size_t bit = 0; count < levels; bit++)
        if (!has_bit(is_taken, bit))
            basis[count++ * r->size + bit / 8] = (uint8_t)(1U << bit % 8);
}

static const fft_product *prepare(gf2n_ring *r, unsigned levels) {
    const gf2n_field *f = r->field;
    const size_t size = r->size;
    fft_product *p = gf2n_pool_take(&r->tables, 1, sizeof *p + 2 * size * levels);
    if (p == NULL)
        return NULL;
    choose_basis(r, p->twists, levels); /* c_0 is its first element */
    if (!gf2n_fft_init(&p->fft, &r->tables, f, p->twists, levels))
        return NULL;
    for (unsigned l = 1; l < levels; l++) {
        uint8_t *c = p->twists + l * size;
        gf2n_sqr(f, c, twiddle_of_bit(&p->fft, l - 1, l), 1);
        gf2n_add(f, c, c, twiddle_of_bit(&p->fft, l - 1, l), 1);
    }
    (void)gf2n_inv(f, p->twists + levels * size, p->twists, levels);
    return p;
}

/* Multiplies run i of 2^level coefficients by c^i. Short runs go many at a time. */
static void twist(const gf2n_ring *r, uint8_t *a, unsigned levels, unsigned level, const uint8_t *c,
                  uint8_t *powers) {
    const gf2n_field *f = r->field;
    const size_t run = (size_t)1 << level;
    const size_t count = (size_t)1 << levels;
    gf2n_one(f, powers);
    if (memcmp(powers, c, r->size) == 0)
        return;
    if (level >= LEAST_SCALED_LEVEL) {
        for (size_t at = run; at < count; at += run) {
            gf2n_mul(f, powers, powers, c, 1);
            gf2n_scale(f, a + at * r->size, powers, a + at * r->size, run);
        }
        return;
    }
    const size_t piece = GF2N_MIN(count, (size_t)1 << TWIST_LEVELS);
    uint8_t *step = memcpy(powers + piece * r->size, c, r->size);
    fill_elements(f, powers, powers, run);
    for (size_t done = run; done < piece; done *= 2) {
        gf2n_scale(f, powers + done * r->size, step, powers, done);
        gf2n_sqr(f, step, step, 1);
    }
    for (size_t at = 0; at < count; at += piece) {
        gf2n_mul(f, a + at * r->size, a + at * r->size, powers, piece);
        gf2n_scale(f, powers, step, powers, piece);
    }
}

GF2N_INLINE void add_run(const gf2n_field *f, uint8_t *restrict sum, const uint8_t *restrict a,
                         size_t size) {
    if (size > LONGEST_INLINE_RUN)
        gf2n_add(f, sum, sum, a, size / f->element_size);
    else
        for (size_t i = 0; i < size; i++)
            sum[i] ^= a[i];
}

/* Divides each four runs of `run` bytes by (W^2 + W)^q = W^2q + W^q, where a run has q powers. */
GF2N_INLINE void divide_runs(const gf2n_field *f, uint8_t *a, size_t total, size_t run,
                             bool is_inverse) {
    for (uint8_t *p = a; p < a + total; p += 4 * run) {
        if (is_inverse)
            add_run(f, p + run, p + 2 * run, run);
        add_run(f, p + 2 * run, p + 3 * run, run);
        if (!is_inverse)
            add_run(f, p + run, p + 2 * run, run);
    }
}

GF2N_INLINE void divide_any_runs(const gf2n_field *f, uint8_t *a, size_t total, size_t run,
                                 bool is_inverse) {
    GF2N_UNROLLED_FOR (size_t usual = 4; usual <= LONGEST_INLINE_RUN; usual *= 2) {
        if (run == usual) {
            divide_runs(f, a, total, usual, is_inverse);
            return;
        }
    }
    divide_runs(f, a, total, run, is_inverse);
}

/* Expands a polynomial whose coefficients are runs of `least` bytes, or undoes that. What outgrows
 * the cache goes depth first.
 * NOLINTNEXTLINE(misc-no-recursion): the total halves each time */
static void expand(const gf2n_field *f, uint8_t *a, size_t total, size_t least, bool is_inverse) {
    const bool by_halves = total > CACHED_SIZE && total > 4 * least;
    const size_t shortest = by_halves ? total / 4 : least;
    for (size_t run = total / 4; !is_inverse && run >= shortest; run /= 2)
        divide_any_runs(f, a, total, run, false);
    for (size_t at = 0; by_halves && at < total; at += total / 2)
        expand(f, a + at, total / 2, least, is_inverse);
    for (size_t run = shortest; is_inverse && run <= total / 4; run *= 2)
        divide_any_runs(f, a, total, run, true);
}

static void find_values(const gf2n_ring *r, const fft_product *p, uint8_t *values, gf2n_poly a,
                        uint8_t *spare) {
    const unsigned levels = levels_for(a.count);
    copy_elements(r->field, values, a.terms, a.count);
    clear_elements(r->field, values + a.count * r->size, ((size_t)1 << p->fft.levels) - a.count);
    for (unsigned l = 0; l < levels; l++) {
        twist(r, values, levels, l, p->twists + l * r->size, spare);
        expand(r->field, values, r->size << levels, r->size << l, false);
    }
    gf2n_fft_forward(&p->fft, values, NULL);
}

static void find_coefficients(const gf2n_ring *r, const fft_product *p, uint8_t *values,
                              uint8_t *spare) {
    const unsigned levels = p->fft.levels;
    gf2n_fft_inverse(&p->fft, values, NULL);
    for (unsigned l = levels; l-- > 0;) {
        expand(r->field, values, r->size << levels, r->size << l, true);
        twist(r, values, levels, l, p->twists + (levels + l) * r->size, spare);
    }
}

void gf2n_multiply_by_fft(gf2n_ring *r, uint8_t *dst, gf2n_poly a, gf2n_poly b) {
    const size_t total = a.count + b.count - 1;
    const unsigned levels = levels_for(total);
    const size_t count = (size_t)1 << levels;
    GF2N_REQUIRE(levels > 0 && levels <= GF2N_MAX_PRODUCT_LEVELS &&
                 levels <= r->field->spec->degree);
    if (r->by_levels[levels] == NULL)
        r->by_levels[levels] = prepare(r, levels);
    r->work.has_failed |= r->tables.has_failed;
    const fft_product *p = r->by_levels[levels];
    uint8_t *x = take_terms(r, 2 * count + (1 << TWIST_LEVELS) + 1);
    if (x == NULL || p == NULL)
        return;
    uint8_t *y = x + count * r->size;
    uint8_t *spare = y + count * r->size;
    find_values(r, p, x, a, spare);
    find_values(r, p, y, b, spare);
    gf2n_mul(r->field, x, x, y, count);
    find_coefficients(r, p, x, spare);
    memcpy(dst, x, total * r->size);
}
