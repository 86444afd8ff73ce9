/* Vectors of normal-basis elements of four words, such as at m = 233, which fit in registers. */
#define GF2N_WORDS 4
#define NORMAL_WORDS_EXACT
#include "normal/ops.h"
