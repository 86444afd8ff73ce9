/* Vectors of normal-basis elements, up to m = 1024. Larger ones would take too much stack. */
#define GF2N_WORDS 16
#define GF2N_KEEP_LOOPS

#include "normal/ops.h"
