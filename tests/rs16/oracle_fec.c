/* Against libfec's functions on integers. */
#include <fec.h>

#include "rs16/blocks.h"

static void *open_peer(const code *c) {
    const int degree = (int)gf2n_field_degree(c->field);
    void *peer = init_rs_int(degree, (int)c->modulus, (int)c->first_root, (int)c->step,
                             (int)c->parity, (1 << degree) - 1 - (int)c->length);
    EXPECT(peer != NULL, "%s: libfec refuses the code", c->name);
    return peer;
}

/* Encodes in place, or with erasures decodes. Returns whether libfec reports success. */
static bool run_peer(const code *c, void *peer, uint16_t *block, const erasures *erased) {
    unsigned *symbols = (void *)buffer_before_guard(c->length * sizeof *symbols);
    int *positions = (void *)buffer_before_guard(c->parity * sizeof *positions);
    int result = 0;
    for (size_t i = 0; i < c->length; i++)
        symbols[i] = block[i];
    for (size_t i = 0; erased != NULL && i < erased->count; i++)
        positions[i] = erased->positions[i];
    if (erased == NULL)
        encode_rs_int(peer, symbols, symbols + c->length - c->parity);
    else
        result = decode_rs_int(peer, symbols, positions, (int)erased->count);
    for (size_t i = 0; i < c->length; i++)
        block[i] = (uint16_t)symbols[i];
    return result >= 0;
}

/* Past the radius libfec claims some successes that are none. We must have exactly the others. */
START_TEST(both_make_and_find_the_same_codewords) {
    const code c = open_code(_i);
    const size_t size = c.length * sizeof(uint16_t);
    /* Its products of exponents must fit an int, or it crashes. */
    const uint64_t greatest = (uint64_t)(c.first_root + c.parity) * c.step;
    const bool can_encode = greatest < INT32_MAX;
    const bool can_decode = greatest << gf2n_field_degree(c.field) < INT32_MAX;
    void *peer = can_encode ? open_peer(&c) : NULL;
    for (size_t trial = 0; can_encode && trial < (c.length < 300 ? 12 : 2); trial++) {
        uint16_t *received = random_codeword(&c);
        uint16_t *theirs = copy_block(&c, received);
        theirs[c.length - 1] ^= 1;
        run_peer(&c, peer, theirs, NULL);
        EXPECT(memcmp(received, theirs, size) == 0, "%s: the parity differs", c.name);
        if (!can_decode)
            break;

        const size_t spare = random_below(trial % 2 && c.parity > 4 ? 5 : c.parity + 1);
        const erasures erased = damage(&c, received, spare / 2 + trial % 2, c.parity - spare);
        uint16_t *ours = copy_block(&c, received);
        const bool is_near = run_peer(&c, peer, memcpy(theirs, received, size), &erased) &&
                             distance(&c, received, theirs, erased) <= c.parity &&
                             is_codeword(&c, theirs);
        EXPECT(decode(&c, ours, erased) == is_near && (!is_near || memcmp(ours, theirs, size) == 0),
               "%s: trial %zu", c.name, trial);
    }
    if (can_encode)
        free_rs_int(peer);
    close_code(&c);
}
END_TEST

void add_tests(Suite *suite) {
    tcase_add_loop_test(add_case(suite, "libfec"), both_make_and_find_the_same_codewords, 0,
                        CODE_COUNT);
}
