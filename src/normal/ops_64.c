/* One normal-basis element at a time, of any degree. */
#define GF2N_WORDS 64
#define GF2N_KEEP_LOOPS

#include "normal/ops.h"
