/* Seeded test data: the same on every run and every host. */
#ifndef GF2N_REFERENCE_RANDOM_H
#define GF2N_REFERENCE_RANDOM_H

#include "reference/reference.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Gives every seed from now on another stream. With 0 each has its usual one. */
void random_vary(uint64_t variation);

void random_seed(uint64_t seed);
uint64_t random_word(void);
size_t random_below(size_t limit);
void random_bytes(void *dst, size_t size);

/* Elements with stray high bits. One in four is an edge case: 0, 1, all ones, or a single bit. */
void random_elements(const reference *ref, uint8_t *dst, size_t count);

#ifdef __cplusplus
}
#endif

#endif
