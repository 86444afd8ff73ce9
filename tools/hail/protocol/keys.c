#include "protocol/keys.h"

#include <sodium.h>

static void derive(uint8_t key[KEY_SIZE], const record *r, const char *label) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, r->key, KEY_SIZE, KEY_SIZE);
    crypto_generichash_update(&state, (const uint8_t *)label, strlen(label));
    crypto_generichash_update(&state, r->id, ID_SIZE);
    crypto_generichash_final(&state, key, KEY_SIZE);
    sodium_memzero(&state, sizeof state);
}

void keys_derive(keys *k, const record *r) {
    memcpy(k->id, r->id, ID_SIZE);
    derive(k->seal, r, "gf2n-hail 1 seal");
    derive(k->order, r, "gf2n-hail 1 order");
    derive(k->parity, r, "gf2n-hail 1 parity");
    derive(k->points, r, "gf2n-hail 1 points");
    derive(k->pad, r, "gf2n-hail 1 pad");
    derive(k->header, r, "gf2n-hail 1 header");
}

void stream_nonce(stream s, uint8_t nonce[NONCE_SIZE]) {
    store_le(nonce, 8, s.position);
    store_le(nonce + 8, 4, s.lane);
}

void stream_xor(stream s, uint8_t *dst, const uint8_t *src, size_t size) {
    uint8_t nonce[NONCE_SIZE];
    stream_nonce(s, nonce);
    crypto_stream_chacha20_ietf_xor(dst, src, size, nonce, s.key);
}

typedef struct words {
    stream stream;
    size_t taken;
    uint8_t block[64];
} words;

static uint64_t next_word(words *w) {
    const size_t per_block = sizeof w->block / 8;
    if (w->taken % per_block == 0) {
        uint8_t nonce[NONCE_SIZE];
        stream_nonce(w->stream, nonce);
        memset(w->block, 0, sizeof w->block);
        crypto_stream_chacha20_ietf_xor_ic(w->block, w->block, sizeof w->block, nonce,
                                           (uint32_t)(w->taken / per_block), w->stream.key);
    }
    return load_le(w->block + w->taken++ % per_block * 8, 8);
}

void stream_points(stream s, gf2n64_t *points, size_t count) {
    words w = {.stream = s};
    for (size_t found = 0; found < count;) {
        points[found] = next_word(&w);
        bool usable = points[found] != 0;
        for (size_t i = 0; i < found; i++)
            usable &= points[i] != points[found];
        found += usable;
    }
    sodium_memzero(&w, sizeof w);
}

void stream_shuffle(stream s, uint16_t *order, size_t size, size_t count) {
    words w = {.stream = s};
    for (size_t i = 0; i < size; i++)
        order[i] = (uint16_t)i;
    for (size_t i = 0; i < count && i < size; i++) {
        const size_t other = i + (size_t)(next_word(&w) % (size - i)); /* biased by under 2^-50 */
        const uint16_t drawn = order[other];
        order[other] = order[i];
        order[i] = drawn;
    }
    sodium_memzero(&w, sizeof w);
}
