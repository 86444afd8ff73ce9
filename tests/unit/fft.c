/* The transform's products against their definitions, with each choice that the library might make.
 */
#include "fft/distances.h"
#include "fft/product.h"
#include "support/test.h"

enum { MOST_POINTS = 24, ELEMENTS = 3, LONGEST_STRIP = 128 };

typedef struct strips {
    size_t size;
    uint8_t *bytes; /* a strip for each point */
} strips;

static uint8_t *strip_of(const void *context, size_t i GF2N_UNUSED, size_t point) {
    const strips *s = context;
    return s->bytes + point * s->size;
}

static size_t cosets_of(gf2n_point_list list, unsigned levels) {
    size_t count = 0;
    for (size_t i = 0; i < list.count; i++)
        count += i == 0 || point_at(list, i) >> levels != point_at(list, i - 1) >> levels;
    return count;
}

/* Each output, over its weight, must be the sum of weight * source / (output + source). */
static void find_expected(const subject *s, const gf2n_cauchy *m, const uint8_t *inverses,
                          uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < m->outputs.count; i++) {
        const size_t o = point_at(m->outputs, i);
        memset(bytes + o * size, 0, size);
        for (size_t j = 0; j < m->sources.count; j++) {
            const size_t source = point_at(m->sources, j);
            element entry;
            element term;
            reference_copy(&s->ref, entry, inverses + (o ^ source) * s->size);
            for (size_t side = 0; m->weights != NULL && side < 2; side++)
                reference_mul(&s->ref, entry, entry, m->weights + (side ? o : source) * s->size);
            for (size_t at = 0; at < size; at += s->size) {
                reference_mul(&s->ref, term, entry, bytes + source * size + at);
                reference_add(&s->ref, bytes + o * size + at, bytes + o * size + at, term);
            }
        }
    }
}

typedef struct bench {
    const subject *s;
    gf2n_rows rows;
    uint8_t *inverses; /* of the points */
    uint8_t *actual, *expected, *scratch;
} bench;

/* Only strips of whole steps go through the leaves. */
static size_t random_strip_size(const bench *b) {
    return b->rows.ops->enter != NULL && random_below(4) == 0 ? b->rows.step
                                                              : ELEMENTS * b->s->size;
}

static void check_every_coset_size(const bench *b, gf2n_cauchy m) {
    const size_t size = random_strip_size(b);
    const strips context = {size, b->actual};
    gf2n_pool pool = {0};
    const gf2n_subspaces *subspaces = gf2n_subspaces_new(&pool, &m.points);
    random_bytes(b->actual, MOST_POINTS * size);
    memcpy(b->expected, b->actual, MOST_POINTS * size);
    find_expected(b->s, &m, b->inverses, b->expected, size);
    for (unsigned levels = 0; levels <= subspaces->bits; levels++) {
        gf2n_cauchy_product p = gf2n_product_of(m, levels, true);
        EXPECT(p.output_cosets == cosets_of(m.outputs, p.levels) &&
                   p.source_cosets == cosets_of(m.sources, p.levels),
               "it miscounts the cosets");
        p.levels = levels;
        p.group =
            levels > 0 && b->rows.ops->mix != NULL && random_below(4) > 0 ? GF2N_MOST_MIXED : 1;
        p.output_cosets = cosets_of(m.outputs, levels);
        p.source_cosets = cosets_of(m.sources, levels);
        EXPECT(gf2n_product_prepare(&p, &pool, subspaces), "no memory");
        for (size_t i = 0; i < m.outputs.count; i++)
            memset(strip_of(&context, i, point_at(m.outputs, i)), 0xAA, size);
        gf2n_transform t = {.subspaces = subspaces,
                            .rows = &b->rows,
                            .context = &context,
                            .length = size,
                            .width = row_width(&b->rows, size)};
        gf2n_product_run(&p, &t, b->scratch, strip_of, strip_of, GF2N_SET);
        EXPECT(memcmp(b->actual, b->expected, MOST_POINTS * size) == 0,
               "%s: %zu outputs from %zu sources, with %u levels", b->s->name, m.outputs.count,
               m.sources.count, levels);
    }
    gf2n_pool_release(&pool);
}

static gf2n_point_list random_part(uint32_t *listed, gf2n_point_list run, size_t odds) {
    size_t count = 0;
    for (size_t i = 0; i < run.count; i++)
        if (random_below(odds) == 0 || (count == 0 && i + 1 == run.count))
            listed[count++] = (uint32_t)(run.first + i);
    return (gf2n_point_list){.listed = listed, .count = count};
}

/* Every k and m, as encoding has them; and the other way round, thinned and weighed. */
START_TEST(every_small_shape) {
    const subject *s = subject_at(_i);
    const size_t most = s->size <= 2 ? MOST_POINTS : 11;
    gf2n_pool pool = {0};
    bench b = {.s = s,
               .inverses = buffer_before_guard(32 * s->size),
               .actual = buffer_before_guard((size_t)MOST_POINTS * LONGEST_STRIP),
               .expected = buffer_before_guard((size_t)MOST_POINTS * LONGEST_STRIP),
               .scratch = buffer_before_guard((size_t)64 * 256)};
    EXPECT(gf2n_rows_init(&b.rows, &pool, s->field, NULL), "no memory");
    for (size_t i = 1; i < 32; i++) {
        element point;
        reference_from_integer(&s->ref, point, i);
        gf2n_inv(s->field, b.inverses + i * s->size, point, 1);
        EXPECT(reference_is_inverse(&s->ref, b.inverses + i * s->size, point), "a wrong inverse");
    }
    const uint8_t *weights = random_array(&s->ref, MOST_POINTS);
    for (size_t count = 2; count <= most; count++) {
        for (size_t k = 1; k < count; k++) {
            uint32_t listed[2][MOST_POINTS];
            const gf2n_points points = {.field = s->field, .count = count, .is_linear = true};
            const gf2n_point_list data = {.count = k};
            const gf2n_point_list parity = {.first = k, .count = count - k};
            check_every_coset_size(&b, (gf2n_cauchy){points, parity, data, NULL});
            check_every_coset_size(&b, (gf2n_cauchy){points, random_part(listed[0], data, 2),
                                                     random_part(listed[1], parity, 2), weights});
        }
    }
    gf2n_pool_release(&pool);
}
END_TEST

/* Sets that are one run, dense and sparse, by whichever way the library picks and by the tree. */
START_TEST(products_of_distances) {
    enum { COUNT = 200, QUERIES = 9 };
    const subject *s = subject_at(_i);
    const gf2n_points points = {.field = s->field, .count = COUNT, .is_linear = true};
    uint8_t *products = buffer_before_guard(s->size * 2 * COUNT);
    uint8_t *by_tree = products + COUNT * s->size;
    for (size_t odds = 1; odds <= 9; odds += odds / 2 + 1) {
        uint32_t listed[COUNT];
        const gf2n_point_list all = {.count = COUNT};
        const gf2n_point_list set =
            random_part(listed, (gf2n_point_list){.first = 3, .count = 190}, odds);
        gf2n_pool work = {0};
        EXPECT(gf2n_distance_products(&work, products, &points, set, all) &&
                   gf2n_distance_products_by_tree(&work, by_tree, &points,
                                                  gf2n_subspaces_new(&work, &points), set, all),
               "no memory");
        gf2n_pool_release(&work);
        EXPECT(memcmp(products, by_tree, COUNT * s->size) == 0, "%s: the two ways differ", s->name);
        for (size_t q = 0; q < COUNT; q += COUNT / QUERIES) {
            element expected;
            reference_one(&s->ref, expected);
            for (size_t i = 0; i < set.count; i++) {
                element distance;
                reference_from_integer(&s->ref, distance, q ^ listed[i]);
                if (q != listed[i])
                    reference_mul(&s->ref, expected, expected, distance);
            }
            EXPECT(memcmp(products + q * s->size, expected, s->size) == 0, "%s: at %zu", s->name,
                   q);
        }
    }
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "fft");
    for (int i = 0; i < subject_count(); i++) {
        if (has_erasure_codes(subject_at(i)) &&
            gf2n_field_backend(subject_at(i)->field) == GF2N_BACKEND_AUTO) {
            tcase_add_loop_test(tcase, every_small_shape, i, i + 1);
            tcase_add_loop_test(tcase, products_of_distances, i, i + 1);
        }
    }
}
