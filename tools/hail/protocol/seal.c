#include "protocol/seal.h"

#include <sodium.h>

typedef struct binding {
    uint8_t nonce[NONCE_SIZE];
    uint8_t data[ID_SIZE + 8 + 4];
} binding;

static binding bind_row(const keys *k, uint64_t row, size_t length) {
    binding b;
    stream_nonce((stream){k->seal, row, 0}, b.nonce);
    memcpy(b.data, k->id, ID_SIZE);
    store_le(b.data + ID_SIZE, 8, row);
    store_le(b.data + ID_SIZE + 8, 4, length);
    return b;
}

void seal_row(const keys *k, const shape *s, uint64_t row, uint8_t *blocks, const uint8_t *plain,
              size_t length) {
    const size_t capacity = row_capacity(s);
    if (length < capacity) {
        memset(blocks, 0, capacity);
        plain = memcpy(blocks, plain, length);
    }
    const binding b = bind_row(k, row, length);
    crypto_aead_chacha20poly1305_ietf_encrypt(blocks, NULL, plain, capacity, b.data, sizeof b.data,
                                              NULL, b.nonce, k->seal);
}

bool open_row(const keys *k, const shape *s, uint64_t row, uint8_t *plain, const uint8_t *blocks,
              size_t length) {
    const size_t capacity = row_capacity(s);
    const binding b = bind_row(k, row, length);
    return crypto_aead_chacha20poly1305_ietf_decrypt_detached(plain, NULL, blocks, capacity,
                                                              blocks + capacity, b.data,
                                                              sizeof b.data, b.nonce, k->seal) == 0;
}

/* RFC 8439, section 2.8. The cipher text is a multiple of 16 bytes, and needs no padding. */
void tag_row(const keys *k, const shape *s, uint64_t row, const uint8_t *blocks, size_t length,
             uint8_t key[MAC_KEY_SIZE], uint8_t tag[TAG_SIZE]) {
    const binding b = bind_row(k, row, length);
    uint8_t padded[32] = {0};
    uint8_t lengths[16];
    memcpy(padded, b.data, sizeof b.data);
    store_le(lengths, 8, sizeof b.data);
    store_le(lengths + 8, 8, row_capacity(s));
    crypto_stream_chacha20_ietf(key, MAC_KEY_SIZE, b.nonce, k->seal);
    crypto_onetimeauth_poly1305_state state;
    crypto_onetimeauth_poly1305_init(&state, key);
    crypto_onetimeauth_poly1305_update(&state, padded, sizeof padded);
    crypto_onetimeauth_poly1305_update(&state, blocks, row_capacity(s));
    crypto_onetimeauth_poly1305_update(&state, lengths, sizeof lengths);
    crypto_onetimeauth_poly1305_final(&state, tag);
    sodium_memzero(&state, sizeof state);
}

/* The length is in the associated data, so each must be tried. The padding is zeros, so the trials
 * start after the last byte that is not. */
bool measure_last_row(const keys *k, const shape *s, uint64_t row, const uint8_t *blocks,
                      size_t *length) {
    enum { FIRST_CIPHER_BLOCK = 1 }; /* RFC 8439 spends block 0 on the MAC's key */
    const size_t capacity = row_capacity(s);
    uint8_t *plain = allocate(capacity);
    crypto_stream_chacha20_ietf_xor_ic(plain, blocks, capacity, bind_row(k, row, 0).nonce,
                                       FIRST_CIPHER_BLOCK, k->seal);
    *length = capacity;
    while (*length > 0 && plain[*length - 1] == 0)
        --*length;
    wipe_and_free(plain, capacity);
    while (*length < capacity && !open_row(k, s, row, NULL, blocks, *length))
        ++*length;
    return *length < capacity;
}
