/* The named matrices. Stored parity depends on them, so none may ever change. */
#include "erasure/erasure.h"

/* For 4+2, as the libraries that they are named after give them. */
static const struct {
    unsigned degree;
    gf2n_matrix matrix;
    uint32_t entries[8];
} known[] = {
    {8, GF2N_MATRIX_CAUCHY, {0x47, 0xa7, 0x7a, 0xba, 0xa7, 0x47, 0xba, 0x7a}},
    {8, GF2N_MATRIX_BACKBLAZE, {0x1b, 0x1c, 0x12, 0x14, 0x1c, 0x1b, 0x14, 0x12}},
    {8, GF2N_MATRIX_ZFEC, {0x77, 0x40, 0x38, 0x0e, 0xc7, 0xa7, 0x0d, 0x6c}},
    {8, GF2N_MATRIX_ISAL_RS, {1, 1, 1, 1, 1, 2, 4, 8}},
    {8, GF2N_MATRIX_JERASURE, {1, 1, 1, 1, 1, 0x46, 0x8f, 0xc8}},
    {16, GF2N_MATRIX_JERASURE, {1, 1, 1, 1, 1, 0xcc06, 0x8804, 0x4403}},
    {32, GF2N_MATRIX_JERASURE, {1, 1, 1, 1, 1, 0xc0300003, 0x80200002, 0x40100000}},
    {16, GF2N_MATRIX_LIBERASURECODE, {1, 1, 1, 1, 0x5003, 0xcc06, 0x6b6f, 0x7802}},
};

START_TEST(known_rows) {
    const size_t size = known[_i].degree / 8;
    gf2n_erasure *code = named_code(gf2n_field_get(known[_i].degree), 4, 2, known[_i].matrix);
    const uint8_t *rows = rows_of(code, size);
    for (size_t i = 0; i < 8 * size; i++)
        EXPECT(rows[i] == (uint8_t)(known[_i].entries[i / size] >> i % size * 8), "byte %zu", i);
    gf2n_erasure_free(code);
}
END_TEST

START_TEST(cauchy_is_its_definition) {
    const subject *s = subject_at(_i);
    const size_t k = s->size == 1 ? 251 : 300;
    gf2n_erasure *code = named_code(s->field, k, 3, GF2N_MATRIX_CAUCHY);
    const uint8_t *rows = rows_of(code, s->size);
    for (size_t i = 0; i < 3 * k; i++) {
        element sum;
        reference_from_integer(&s->ref, sum, (k + i / k) ^ i % k);
        EXPECT(reference_is_inverse(&s->ref, rows + i * s->size, sum), "%s: entry %zu", s->name, i);
    }
    gf2n_erasure_free(code);
}
END_TEST

/* These two are defined by their codewords: the values of the polynomials of degree below k. So
 * with the powers of each data shard's point as its bytes, parity must follow the same rule. */
START_TEST(vandermonde_codes_evaluate_polynomials) {
    static const size_t shapes[][2] = {{1, 1}, {1, 255}, {2, 3}, {17, 3}, {128, 128}, {255, 1}};
    const gf2n_field *f = gf2n_field_get(8);
    reference ref;
    reference_open(&ref, gf2n_field_modulus(f));
    for (size_t i = 0; i < COUNT(shapes); i++) {
        const stripe t = encoded_stripe(named_code(f, shapes[i][0], shapes[i][1], (gf2n_matrix)_i),
                                        shapes[i][0]);
        uint8_t point = 0;
        for (size_t shard = 0; shard < t.count; shard++) {
            uint8_t *powers = t.originals[shard];
            powers[0] = 1;
            for (size_t e = 1; e < t.k; e++)
                reference_mul(&ref, &powers[e], &powers[e - 1], &point);
            if (_i == GF2N_MATRIX_BACKBLAZE || point == 0)
                point++;
            else
                reference_mul(&ref, &point, &point, (const uint8_t[]){2});
        }
        restore(&t);
        EXPECT_OK(gf2n_erasure_verify(t.code, t.shards, t.size));
        gf2n_erasure_free(t.code);
        release_buffers();
    }
}
END_TEST

START_TEST(each_matrix_keeps_to_its_fields) {
    const subject *s = subject_at(_i);
    const unsigned n = s->ref.degree;
    for (gf2n_matrix matrix = 0; matrix < MATRIX_COUNT; matrix++) {
        const bool native = matrix == GF2N_MATRIX_JERASURE
                                ? n == 8 || n == 16 || n == 32
                                : n == (matrix == GF2N_MATRIX_LIBERASURECODE ? 16 : 8);
        const bool suits =
            matrix == GF2N_MATRIX_CAUCHY ? has_erasure_codes(s) : native && is_default_field(s);
        gf2n_erasure *code = NULL;
        EXPECT_STATUS(gf2n_erasure_new(&code, s->field, 2, 1, matrix),
                      suits ? GF2N_OK : GF2N_ERR_UNSUPPORTED);
        gf2n_erasure_free(code);
    }
}
END_TEST

void add_matrix_tests(TCase *tcase) {
    for (int i = 0; i < (int)COUNT(known); i++)
        if (gf2n_field_get(known[i].degree) != NULL)
            tcase_add_loop_test(tcase, known_rows, i, i + 1);
    if (gf2n_field_get(8) != NULL)
        tcase_add_loop_test(tcase, vandermonde_codes_evaluate_polynomials, GF2N_MATRIX_BACKBLAZE,
                            GF2N_MATRIX_ZFEC + 1);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, cauchy_is_its_definition);
    ADD_FOR_EACH_SUBJECT(tcase, each_matrix_keeps_to_its_fields);
}
