/* Blocks of gf2n_rs16, and damage to them. */
#ifndef GF2N_TESTS_RS16_BLOCKS_H
#define GF2N_TESTS_RS16_BLOCKS_H

#include "support/open.h"

typedef struct code {
    unsigned modulus, parity, first_root, step;
    size_t length;
    char name[64];
    gf2n_field *field;
    gf2n_rs16 *rs;
} code;

/* The standards' codes and those at the limits, then random ones of each degree. This also seeds
 * the random data. */
enum { CODE_COUNT = 60 };
code open_code(int index);
void close_code(const code *c);

uint16_t *copy_block(const code *c, const uint16_t *block);
uint16_t *random_codeword(const code *c);

/* Whether the block is 0 at each root of the generator. */
bool is_codeword(const code *c, const uint16_t *block);

typedef struct erasures {
    size_t count;
    uint16_t *positions; /* with room for the parity */
} erasures;

/* Changes `errors` symbols, and erases others, of which it leaves some right. */
erasures damage(const code *c, uint16_t *block, size_t errors, size_t erasure_count);

/* 2e + s, where the blocks differ at e positions that are not erased. */
size_t distance(const code *c, const uint16_t *a, const uint16_t *b, erasures erased);

/* Decodes in place, and returns whether that succeeded. It holds the library to the contract of
 * either outcome, short of proving that a mended block is a codeword. */
bool decode(const code *c, uint16_t *block, erasures erased);

#endif
