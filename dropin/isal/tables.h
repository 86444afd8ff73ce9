/* What the two forms of table share. */
#ifndef GF2N_DROPIN_TABLES_H
#define GF2N_DROPIN_TABLES_H

#include <stdbool.h>
#include <stddef.h>

#include "isal.h"

/* A negative count asks for nothing. */
static inline size_t count_of(int count) {
    return count > 0 ? (size_t)count : 0;
}

static inline bool suits_vect_mul(int size) {
    return size % 32 == 0;
}

#endif
