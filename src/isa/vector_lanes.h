/* The primitives of isa.h on whole vectors. */
#ifndef GF2N_ISA_VECTOR_LANES_H
#define GF2N_ISA_VECTOR_LANES_H

#define LANES (GF2N_VECTOR_BYTES / 8)

/* Products stay as the multiplier leaves them, so that a sum of many is unpacked only once. */
typedef struct wide {
    word evens, odds;
} wide;

GF2N_INLINE wide word_mul(word a, word b, unsigned bits) {
    (void)bits;
    return (wide){vector_mul_evens(a, b), vector_mul_odds(a, b)};
}

GF2N_INLINE wide word_sqr(word a, unsigned bits) {
    return word_mul(a, a, bits);
}

GF2N_INLINE wide wide_xor(wide a, wide b) {
    return (wide){a.evens ^ b.evens, a.odds ^ b.odds};
}

GF2N_INLINE word wide_low(wide a) {
    return vector_evens(a.evens, a.odds);
}

GF2N_INLINE word wide_high(wide a) {
    return vector_odds(a.evens, a.odds);
}

GF2N_INLINE word word_from(uint64_t value) {
    return (word){0} + value;
}

GF2N_INLINE word word_load(const uint8_t *p, size_t size) {
    if (size < 8)
        return vector_load_packed(p, size);
    word a;
    memcpy(&a, p, sizeof a);
    return a;
}

GF2N_INLINE void word_store(uint8_t *p, size_t size, word a) {
    if (size < 8)
        vector_store_packed(p, size, a);
    else
        memcpy(p, &a, sizeof a);
}

GF2N_INLINE word word_gather(const uint8_t *p, size_t stride) {
    return vector_gather(p, stride);
}

GF2N_INLINE void word_scatter(uint8_t *p, size_t stride, word a) {
    vector_scatter(p, stride, a);
}

#if GF2N_VECTOR_BYTES == 16

GF2N_INLINE word strided_load(const uint8_t *p, size_t stride GF2N_UNUSED) {
    return word_load(p, 8);
}

GF2N_INLINE void strided_store(uint8_t *p, size_t stride GF2N_UNUSED, word a) {
    word_store(p, 8, a);
}

#endif

#endif
