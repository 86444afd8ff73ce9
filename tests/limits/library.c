/* Under the caps, a refusal that came only after the work would be MEMORY, or would be killed. */
#include <limits.h>

#include "support/test.h"

enum { KIB = 1024, MIB = KIB * KIB, MOST_ENTRIES = 1 << 24 };

static gf2n_field *open_field(unsigned degree) {
    gf2n_field *f = NULL;
    EXPECT_OK(gf2n_field_new(&f, degree, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO));
    return f;
}

/* `size` bytes before a guard page: the start, and then the filler. There is no NUL. */
static char *filled_text(const char *start, char filler, size_t size) {
    char *text = memset(buffer_before_guard(size), filler, size);
    for (size_t i = 0; start[i] != '\0'; i++)
        text[i] = start[i];
    return text;
}

static const char *text_of_length(const char *start, char filler, size_t length) {
    char *text = filled_text(start, filler, length + 1);
    text[length] = '\0';
    return text;
}

static gf2n_status try_modulus(const char *text) {
    gf2n_field *f = NULL;
    const gf2n_status status = gf2n_field_new_modulus(&f, text, GF2N_BACKEND_AUTO);
    gf2n_field_free(f);
    return status;
}

START_TEST(the_cap_on_memory_is_in_force) {
    gf2n_field *f = open_field(128);
    gf2n_erasure *code = NULL;
    EXPECT_STATUS(gf2n_erasure_new(&code, f, 1 << 20, 16, GF2N_MATRIX_CAUCHY), GF2N_ERR_MEMORY);
    gf2n_field_free(f);
}
END_TEST

START_TEST(a_degree_above_4096) {
    static const unsigned degrees[] = {4097, 4098, 1U << 16 | 8, INT_MAX, UINT_MAX};
    gf2n_field *f = NULL;
    for (size_t i = 0; i < COUNT(degrees); i++) {
        EXPECT(gf2n_field_get(degrees[i]) == NULL, "degree %u is built in", degrees[i]);
        for (gf2n_basis basis = 0; basis <= GF2N_BASIS_NORMAL; basis++)
            for (gf2n_backend backend = 0; gf2n_backend_name(backend) != NULL; backend++)
                EXPECT_STATUS(gf2n_field_new(&f, degrees[i], basis, backend), GF2N_ERR_LIMIT);
    }
    EXPECT_STATUS(try_modulus("x^4097+x+1"), GF2N_ERR_LIMIT);
    EXPECT_STATUS(try_modulus("4294967304,4,3,1,0"), GF2N_ERR_LIMIT);
    EXPECT_STATUS(try_modulus(text_of_length("x^", '9', 64 * KIB)), GF2N_ERR_LIMIT);
    EXPECT_STATUS(try_modulus(text_of_length("0x1", '0', 3 + 1024)), GF2N_ERR_REDUCIBLE);
    EXPECT_STATUS(try_modulus(text_of_length("0x2", '0', 3 + 1024)), GF2N_ERR_LIMIT);
    EXPECT_STATUS(try_modulus(text_of_length("0x", 'f', 64 * KIB)), GF2N_ERR_LIMIT);
}
END_TEST

START_TEST(a_modulus_over_64_kib_is_not_read_to_its_end) {
    EXPECT_OK(try_modulus(text_of_length("0x11B", ' ', 64 * KIB)));
    EXPECT_STATUS(try_modulus(filled_text("0x11B", ' ', 64 * KIB + 1)), GF2N_ERR_LIMIT);
}
END_TEST

START_TEST(an_element_of_2_to_the_n_or_more) {
    gf2n_field *f = open_field(4096);
    element value;
    EXPECT_OK(gf2n_parse(f, value, text_of_length("", 'f', 1024)));
    EXPECT_STATUS(gf2n_parse(f, value, text_of_length("1", '0', 1025)), GF2N_ERR_LIMIT);
    EXPECT_STATUS(gf2n_parse(f, value, text_of_length("1", '0', 16 * MIB)), GF2N_ERR_LIMIT);
    gf2n_field_free(f);
}
END_TEST

START_TEST(an_isomorphism_above_degree_1024) {
    gf2n_field *f = open_field(_i == 0 ? 1025 : 4096);
    gf2n_iso *iso = NULL;
    EXPECT_STATUS(gf2n_iso_new(&iso, f, f), GF2N_ERR_LIMIT);
    gf2n_field_free(f);
}
END_TEST

START_TEST(an_erasure_code_that_is_too_large) {
    static const struct {
        unsigned degree;
        gf2n_status status;
        size_t k, m;
    } codes[] = {{8, GF2N_ERR_LIMIT, 255, 2},
                 {8, GF2N_ERR_LIMIT, 257, 0},
                 {8, GF2N_ERR_LIMIT, 2, SIZE_MAX},
                 {16, GF2N_ERR_LIMIT, 65536, 1},
                 {24, GF2N_ERR_LIMIT, MOST_ENTRIES, 1},
                 {128, GF2N_ERR_LIMIT, MOST_ENTRIES + 1, 0},
                 {128, GF2N_ERR_LIMIT, 1, MOST_ENTRIES + 1},
                 {128, GF2N_ERR_LIMIT, 2, SIZE_MAX / 2 + 1},
                 {128, GF2N_ERR_LIMIT, SIZE_MAX, SIZE_MAX},
                 {136, GF2N_ERR_UNSUPPORTED, 4096, 4096},
                 {4096, GF2N_ERR_UNSUPPORTED, 4096, 4096}};
    const uint8_t *unreadable = buffer_before_guard(0);
    for (size_t i = 0; i < COUNT(codes); i++) {
        gf2n_field *f = open_field(codes[i].degree);
        gf2n_erasure *code = NULL;
        EXPECT_STATUS(gf2n_erasure_new(&code, f, codes[i].k, codes[i].m, GF2N_MATRIX_CAUCHY),
                      codes[i].status);
        EXPECT_STATUS(gf2n_erasure_new_matrix(&code, f, codes[i].k, codes[i].m, unreadable),
                      codes[i].status);
        gf2n_field_free(f);
    }
}
END_TEST

START_TEST(a_callers_matrix_that_is_too_large) {
    static const size_t shapes[][2] = {{24929, 673} /* 2^24 + 1 entries */,
                                       {MOST_ENTRIES, MOST_ENTRIES}};
    gf2n_field *f = open_field(128);
    gf2n_erasure *code = NULL;
    EXPECT_STATUS(
        gf2n_erasure_new_matrix(&code, f, shapes[_i][0], shapes[_i][1], buffer_before_guard(0)),
        GF2N_ERR_LIMIT);
    EXPECT_OK(gf2n_erasure_new(&code, f, shapes[_i][0], shapes[_i][1], GF2N_MATRIX_CAUCHY));
    gf2n_erasure_free(code);
    gf2n_field_free(f);
}
END_TEST

START_TEST(a_reed_solomon_block_or_parameter_that_is_too_large) {
    const unsigned excess = (unsigned[]){1, 256, UINT_MAX - 255}[_i];
    const size_t length = (size_t[]){256, 256 + 255, SIZE_MAX}[_i];
    gf2n_field *f = open_field(8);
    gf2n_rs *rs = NULL;
    EXPECT_STATUS(gf2n_rs_new(&rs, f, 254 + excess, 0, 1), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_rs_new(&rs, f, 32, 255 + excess, 1), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_rs_new(&rs, f, 32, 0, 255 + excess), GF2N_ERR_ARGUMENT);
    EXPECT_OK(gf2n_rs_new(&rs, f, 254, 255, 254));
    uint8_t *unreadable = buffer_before_guard(0);
    EXPECT_STATUS(gf2n_rs_encode(rs, unreadable, length), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_rs_decode(rs, unreadable, length, NULL, 0, NULL, NULL), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_rs_decode(rs, buffer_before_guard(255), 255, unreadable, length, NULL, NULL),
                  GF2N_ERR_ARGUMENT);
    gf2n_rs_free(rs);
    gf2n_field_free(f);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tests = add_case(suite, "limits");
    tcase_add_test(tests, the_cap_on_memory_is_in_force);
    tcase_add_test(tests, a_degree_above_4096);
    tcase_add_test(tests, a_modulus_over_64_kib_is_not_read_to_its_end);
    tcase_add_test(tests, an_element_of_2_to_the_n_or_more);
    tcase_add_loop_test(tests, an_isomorphism_above_degree_1024, 0, 2);
    tcase_add_test(tests, an_erasure_code_that_is_too_large);
    tcase_add_loop_test(tests, a_callers_matrix_that_is_too_large, 0, 2);
    tcase_add_loop_test(tests, a_reed_solomon_block_or_parameter_that_is_too_large, 0, 3);
}
