/* One element of a field that has erasure codes. Solving and decoding handle many of these singly,
 * where a call to memcpy or a loop over bytes would cost more than the arithmetic. */
#ifndef GF2N_ERASURE_SYMBOL_H
#define GF2N_ERASURE_SYMBOL_H

#include "base/bytes.h"
#include "base/secret.h"

/* The first 8 bytes, and the last 8 if there are more. */
typedef struct symbol {
    uint64_t first, last;
} symbol;

GF2N_INLINE symbol load_symbol(const uint8_t *p, size_t size) {
    return size <= 8 ? (symbol){load_le(p, size), 0}
                     : (symbol){load_le(p, 8), load_le(p + size - 8, 8)};
}

GF2N_INLINE void store_symbol(uint8_t *p, size_t size, symbol s) {
    store_le(p, GF2N_MIN(size, 8), s.first);
    if (size > 8)
        store_le(p + size - 8, 8, s.last);
}

/* 1 or 0, in constant time. */
GF2N_INLINE uint64_t symbol_is_nonzero(const uint8_t *p, size_t size) {
    const symbol s = load_symbol(p, size);
    return is_nonzero(s.first | s.last);
}

#endif
