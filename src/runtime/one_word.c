/* Any modulus of degree 2 to 64, on one instruction set. */
#define GF2N_WORDS 1
#include "runtime/short_ops.h"
