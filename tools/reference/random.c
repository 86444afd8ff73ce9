#include "reference/random.h"

#include <string.h>

static uint64_t state, offset;

void random_vary(uint64_t variation) {
    state = offset = variation * UINT64_C(0xD1342543DE82EF95);
}

void random_seed(uint64_t seed) {
    state = seed + offset;
}

/* SplitMix64. Its multiplications matter: a generator that is linear over GF(2) could hide faults
 * in code that is linear too. */
uint64_t random_word(void) {
    uint64_t z = state += UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ z >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ z >> 27) * UINT64_C(0x94D049BB133111EB);
    return z ^ z >> 31;
}

size_t random_below(size_t limit) {
    return (size_t)(random_word() % limit);
}

void random_bytes(void *dst, size_t size) {
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++, bits >>= 8) {
        if (i % 8 == 0)
            bits = random_word();
        ((uint8_t *)dst)[i] = (uint8_t)bits;
    }
}

void random_elements(const reference *ref, uint8_t *dst, size_t count) {
    enum { ZERO, ONE, ALL_ONES, SINGLE_BIT, KINDS = 16 };
    for (size_t i = 0; i < count; i++, dst += ref->size) {
        const size_t kind = random_below(KINDS);
        if (kind > SINGLE_BIT) {
            random_bytes(dst, ref->size);
            continue;
        }
        memset(dst, kind == ALL_ONES ? 0xFF : 0, ref->size);
        const size_t bit = kind == SINGLE_BIT ? random_below(ref->degree) : 0;
        if (kind != ZERO)
            dst[bit / 8] |= (uint8_t)(1U << bit % 8);
        dst[ref->size - 1] |= (uint8_t)(random_word() << (8 - (8 * ref->size - ref->degree)));
    }
}
