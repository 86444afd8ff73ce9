/* Reed-Solomon blocks from the definition, and damage to them. */
#ifndef GF2N_TESTS_GF256_BLOCKS_H
#define GF2N_TESTS_GF256_BLOCKS_H

#include "gf256/fields.h"

enum { FULL_LENGTH = 255 };

typedef struct parameters {
    unsigned modulus, parity, first_root, step;
    size_t length;
} parameters;

typedef struct code {
    parameters p;
    char name[64];
    gf2n_field *field;
    gf2n_rs *rs;
} code;

/* Cases 0 to CODE_COUNT - 1: the standards' codes, then those at the limits and on either side of
 * each vector's width, then random ones. It also seeds the random data. */
enum { CODE_COUNT = 96 };
parameters parameters_at(int index);

code open_code(parameters p, gf2n_backend backend);
void close_code(const code *c);

/* Whether the block is 0 at each root of the generator. */
bool is_codeword(const code *c, const uint8_t *block);

/* Made by the library. */
void random_codeword(const code *c, uint8_t *block);

typedef struct erasures {
    size_t count;
    uint8_t positions[FULL_LENGTH];
} erasures;

/* Changes `errors` bytes, and erases others, of which it leaves about a quarter right. */
erasures damage(const code *c, uint8_t *block, size_t errors, size_t erasure_count);

/* 2e + s, where the blocks differ at e positions that are not erased. */
size_t distance(const code *c, const uint8_t *a, const uint8_t *b, const erasures *erased);

/* Decodes in place, and returns whether that succeeded. It holds the library to the contract of
 * either outcome, short of proving that a mended block is a codeword. */
bool decode(const code *c, uint8_t *block, const erasures *erased);

#endif
