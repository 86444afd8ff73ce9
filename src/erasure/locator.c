#include "erasure/locator.h"

#include "erasure/closed_form.h"

/* The address of element i of a packed array. */
#define AT(array, i) ((array) + (i)*size)

enum { FIRST_SYNDROMES = 16, SPARE_SYNDROMES = 8 };

bool gf2n_locator_init(gf2n_locator *l, gf2n_pool *pool, const gf2n_erasure *code,
                       const bool present[]) {
    const size_t size = code->field->element_size;
    const size_t total = code->k + code->m;
    size_t count = 0;
    for (size_t shard = 0; shard < total; shard++)
        count += present[shard];
    const size_t r = count - code->k;
    uint32_t *shards = gf2n_pool_take(pool, total + r, sizeof *shards);
    uint8_t *elements = gf2n_pool_take(pool, 3 * (uint64_t)count + 8 * (r + 1), size);
    if (pool->has_failed)
        return false;
    for (size_t shard = 0, next_present = 0, next_absent = count; shard < total; shard++)
        shards[present[shard] ? next_present++ : next_absent++] = (uint32_t)shard;
    *l = (gf2n_locator){.field = code->field,
                        .present = {.listed = shards, .count = count},
                        .spare = r,
                        .points = elements,
                        .weights = AT(elements, count),
                        .values = AT(elements, 2 * count),
                        .gathered = AT(elements, 3 * count),
                        .syndromes = AT(elements, 3 * count + 3 * r),
                        .polynomials = AT(elements, 3 * count + 4 * r),
                        .wrong = shards + total};

    const gf2n_layout *layout = &code->encoder.layout;
    const gf2n_point_list absent = {.listed = shards + count, .count = total - count};
    pack_points(l->points, &code->encoder.matrix.points, l->present, (symbol){0, 0});
    return gf2n_loss_weights(code, pool, l->weights, present, list_within(absent, layout->data),
                             list_within(l->present, layout->parity), l->present);
}

/* Berlekamp-Massey, without inversions: the shortest recurrence that the first r syndromes obey.
 * Returns its length L, which is the number of errors. It leaves in the first L + 1 elements of
 * `polynomials` a polynomial whose roots are their points, highest term first. */
static size_t shortest_recurrence(const gf2n_locator *l, size_t r) {
    const gf2n_field *f = l->field;
    const size_t size = f->element_size;
    uint8_t *current = l->polynomials;
    uint8_t *previous = AT(current, r + 1);
    uint8_t *saved = AT(previous, r + 1);
    uint8_t *reversed = AT(saved, r + 1);
    uint8_t previous_discrepancy[GF2N_MAX_SYMBOL_SIZE];

    memset(current, 0, 2 * (r + 1) * size);
    gf2n_one(f, current);
    gf2n_one(f, previous);
    gf2n_one(f, previous_discrepancy);
    for (size_t t = 0; t < r; t++)
        memcpy(AT(reversed, r - 1 - t), AT(l->syndromes, t), size);

    size_t length = 0;
    size_t previous_length = 0;
    for (size_t t = 0, shift = 1; t < r; t++, shift++) {
        uint8_t discrepancy[GF2N_MAX_SYMBOL_SIZE];
        gf2n_dot(f, discrepancy, current, AT(reversed, r - 1 - t), length + 1);
        if (!symbol_is_nonzero(discrepancy, size))
            continue;
        memcpy(saved, current, (length + 1) * size);
        gf2n_scale(f, current, previous_discrepancy, current, length + 1);
        gf2n_scale_add(f, AT(current, shift), discrepancy, previous, previous_length + 1);
        if (2 * length <= t) {
            memcpy(previous, saved, (length + 1) * size);
            memcpy(previous_discrepancy, discrepancy, size);
            previous_length = length;
            length = t + 1 - length;
            shift = 0;
        }
    }
    return length;
}

/* Tries that polynomial at every present shard's point. Returns whether it has all its roots there.
 */
static bool find_roots(gf2n_locator *l, size_t degree) {
    const gf2n_field *f = l->field;
    const size_t size = f->element_size;
    const size_t count = l->present.count;
    uint8_t *values = l->values;
    /* The weights, which are never zero, save filling an array with each coefficient. */
    gf2n_scale(f, values, l->polynomials, l->weights, count);
    for (size_t t = 1; t <= degree; t++) {
        gf2n_mul(f, values, values, l->points, count);
        gf2n_scale_add(f, values, AT(l->polynomials, t), l->weights, count);
    }
    /* Few bytes are zero, and memchr is quick to find those. */
    l->wrong_count = 0;
    const uint8_t *end = AT(values, count);
    for (const uint8_t *p = values; (p = memchr(p, 0, (size_t)(end - p))) != NULL;) {
        const size_t i = (size_t)(p - values) / size;
        if (!symbol_is_nonzero(AT(values, i), size))
            l->wrong[l->wrong_count++] = (uint32_t)i;
        p = AT(values, i + 1);
    }
    return l->wrong_count == degree;
}

static void gather(const gf2n_locator *l, uint8_t *point, uint8_t *weight, size_t place) {
    const size_t size = l->field->element_size;
    store_symbol(point, size, load_symbol(AT(l->points, place), size));
    store_symbol(weight, size, load_symbol(AT(l->weights, place), size));
}

bool gf2n_locate(gf2n_locator *l, gf2n_differences differences, bool must_be_sure) {
    const gf2n_field *f = l->field;
    const size_t size = f->element_size;
    const size_t count = differences.count;
    uint8_t *terms = l->gathered;
    uint8_t *points = AT(terms, count);
    uint8_t *weights = AT(points, count);
    for (size_t i = 0; i < count; i++) {
        const size_t shard = differences.shards[i];
        store_symbol(AT(terms, i), size,
                     load_symbol(differences.strips[shard] + differences.at, size));
        gather(l, AT(points, i), AT(weights, i), count_below(l->present, shard));
    }

    for (size_t known = 0, wanted = must_be_sure ? l->spare : FIRST_SYNDROMES; known < l->spare;
         wanted *= 2) {
        for (; known < GF2N_MIN(wanted, l->spare); known++) {
            gf2n_dot(f, AT(l->syndromes, known), terms, weights, count);
            gf2n_mul(f, terms, terms, points, count);
        }
        const size_t errors = shortest_recurrence(l, known);
        if (2 * errors + (known < l->spare ? SPARE_SYNDROMES : 0) <= known && find_roots(l, errors))
            return true;
    }
    return false;
}

/* Applied to the syndromes, a polynomial's coefficients sum weight * polynomial(point) * error. So
 * the locator's quotient by one of its factors sees one error alone. Every quotient is made at
 * once, a coefficient at a time. */
const uint8_t *gf2n_find_errors(const gf2n_locator *l) {
    const gf2n_field *f = l->field;
    const size_t size = f->element_size;
    const size_t e = l->wrong_count;
    uint8_t *errors = memset(l->values, 0, 2 * e * size);
    uint8_t *divisors = AT(errors, e);
    uint8_t *coefficients = memset(l->gathered, 0, e * size);
    uint8_t *points = AT(coefficients, e);
    uint8_t *weights = AT(points, e);
    for (size_t i = 0; i < e; i++)
        gather(l, AT(points, i), AT(weights, i), l->wrong[i]);
    /* Each quotient is taken times its weight, which saves filling an array. */
    for (size_t t = 0; t < e; t++) {
        gf2n_mul(f, coefficients, coefficients, points, e);
        gf2n_scale_add(f, coefficients, AT(l->polynomials, t), weights, e);
        gf2n_scale_add(f, errors, AT(l->syndromes, e - 1 - t), coefficients, e);
        gf2n_mul(f, divisors, divisors, points, e);
        gf2n_add(f, divisors, divisors, coefficients, e);
    }
    gf2n_mul(f, divisors, divisors, weights, e);
    gf2n_div(f, errors, errors, divisors, e);
    return errors;
}
