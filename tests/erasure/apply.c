/* gf2n_matrix_apply. */
#include "erasure/erasure.h"

typedef struct product {
    const subject *s;
    size_t rows, columns, size;
    const uint8_t *matrix;
    uint8_t **out;
    const uint8_t **in;
} product;

static product random_product(const subject *s, size_t rows, size_t columns, size_t elements) {
    const product p = {.s = s,
                       .rows = rows,
                       .columns = columns,
                       .size = elements * s->size,
                       .matrix = random_array(&s->ref, rows * columns),
                       .out = (void *)buffer_before_guard(rows * sizeof *p.out),
                       .in = (void *)buffer_before_guard(columns * sizeof *p.in)};
    uint8_t *outputs = random_array(&s->ref, rows * elements);
    const uint8_t *inputs = random_array(&s->ref, columns * elements);
    for (size_t i = 0; i < rows; i++)
        p.out[i] = outputs + i * p.size;
    for (size_t j = 0; j < columns; j++)
        p.in[j] = inputs + j * p.size;
    return p;
}

static gf2n_status apply(const product *p, bool add) {
    return gf2n_matrix_apply(p->s->field, p->out, p->rows, p->matrix, p->in, p->columns, p->size,
                             add);
}

/* Compares every stride-th position with the reference, counting back from the last. */
static void check(const product *p, bool add, size_t stride) {
    const subject *s = p->s;
    const size_t step = stride * s->size;
    uint8_t *expected = buffer_before_guard(p->rows * p->size);
    uint8_t *column = buffer_before_guard(p->columns * s->size);
    for (size_t at = (p->size - s->size) % step; at < p->size; at += step) {
        for (size_t j = 0; j < p->columns; j++)
            memcpy(column + j * s->size, p->in[j] + at, s->size);
        for (size_t i = 0; i < p->rows; i++) {
            uint8_t *sum = expected + i * p->size + at;
            reference_dot(&s->ref, sum, p->matrix + i * p->columns * s->size, column, p->columns);
            if (add)
                reference_add(&s->ref, sum, sum, p->out[i] + at);
        }
    }
    EXPECT_OK(apply(p, add));
    for (size_t at = (p->size - s->size) % step; at < p->size; at += step)
        for (size_t i = 0; i < p->rows; i++)
            EXPECT(memcmp(p->out[i] + at, expected + i * p->size + at, s->size) == 0,
                   "%s, %zu by %zu, add %d: row %zu is wrong at byte %zu of %zu", s->name, p->rows,
                   p->columns, add, i, at, p->size);
    release_buffers();
}

/* No columns, one tile, several tiles, and more than are prepared at once. */
START_TEST(every_kind_of_shape) {
    static const size_t shapes[][3] = {{2, 0, 9},  {1, 1, 70}, {4, 1, 99}, {3, 2, 37},
                                       {4, 10, 9}, {6, 35, 5}, {65, 49, 1}};
    const subject *s = subject_at(_i);
    for (size_t i = 0; i < 2 * COUNT(shapes); i++) {
        const size_t *shape = shapes[i / 2];
        const product p = random_product(s, shape[0], shape[1], shape[2]);
        check(&p, i % 2, 1);
    }
}
END_TEST

/* Adding is the one case in which a kernel cannot take its last bytes twice. */
START_TEST(adding_at_every_length) {
    const subject *s = subject_at(_i);
    const size_t step = gf2n_field_backend(s->field) == GF2N_BACKEND_AUTO ? 1 : 29;
    for (size_t count = 1; count * s->size <= 280; count += step) {
        for (size_t columns = 1; columns <= 2; columns++) {
            const product p = random_product(s, 1 + random_below(4), columns, count);
            check(&p, true, 1);
        }
    }
}
END_TEST

/* The longest takes several strips. */
START_TEST(outputs_may_be_inputs) {
    const subject *s = subject_at(_i);
    const size_t shapes[][4] = {{1, 1, 75, 1}, {5, 5, 21, 1}, {9, 2, 2500 / s->size, 43}};
    for (size_t i = 0; i < 2 * COUNT(shapes); i++) {
        const size_t *shape = shapes[i / 2];
        const product p = random_product(s, shape[0], shape[1], shape[2]);
        for (size_t j = 0; j < p.columns; j += 2)
            p.in[j] = p.out[p.rows - 1 - j];
        check(&p, i % 2, shape[3]);
    }
}
END_TEST

START_TEST(the_most_rows_in_place) {
    const subject *s = subject_at(_i);
    product p = random_product(s, 1025, 1, 2);
    p.in[0] = p.out[0];
    const uint8_t *before = copy_of(p.out[0], p.rows * p.size);
    EXPECT_STATUS(apply(&p, false), GF2N_ERR_LIMIT);
    EXPECT(memcmp(p.out[0], before, p.rows * p.size) == 0, "a refusal wrote");
    p.rows--;
    check(&p, false, 1);
}
END_TEST

START_TEST(bad_arguments) {
    const gf2n_field *f = gf2n_field_get(64);
    const uint8_t ones[16] = {1, 0, 0, 0, 0, 0, 0, 0, 1};
    uint8_t result[16] = {0};
    uint8_t *const out[] = {result, NULL};
    const uint8_t *const in[] = {ones, NULL};
    const gf2n_status statuses[] = {gf2n_matrix_apply(NULL, out, 1, ones, in, 1, 8, false),
                                    gf2n_matrix_apply(f, NULL, 1, ones, in, 1, 8, false),
                                    gf2n_matrix_apply(f, out, 1, NULL, in, 1, 8, false),
                                    gf2n_matrix_apply(f, out, 1, ones, NULL, 1, 8, false),
                                    gf2n_matrix_apply(f, out, 2, ones, in, 1, 8, false),
                                    gf2n_matrix_apply(f, out, 1, ones, in, 2, 8, false),
                                    gf2n_matrix_apply(f, out, SIZE_MAX, ones, in, 1, 8, false),
                                    gf2n_matrix_apply(f, out, 1, ones, in, SIZE_MAX, 8, false),
                                    gf2n_matrix_apply(f, out, 1, ones, in, 1, SIZE_MAX - 7, false)};
    for (size_t i = 0; i < COUNT(statuses); i++)
        EXPECT(statuses[i] == GF2N_ERR_ARGUMENT, "call %zu gave %d", i, (int)statuses[i]);
    EXPECT_STATUS(gf2n_matrix_apply(f, out, 1, ones, in, 1, 12, false), GF2N_ERR_SIZE);
    gf2n_field *odd = NULL;
    EXPECT_OK(gf2n_field_new(&odd, 63, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO));
    EXPECT_STATUS(gf2n_matrix_apply(odd, out, 1, ones, in, 1, 8, false), GF2N_ERR_UNSUPPORTED);
    gf2n_field_free(odd);
    EXPECT_OK(gf2n_matrix_apply(f, out + 1, 1, ones, in + 1, 1, 0, false));
    EXPECT_OK(gf2n_matrix_apply(f, NULL, 0, NULL, in, 1, 8, false));
    EXPECT(result[0] == 0, "one of them wrote");
}
END_TEST

void add_apply_tests(TCase *tcase) {
    ADD_FOR_EACH_CODING_SUBJECT(tcase, every_kind_of_shape);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, adding_at_every_length);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, outputs_may_be_inputs);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, the_most_rows_in_place);
    tcase_add_test(tcase, bad_arguments);
}
