/* The protected AES of Kirillov's "The Use of Finite Field GF(256) in the Performance Primitives".
 *
 * The usual AES looks up its S-box by secret bytes, and the cache betrays which. But the S-box is
 * an inversion in GF(256) and then an affine map, and gf2n_inv inverts whole vectors with no table
 * in memory. MixColumns is multiplication by constants, which gf2n_scale does likewise.
 *
 * To make those arrays long, a batch of blocks is kept as 16 slices, each of which holds one byte
 * of every block. The slices go row by row through the 4 by 4 state. So ShiftRows only decides
 * where a slice is written, and a row of all the blocks is one array for MixColumns.
 */
#include "aes.h"

#include <string.h>

enum { BATCH = 256, SLICES = 16 };

typedef struct batch {
    _Alignas(64) uint8_t shifted[SLICES * BATCH]; /* the state between ShiftRows and MixColumns */
    uint8_t state[SLICES * BATCH + 1];            /* `invert` uses the last byte */
    const gf2n_field *field;
    size_t width; /* the number of blocks, and so the size of a slice */
} batch;

/* Byte i of a block or a round key is in row i % 4 and column i / 4. */
static size_t slice_at(const batch *b, size_t i) {
    return (i % 4 * 4 + i / 4) * b->width;
}

/* Where ShiftRows takes byte i from: row r turns left by r columns. */
static size_t shifted_from(size_t i) {
    return (i + 4 * (i % 4)) % SLICES;
}

/* gf2n_inv sends 0 to 0, as AES wants, but its status tells whether there was a 0, and the library
 * takes statuses to be public. A 0 in the spare byte after the array makes it always the same. */
static void invert(const gf2n_field *field, uint8_t *bytes, size_t count) {
    bytes[count] = 0;
    (void)gf2n_inv(field, bytes, bytes, count + 1);
}

static uint8_t rotate(uint8_t a, unsigned places) {
    return (uint8_t)(a << places | a >> (8 - places));
}

/* The sum of a's rotations by 0 to 4 places, plus a constant. */
static uint8_t affine(uint8_t a) {
    const uint8_t pair = a ^ rotate(a, 1);
    return pair ^ rotate(pair, 2) ^ rotate(a, 4) ^ 0x63;
}

static uint8_t undo_affine(uint8_t a) {
    return rotate(a, 1) ^ rotate(a, 3) ^ rotate(a, 6) ^ 0x05;
}

/* SubBytes and ShiftRows, from `state` to `shifted`. */
static void substitute_and_shift(batch *b) {
    const size_t width = b->width;
    invert(b->field, b->state, SLICES * width);
    for (size_t i = 0; i < SLICES; i++) {
        const uint8_t *restrict from = b->state + slice_at(b, shifted_from(i));
        uint8_t *restrict to = b->shifted + slice_at(b, i);
        for (size_t block = 0; block < width; block++)
            to[block] = affine(from[block]);
    }
}

static void undo_substitute_and_shift(batch *b) {
    const size_t width = b->width;
    for (size_t i = 0; i < SLICES; i++) {
        const uint8_t *restrict from = b->shifted + slice_at(b, i);
        uint8_t *restrict to = b->state + slice_at(b, shifted_from(i));
        for (size_t block = 0; block < width; block++)
            to[block] = undo_affine(from[block]);
    }
    invert(b->field, b->state, SLICES * width);
}

/* Row r of `to` is the sum over k of factors[k] times row (r + k) % 4 of `from`. */
static void mix_columns(const batch *b, uint8_t *to, const uint8_t *from,
                        const uint8_t factors[4]) {
    const size_t row = 4 * b->width;
    gf2n_scale(b->field, to, &factors[0], from, 4 * row);
    for (size_t k = 1; k < 4; k++) {
        const size_t unwrapped = (4 - k) * row;
        gf2n_scale_add(b->field, to, &factors[k], from + k * row, unwrapped);
        gf2n_scale_add(b->field, to + unwrapped, &factors[k], from, k * row);
    }
}

static void add_round_key(const batch *b, uint8_t *slices, const uint8_t *key) {
    const size_t width = b->width;
    for (size_t i = 0; i < SLICES; i++) {
        uint8_t *slice = slices + slice_at(b, i);
        const uint8_t byte = key[i];
        for (size_t block = 0; block < width; block++)
            slice[block] ^= byte;
    }
}

static void to_slices(const batch *b, uint8_t *slices, const uint8_t *blocks) {
    const size_t width = b->width;
    for (size_t i = 0; i < SLICES; i++) {
        uint8_t *slice = slices + slice_at(b, i);
        for (size_t block = 0; block < width; block++)
            slice[block] = blocks[block * AES128_BLOCK_SIZE + i];
    }
}

static void from_slices(const batch *b, uint8_t *blocks, const uint8_t *slices) {
    const size_t width = b->width;
    for (size_t i = 0; i < SLICES; i++) {
        const uint8_t *slice = slices + slice_at(b, i);
        for (size_t block = 0; block < width; block++)
            blocks[block * AES128_BLOCK_SIZE + i] = slice[block];
    }
}

void aes128_encrypt(const aes128 *aes, uint8_t *out, const uint8_t *in, size_t blocks) {
    static const uint8_t factors[4] = {2, 3, 1, 1};
    batch b = {.field = aes->field};
    for (size_t done = 0; done < blocks; done += BATCH) {
        b.width = blocks - done < BATCH ? blocks - done : BATCH;
        to_slices(&b, b.state, in + done * AES128_BLOCK_SIZE);
        for (size_t round = 0; round < AES128_ROUNDS; round++) {
            if (round > 0)
                mix_columns(&b, b.state, b.shifted, factors);
            add_round_key(&b, b.state, aes->round_keys[round]);
            substitute_and_shift(&b);
        }
        add_round_key(&b, b.shifted, aes->round_keys[AES128_ROUNDS]);
        from_slices(&b, out + done * AES128_BLOCK_SIZE, b.shifted);
    }
}

void aes128_decrypt(const aes128 *aes, uint8_t *out, const uint8_t *in, size_t blocks) {
    static const uint8_t inverse_factors[4] = {14, 11, 13, 9};
    batch b = {.field = aes->field};
    for (size_t done = 0; done < blocks; done += BATCH) {
        b.width = blocks - done < BATCH ? blocks - done : BATCH;
        to_slices(&b, b.shifted, in + done * AES128_BLOCK_SIZE);
        add_round_key(&b, b.shifted, aes->round_keys[AES128_ROUNDS]);
        for (size_t round = AES128_ROUNDS; round-- > 0;) {
            undo_substitute_and_shift(&b);
            add_round_key(&b, b.state, aes->round_keys[round]);
            if (round > 0)
                mix_columns(&b, b.shifted, b.state, inverse_factors);
        }
        from_slices(&b, out + done * AES128_BLOCK_SIZE, b.state);
    }
}

static void next_round_key(const gf2n_field *field, uint8_t *key, const uint8_t *previous,
                           uint8_t round_constant) {
    uint8_t word[4 + 1] = {previous[13], previous[14], previous[15], previous[12]};
    invert(field, word, 4);
    for (size_t i = 0; i < 4; i++)
        key[i] = previous[i] ^ affine(word[i]);
    key[0] ^= round_constant;
    for (size_t i = 4; i < AES128_BLOCK_SIZE; i++)
        key[i] = previous[i] ^ key[i - 4];
}

gf2n_status aes128_open(aes128 *aes, const uint8_t key[AES128_KEY_SIZE]) {
    const gf2n_status status =
        gf2n_field_new_modulus(&aes->field, "x^8+x^4+x^3+x+1", GF2N_BACKEND_AUTO);
    if (status != GF2N_OK)
        return status;
    const uint8_t x = 2;
    uint8_t round_constant = 1;
    memcpy(aes->round_keys[0], key, AES128_KEY_SIZE);
    for (size_t round = 0; round < AES128_ROUNDS; round++) {
        next_round_key(aes->field, aes->round_keys[round + 1], aes->round_keys[round],
                       round_constant);
        gf2n_mul(aes->field, &round_constant, &round_constant, &x, 1);
    }
    return GF2N_OK;
}

void aes128_close(aes128 *aes) {
    volatile uint8_t *keys = (volatile uint8_t *)aes->round_keys;
    for (size_t i = 0; i < sizeof aes->round_keys; i++)
        keys[i] = 0;
    gf2n_field_free(aes->field);
    aes->field = NULL;
}
