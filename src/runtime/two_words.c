/* Any modulus of degree 65 to 128, on one instruction set. */
#define GF2N_WORDS 2
#include "runtime/short_ops.h"
