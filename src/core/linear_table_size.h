/* The size of a linear map's look-up table, which the library and gf2n-gen must agree on. */
#ifndef GF2N_CORE_LINEAR_TABLE_SIZE_H
#define GF2N_CORE_LINEAR_TABLE_SIZE_H

#include <stddef.h>

/* Rows of 5 or 9 words would straddle cache lines. Their last words lie apart, after the rows of
 * their digit, where many share a line. */
#define LINEAR_APART_WORDS(degree)                                                                 \
    (((degree) + 63) / 64 == 5 || ((degree) + 63) / 64 == 9 ? 1U : 0U)

/* Any other row of several words is padded to an even count, so that no vector load straddles two.
 */
#define LINEAR_ROW_WORDS(degree)                                                                   \
    ((degree) <= 64 ? 1 : (((size_t)(degree) + 127) / 128 - LINEAR_APART_WORDS(degree)) * 2)

#define LINEAR_DIGIT_WORDS(degree, digit_bits)                                                     \
    ((LINEAR_ROW_WORDS(degree) + LINEAR_APART_WORDS(degree)) << (digit_bits))

#define LINEAR_TABLE_WORDS(degree, digit_bits)                                                     \
    (((size_t)(degree) + (digit_bits)-1) / (digit_bits)*LINEAR_DIGIT_WORDS(degree, digit_bits))

#endif
