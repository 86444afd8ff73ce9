/* The AEAD, which has the last word on integrity. Each data row is one message, padding included,
 * so a row can be judged alone and no byte of it goes unauthenticated. */
#ifndef HAIL_SEAL_H
#define HAIL_SEAL_H

#include "protocol/keys.h"

/* Turns `length` bytes of the file into a row's data blocks. */
void seal_row(const keys *k, const shape *s, uint64_t row, uint8_t *blocks, const uint8_t *plain,
              size_t length);

/* Whether the data blocks are authentic. `plain` has room for a full row, or is NULL. */
bool open_row(const keys *k, const shape *s, uint64_t row, uint8_t *plain, const uint8_t *blocks,
              size_t length);

enum { MAC_KEY_SIZE = 32 };

/* The tag that the blocks' cipher text would need to be authentic, and the row's Poly1305 key.
 * Either would let a provider forge the row. */
void tag_row(const keys *k, const shape *s, uint64_t row, const uint8_t *blocks, size_t length,
             uint8_t key[MAC_KEY_SIZE], uint8_t tag[TAG_SIZE]);

/* Whether the blocks are the row that ends the file. If so, *length is that of its piece. */
bool measure_last_row(const keys *k, const shape *s, uint64_t row, const uint8_t *blocks,
                      size_t *length);

#endif
