/* Reed-Solomon blocks against libfec: each library mends what the other encoded. */
#include <fec.h>

#include "gf256/blocks.h"

static void *open_peer(parameters p) {
    void *peer = init_rs_char(8, (int)p.modulus, (int)p.first_root, (int)p.step, (int)p.parity,
                              FULL_LENGTH - (int)p.length);
    EXPECT(peer != NULL, "libfec refuses the code");
    return peer;
}

static bool peer_decodes(void *peer, uint8_t *block, const erasures *erased) {
    int positions[FULL_LENGTH];
    for (size_t i = 0; i < erased->count; i++)
        positions[i] = erased->positions[i];
    return decode_rs_char(peer, block, positions, (int)erased->count) >= 0;
}

START_TEST(each_mends_the_others_blocks) {
    const code c = open_code(parameters_at(_i), GF2N_BACKEND_AUTO);
    const size_t length = c.p.length;
    void *peer = open_peer(c.p);
    for (size_t trial = 0; trial < 20; trial++) {
        uint8_t ours[FULL_LENGTH];
        uint8_t theirs[FULL_LENGTH];
        random_codeword(&c, ours);
        memset(theirs, 0, length);
        encode_rs_char(peer, memcpy(theirs, ours, length - c.p.parity),
                       theirs + length - c.p.parity);
        EXPECT(memcmp(ours, theirs, length) == 0, "%s: the parity differs", c.name);

        const size_t erasure_count = trial % 2 ? random_below(c.p.parity + 1) : 0;
        const size_t errors = (c.p.parity - erasure_count) / 2;
        erasures erased = damage(&c, theirs, errors, erasure_count);
        EXPECT(decode(&c, theirs, &erased) && memcmp(ours, theirs, length) == 0,
               "%s: we do not mend libfec's block", c.name);
        erased = damage(&c, ours, errors, erasure_count);
        EXPECT(peer_decodes(peer, ours, &erased) && memcmp(ours, theirs, length) == 0,
               "%s: libfec does not mend our block", c.name);
    }
    free_rs_char(peer);
    close_code(&c);
}
END_TEST

/* Past the radius libfec claims some successes that are none. We must have exactly the others. */
START_TEST(both_find_the_same_other_codewords) {
    const code c = open_code(parameters_at(_i), GF2N_BACKEND_AUTO);
    void *peer = open_peer(c.p);
    for (size_t trial = 0; trial < 2 + 400 / c.p.parity; trial++) {
        uint8_t received[FULL_LENGTH];
        uint8_t ours[FULL_LENGTH];
        uint8_t theirs[FULL_LENGTH];
        const size_t spare = random_below(c.p.parity < 6 ? c.p.parity + 1 : 7);
        random_codeword(&c, received);
        const erasures erased = damage(&c, received, spare / 2 + 1, c.p.parity - spare);
        const bool is_near = peer_decodes(peer, memcpy(theirs, received, c.p.length), &erased) &&
                             distance(&c, received, theirs, &erased) <= c.p.parity &&
                             is_codeword(&c, theirs);
        EXPECT(decode(&c, memcpy(ours, received, c.p.length), &erased) == is_near &&
                   (!is_near || memcmp(ours, theirs, c.p.length) == 0),
               "%s: trial %zu", c.name, trial);
    }
    free_rs_char(peer);
    close_code(&c);
}
END_TEST

START_TEST(the_ccsds_code_is_libfecs) {
    const code c = open_code(parameters_at(0), GF2N_BACKEND_AUTO);
    uint8_t block[FULL_LENGTH];
    uint8_t parity[32];
    random_codeword(&c, block);
    encode_rs_8(block, parity, 0);
    EXPECT(memcmp(block + 223, parity, sizeof parity) == 0, "the parity differs");
    close_code(&c);
}
END_TEST

START_TEST(the_dual_basis_is_libfecs) {
    gf2n_rs *rs = NULL;
    EXPECT_OK(gf2n_rs_new_ccsds(&rs, 32));
    for (int pad = 0; pad < 223; pad += 37) {
        const size_t length = FULL_LENGTH - (size_t)pad;
        uint8_t ours[FULL_LENGTH];
        uint8_t theirs[FULL_LENGTH];
        random_bytes(ours, length);
        encode_rs_ccsds(memcpy(theirs, ours, length), theirs + length - 32, pad);
        EXPECT_OK(gf2n_rs_encode(rs, ours, length));
        EXPECT(memcmp(ours, theirs, length) == 0, "the parity differs");
    }
    gf2n_rs_free(rs);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "libfec");
    tcase_add_loop_test(tcase, each_mends_the_others_blocks, 0, CODE_COUNT);
    tcase_add_loop_test(tcase, both_find_the_same_other_codewords, 0, CODE_COUNT);
    tcase_add_test(tcase, the_ccsds_code_is_libfecs);
    tcase_add_test(tcase, the_dual_basis_is_libfecs);
}
