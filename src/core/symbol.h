/* One element of a field that has erasure codes. Solving and decoding handle many of these singly,
 * where a call to memcpy or a loop over bytes would cost more than the arithmetic. */
#ifndef GF2N_CORE_SYMBOL_H
#define GF2N_CORE_SYMBOL_H

#include "base/bytes.h"
#include "base/secret.h"
#include "core/ops.h"

enum { GF2N_MAX_SYMBOL_SIZE = 16 };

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

GF2N_INLINE symbol symbol_sum(symbol a, symbol b) {
    return (symbol){a.first ^ b.first, a.last ^ b.last};
}

/* For public values. */
GF2N_INLINE bool symbols_equal(symbol a, symbol b) {
    return a.first == b.first && a.last == b.last;
}

static inline symbol symbol_one(const gf2n_field *f) {
    uint8_t one[GF2N_MAX_SYMBOL_SIZE];
    gf2n_one(f, one);
    return load_symbol(one, f->element_size);
}

static inline symbol symbol_product(const gf2n_field *f, symbol a, symbol b) {
    uint8_t x[GF2N_MAX_SYMBOL_SIZE];
    uint8_t y[GF2N_MAX_SYMBOL_SIZE];
    store_symbol(x, f->element_size, a);
    store_symbol(y, f->element_size, b);
    gf2n_mul(f, x, x, y, 1);
    return load_symbol(x, f->element_size);
}

/* Sets count packed elements to the same value. */
static inline void fill_symbols(uint8_t *dst, size_t size, size_t count, symbol value) {
    enum { SINGLY = 32 };
    for (size_t i = 0; i < GF2N_MIN(count, SINGLY); i++)
        store_symbol(dst + i * size, size, value);
    for (size_t done = SINGLY; done < count; done *= 2)
        memcpy(dst + done * size, dst, GF2N_MIN(done, count - done) * size);
}

/* 1 or 0, in constant time. */
GF2N_INLINE uint64_t symbol_is_nonzero(const uint8_t *p, size_t size) {
    const symbol s = load_symbol(p, size);
    return is_nonzero(s.first | s.last);
}

#endif
