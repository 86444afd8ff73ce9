/* A file's keys, and what is drawn from a key: streams and shuffles. */
#ifndef HAIL_KEYS_H
#define HAIL_KEYS_H

#include "protocol/record.h"

enum { NONCE_SIZE = 12 };

typedef struct keys {
    uint8_t id[ID_SIZE];
    uint8_t seal[KEY_SIZE], order[KEY_SIZE], parity[KEY_SIZE];
    uint8_t points[KEY_SIZE], pad[KEY_SIZE], header[KEY_SIZE];
} keys;

void keys_derive(keys *k, const record *r);

/* One of the streams of a key. */
typedef struct stream {
    const uint8_t *key;
    uint64_t position; /* a row or a segment */
    uint32_t lane;     /* a column or a purpose */
} stream;

void stream_nonce(stream s, uint8_t nonce[NONCE_SIZE]);

/* dst may be src. */
void stream_xor(stream s, uint8_t *dst, const uint8_t *src, size_t size);

/* The stream's first `count` words that are distinct and not zero. */
void stream_points(stream s, gf2n64_t *points, size_t count);

/* Fills `order` with 0 to size - 1, so that its first `count` entries are a uniform draw. */
void stream_shuffle(stream s, uint16_t *order, size_t size, size_t count);

#endif
