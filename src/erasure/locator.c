#include "erasure/locator.h"

#include "algebra/recurrence.h"
#include "erasure/closed_form.h"

/* The address of element i of a packed array. */
#define AT(array, i) ((array) + (i)*size)

enum { FIRST_SYNDROMES = 16, SPARE_SYNDROMES = 8 };

bool gf2n_locator_init(gf2n_locator *l, gf2n_pool *pool, const gf2n_erasure *code,
                       const bool present[]) {
    const size_t size = code->field->element_size;
    const size_t total = code->k + code->m;
    const size_t count = count_present(code, present);
    const size_t r = count - code->k;
    uint32_t *shards = gf2n_pool_take(pool, 2 * total + r, sizeof *shards);
    uint8_t *elements =
        gf2n_pool_take(pool, 3 * (uint64_t)count + 4 * r + GF2N_RECURRENCE_ROOM(r), size);
    if (pool->has_failed)
        return false;
    uint32_t *places = shards + total + r;
    for (size_t shard = 0, next_present = 0, next_absent = count; shard < total; shard++) {
        places[shard] = (uint32_t)(present[shard] ? next_present++ : next_absent++);
        shards[places[shard]] = (uint32_t)shard;
    }
    *l = (gf2n_locator){.field = code->field,
                        .ring = open_ring(code->field),
                        .present = {.listed = shards, .count = count},
                        .places = places,
                        .spare = r,
                        .points = elements,
                        .weights = AT(elements, count),
                        .values = AT(elements, 2 * count),
                        .gathered = AT(elements, 3 * count),
                        .syndromes = AT(elements, 3 * count + 3 * r),
                        .recurrence = AT(elements, 3 * count + 4 * r),
                        .wrong = shards + total};

    const gf2n_layout *layout = &code->encoder.layout;
    const gf2n_point_list absent = {.listed = shards + count, .count = total - count};
    pack_points(l->points, &code->encoder.matrix.points, l->present, (symbol){0, 0});
    return gf2n_loss_weights(code, pool, l->weights, present, list_within(absent, layout->data),
                             list_within(l->present, layout->parity), l->present);
}

/* The recurrence of the syndromes, read backward, is a polynomial whose roots are the points of the
 * errors. This tries it at every present shard's point, and returns whether it has all its roots
 * there. */
static bool find_roots(gf2n_locator *l, size_t degree) {
    const size_t size = l->field->element_size;
    const size_t count = l->present.count;
    uint8_t *values = l->values;
    uint8_t *reversed = AT(l->recurrence, degree + 1);
    reverse_elements(l->field, reversed, l->recurrence, degree + 1);
    gf2n_evaluate_at(&l->ring, values, (gf2n_poly){reversed, degree + 1}, l->points, count);
    if (l->ring.work.has_failed)
        return false;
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

GF2N_INLINE void gather(const gf2n_locator *l, uint8_t *point, uint8_t *weight, size_t place) {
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
        gather(l, AT(points, i), AT(weights, i), l->places[shard]);
    }

    for (size_t known = 0, wanted = must_be_sure ? l->spare : FIRST_SYNDROMES; known < l->spare;
         wanted *= 2) {
        for (; known < GF2N_MIN(wanted, l->spare); known++) {
            if (known > 0)
                gf2n_mul(f, terms, terms, points, count);
            gf2n_dot(f, AT(l->syndromes, known), terms, weights, count);
        }
        const size_t errors = gf2n_shortest_recurrence(f, NULL, l->recurrence, l->syndromes, known);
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
    if (e == 0)
        return l->values;
    uint8_t *errors = l->values;
    uint8_t *divisors = AT(errors, e);
    uint8_t *coefficients = l->gathered;
    uint8_t *points = AT(coefficients, e);
    uint8_t *weights = AT(points, e);
    for (size_t i = 0; i < e; i++)
        gather(l, AT(points, i), AT(weights, i), l->wrong[i]);
    /* Each quotient is taken times its weight, which saves filling an array. */
    gf2n_scale(f, coefficients, l->recurrence, weights, e);
    gf2n_scale(f, errors, AT(l->syndromes, e - 1), coefficients, e);
    memcpy(divisors, coefficients, e * size);
    for (size_t t = 1; t < e; t++) {
        gf2n_mul(f, coefficients, coefficients, points, e);
        gf2n_scale_add(f, coefficients, AT(l->recurrence, t), weights, e);
        gf2n_scale_add(f, errors, AT(l->syndromes, e - 1 - t), coefficients, e);
        gf2n_mul(f, divisors, divisors, points, e);
        gf2n_add(f, divisors, divisors, coefficients, e);
    }
    gf2n_mul(f, divisors, divisors, weights, e);
    gf2n_div(f, errors, errors, divisors, e);
    return errors;
}
