/* The size of a linear map's look-up table, which the library and gf2n-gen must agree on. */
#ifndef GF2N_CORE_LINEAR_TABLE_SIZE_H
#define GF2N_CORE_LINEAR_TABLE_SIZE_H

#include <stddef.h>

/* A row of several words is padded to an even count, so that no vector load straddles two cache
 * lines. */
#define LINEAR_ROW_WORDS(degree) ((degree) <= 64 ? 1 : ((size_t)(degree) + 127) / 128 * 2)

#define LINEAR_TABLE_WORDS(degree, digit_bits)                                                     \
    ((((size_t)(degree) + (digit_bits)-1) / (digit_bits) << (digit_bits)) *                        \
     LINEAR_ROW_WORDS(degree))

#endif
