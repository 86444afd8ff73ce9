/* Included first, this compiles the kernels for a count of words that is known only at run time:
 * their arrays have room for the largest field, and their loops stay loops. */
#ifndef GF2N_CORE_LOOPED_H
#define GF2N_CORE_LOOPED_H

#include "core/spec.h"

#ifndef GF2N_WORDS
#define GF2N_WORDS 64
_Static_assert(GF2N_WORDS == GF2N_MAX_WORDS, "the preprocessor cannot read the enum");
#endif

#undef GF2N_UNROLLED_FOR
#define GF2N_UNROLLED_FOR for

#endif
