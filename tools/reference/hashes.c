#include "reference/hashes.h"

#include <string.h>

#include "reference/reference.h"

/* Pads a block with zeros. GCM numbers the bits of each byte from the other end. */
static void to_element(gf2n_hash_kind kind, uint8_t *e, const uint8_t *block, size_t size) {
    memset(e, 0, 16);
    for (size_t i = 0; i < 8 * size && i < 128; i++)
        e[i / 8] |=
            (uint8_t)((block[i / 8] >> (kind == GF2N_HASH_GHASH ? 7 - i % 8 : i % 8) & 1) << i % 8);
}

void reference_hash(gf2n_hash_kind kind, uint8_t *acc, const uint8_t *key, const uint8_t *data,
                    size_t size) {
    /* RFC 8452 gives x^-128 as x^127 + x^124 + x^121 + x^114 + 1. */
    static const uint8_t x_to_minus_128[16] = {1, [14] = 0x04, 0x92};
    reference ref;
    reference_open(&ref,
                   kind == GF2N_HASH_GHASH ? "x^128+x^7+x^2+x+1" : "x^128+x^127+x^126+x^121+1");
    element factor;
    element value;
    to_element(kind, factor, key, 16);
    to_element(kind, value, acc, 16);
    if (kind == GF2N_HASH_POLYVAL)
        reference_mul(&ref, factor, factor, x_to_minus_128);
    for (size_t at = 0; at < size; at += 16) {
        element block;
        to_element(kind, block, data + at, size - at);
        reference_horner(&ref, value, factor, block, 1);
    }
    to_element(kind, acc, value, 16);
}
