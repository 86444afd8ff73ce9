#include "gf256/gf256.h"

static const struct {
    parameters p;
    const char *codeword;
} published[] = {
    /* The QR standard's symbol 1-M for "01234567". */
    {{0x11D, 10, 0, 1, 26}, "10200c566180ec11ec11ec11ec11ec11a524d4c1ed36c7872c55"},
    /* The Data Matrix standard's symbol for "123456". */
    {{0x12D, 5, 1, 1, 8}, "8ea4ba7219055866"},
    {{0x11D, 4, 0, 1, 14}, "00010203040506070809f09f84ea"},
};

START_TEST(known_codewords) {
    const code c = open_code(published[_i].p, GF2N_BACKEND_AUTO);
    uint8_t expected[FULL_LENGTH];
    const size_t length = from_hex(expected, published[_i].codeword);
    uint8_t *block = copy_of(expected, length);
    memset(block + length - c.p.parity, 0xAA, c.p.parity);
    EXPECT_OK(gf2n_rs_encode(c.rs, block, c.p.length));
    EXPECT(memcmp(block, expected, length) == 0, "%s: wrong parity", c.name);
    close_code(&c);
}
END_TEST

static void check_encoding(const code *c, uint8_t *block) {
    uint8_t before[FULL_LENGTH];
    random_bytes(before, c->p.length);
    EXPECT_OK(gf2n_rs_encode(c->rs, memcpy(block, before, c->p.length), c->p.length));
    EXPECT(memcmp(block, before, c->p.length - c->p.parity) == 0 && is_codeword(c, block),
           "%s: wrong at length %zu", c->name, c->p.length);
}

START_TEST(blocks_vanish_at_the_roots) {
    const code c = open_code(parameters_at(_i), GF2N_BACKEND_AUTO);
    check_encoding(&c, buffer_before_guard(c.p.length));
    check_encoding(&c, buffer_after_guard(c.p.length));
    close_code(&c);
}
END_TEST

START_TEST(one_code_serves_every_length) {
    code c = open_code((parameters){0x187, 6, 112, 11, 0}, GF2N_BACKEND_AUTO);
    uint8_t *end = buffer_before_guard(FULL_LENGTH) + FULL_LENGTH;
    random_seed(6);
    for (c.p.length = c.p.parity + 1; c.p.length <= FULL_LENGTH; c.p.length++) {
        uint8_t *block = end - c.p.length;
        uint8_t sent[FULL_LENGTH];
        check_encoding(&c, block);
        memcpy(sent, block, c.p.length);
        block[0] ^= 1; /* both ends of the search for roots */
        end[-1] ^= 2;
        EXPECT(decode(&c, block, &(erasures){0}) && memcmp(block, sent, c.p.length) == 0,
               "not mended at length %zu", c.p.length);
    }
    close_code(&c);
}
END_TEST

START_TEST(every_backend_gives_the_same_code) {
    const parameters p = parameters_at(_i);
    for (gf2n_backend backend = 0; gf2n_backend_name(backend) != NULL; backend++) {
        gf2n_field *f = open_field(p.modulus, backend);
        if (f == NULL)
            continue;
        gf2n_field_free(f);
        const code c = open_code(p, backend);
        uint8_t block[FULL_LENGTH];
        check_encoding(&c, block);
        const erasures erased = damage(&c, block, p.parity / 2 - 1, 2);
        EXPECT(decode(&c, block, &erased) && is_codeword(&c, block), "%s on %s", c.name,
               gf2n_backend_name(backend));
        close_code(&c);
    }
}
END_TEST

void add_rs_encode_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "rs-encode");
    tcase_add_loop_test(tcase, known_codewords, 0, (int)COUNT(published));
    tcase_add_loop_test(tcase, blocks_vanish_at_the_roots, 0, CODE_COUNT);
    tcase_add_test(tcase, one_code_serves_every_length);
    tcase_add_loop_test(tcase, every_backend_gives_the_same_code, 0, 3);
}
