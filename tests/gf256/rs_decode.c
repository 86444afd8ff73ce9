#include "gf256/gf256.h"

static void check_mended(const code *c, uint8_t *block, size_t errors, size_t erasure_count) {
    uint8_t sent[FULL_LENGTH];
    random_codeword(c, sent);
    const erasures erased = damage(c, memcpy(block, sent, c->p.length), errors, erasure_count);
    EXPECT(decode(c, block, &erased) && memcmp(block, sent, c->p.length) == 0,
           "%s: %zu errors and %zu erasures in %zu bytes", c->name, errors, erasure_count,
           c->p.length);
}

START_TEST(damage_within_the_radius_is_mended) {
    const code c = open_code(parameters_at(_i), GF2N_BACKEND_AUTO);
    const size_t parity = c.p.parity;
    uint8_t *const blocks[] = {buffer_before_guard(c.p.length), buffer_after_guard(c.p.length)};
    check_mended(&c, blocks[0], 0, 0);
    check_mended(&c, blocks[0], 0, parity);
    check_mended(&c, blocks[0], parity / 2, 0);
    for (size_t trial = 0; trial < 4 + 200 / parity; trial++) {
        const size_t erasure_count = random_below(parity + 1);
        const size_t most = (parity - erasure_count) / 2;
        check_mended(&c, blocks[0], most, erasure_count);
        check_mended(&c, blocks[1], random_below(most + 1), erasure_count);
    }
    close_code(&c);
}
END_TEST

/* Small values and neighbouring positions make discrepancies of 0 on the way far more often than
 * random damage does. */
START_TEST(every_pattern_of_three_small_errors) {
    const code c = open_code((parameters){0x11D, 6, 0, 1, 8}, GF2N_BACKEND_AUTO);
    for (unsigned pattern = 0; pattern < 1 << 16; pattern++) {
        uint8_t block[8];
        size_t errors = 0;
        for (size_t at = 0; at < 8; at++) {
            block[at] = pattern >> 2 * at & 3;
            errors += block[at] != 0;
        }
        EXPECT(errors > 3 ||
                   (decode(&c, block, &(erasures){0}) && memcmp(block, (uint8_t[8]){0}, 8) == 0),
               "the pattern %04x was not mended", pattern);
    }
    close_code(&c);
}
END_TEST

/* Success past the radius is allowed only if another codeword is that near. */
START_TEST(success_is_never_false) {
    const code c = open_code(parameters_at(_i), GF2N_BACKEND_AUTO);
    const size_t parity = c.p.parity;
    uint8_t *block = buffer_before_guard(c.p.length);
    for (size_t trial = 0; trial < 4 + 200 / parity; trial++) {
        const size_t erasure_count = trial % 2 ? random_below(parity + 1) : 0;
        const size_t errors = trial % 4 < 2 ? (parity - erasure_count) / 2 + 1 : c.p.length;
        random_codeword(&c, block);
        const erasures erased = damage(&c, block, errors, erasure_count);
        EXPECT(!decode(&c, block, &erased) || is_codeword(&c, block), "%s: not a codeword", c.name);
    }
    close_code(&c);
}
END_TEST

/* With a message of one byte there are only 256 codewords, so a search can tell the right outcome.
 * Blocks spliced from two of them lie near the edge of both. */
START_TEST(the_outcome_is_that_of_a_search) {
    enum { LONGEST = 10 };
    parameters p = parameters_at(CODE_COUNT - 1 - _i);
    p.parity = (unsigned)_i;
    p.length = p.parity + 1;
    const code c = open_code(p, GF2N_BACKEND_AUTO);
    uint8_t codewords[256][LONGEST];
    for (size_t m = 0; m < 256; m++) {
        codewords[m][0] = (uint8_t)m;
        EXPECT_OK(gf2n_rs_encode(c.rs, codewords[m], p.length));
        EXPECT(is_codeword(&c, codewords[m]), "%s: message %zu", c.name, m);
    }

    size_t outcomes[2] = {0, 0};
    for (size_t trial = 0; trial < 400; trial++) {
        uint8_t block[LONGEST];
        memcpy(block, codewords[random_below(256)], p.length);
        memcpy(block, codewords[random_below(256)], random_below(p.length));
        const erasures erased = damage(&c, block, random_below(3), random_below(p.length + 1));
        const uint8_t *near = NULL;
        for (size_t m = 0; m < 256; m++)
            near = distance(&c, block, codewords[m], &erased) <= p.parity ? codewords[m] : near;
        const bool mended = decode(&c, block, &erased);
        EXPECT(mended ? near != NULL && memcmp(block, near, p.length) == 0 : near == NULL,
               "%s: trial %zu", c.name, trial);
        outcomes[mended]++;
    }
    EXPECT(outcomes[0] > 20 && outcomes[1] > 20, "%s: the trials were one-sided", c.name);
    close_code(&c);
}
END_TEST

/* The tail of a full codeword is one error away from it, but in the part that is cut off. */
START_TEST(an_error_before_a_shortened_block_is_refused) {
    code c = open_code((parameters){0x11D, 16, 0, 1, FULL_LENGTH}, GF2N_BACKEND_AUTO);
    random_seed(16);
    for (size_t cut = 1; cut < FULL_LENGTH - 16; cut++) {
        uint8_t full[FULL_LENGTH] = {0};
        random_bytes(full + cut, FULL_LENGTH - cut);
        full[cut - 1] = 0x5A;
        EXPECT_OK(gf2n_rs_encode(c.rs, full, FULL_LENGTH));
        c.p.length = FULL_LENGTH - cut;
        EXPECT(!decode(&c, full + cut, &(erasures){0}) && full[cut - 1] == 0x5A, "cut %zu", cut);
    }
    close_code(&c);
}
END_TEST

/* One parity byte mends no error, so only a codeword is accepted. */
START_TEST(garbage_with_one_parity_byte) {
    for (unsigned first_root = 0; first_root < 256; first_root += 5) {
        const code c = open_code((parameters){0x187, 1, first_root, 1, 3}, GF2N_BACKEND_AUTO);
        for (uint8_t last = 1; last <= 3; last++) {
            uint8_t *block = copy_of((uint8_t[]){1, 2, last}, 3);
            const bool is_clean = is_codeword(&c, block);
            EXPECT(decode(&c, block, &(erasures){0}) == is_clean, "%s: 01 02 %02x", c.name, last);
        }
        close_code(&c);
    }
}
END_TEST

START_TEST(position_0_is_reported) {
    const code c = open_code((parameters){0x11D, 4, 0, 1, 14}, GF2N_BACKEND_AUTO);
    uint8_t block[14];
    uint8_t changed[4] = {9, 9, 9, 9};
    size_t count = 0;
    from_hex(block, "77010203040506070809f09f84ea");
    EXPECT_OK(gf2n_rs_decode(c.rs, block, 14, (uint8_t[]){0}, 1, changed, &count));
    EXPECT(block[0] == 0 && count == 1 && changed[0] == 0, "%zu changed", count);
    close_code(&c);
}
END_TEST

START_TEST(the_reports_are_optional_and_may_replace_the_erasures) {
    const code c = open_code((parameters){0x11D, 4, 0, 1, 14}, GF2N_BACKEND_AUTO);
    for (unsigned wanted = 0; wanted < 4; wanted++) {
        uint8_t *block = buffer_before_guard(14); /* all zeros is a codeword */
        uint8_t *list = copy_of((uint8_t[]){13, 7, 2, 5}, 4);
        size_t count = 0;
        block[13] = block[2] = block[5] = 0xEE;
        EXPECT_OK(gf2n_rs_decode(c.rs, block, 14, list, 4, wanted & 1 ? list : NULL,
                                 wanted & 2 ? &count : NULL));
        EXPECT(memcmp(block, (uint8_t[14]){0}, 14) == 0, "not mended");
        EXPECT(!(wanted & 1) || memcmp(list, (uint8_t[]){2, 5, 13}, 3) == 0, "wrong positions");
        EXPECT(!(wanted & 2) || count == 3, "%zu changed", count);
    }
    close_code(&c);
}
END_TEST

void add_rs_decode_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "rs-decode");
    tcase_add_loop_test(tcase, damage_within_the_radius_is_mended, 0, CODE_COUNT);
    tcase_add_test(tcase, every_pattern_of_three_small_errors);
    tcase_add_loop_test(tcase, success_is_never_false, 0, CODE_COUNT);
    tcase_add_loop_test(tcase, the_outcome_is_that_of_a_search, 1, 10);
    tcase_add_test(tcase, an_error_before_a_shortened_block_is_refused);
    tcase_add_test(tcase, garbage_with_one_parity_byte);
    tcase_add_test(tcase, position_0_is_reported);
    tcase_add_test(tcase, the_reports_are_optional_and_may_replace_the_erasures);
}
