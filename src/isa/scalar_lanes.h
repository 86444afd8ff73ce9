/* The primitives of isa.h on one element. In a vector register only the first word counts. */
#ifndef GF2N_ISA_SCALAR_LANES_H
#define GF2N_ISA_SCALAR_LANES_H

#define LANES 1

#if GF2N_VECTOR_BYTES > 8

typedef word wide;

GF2N_INLINE wide word_mul(word a, word b, unsigned bits) {
    (void)bits;
    return vector_mul_evens(a, b);
}

GF2N_INLINE wide word_sqr(word a, unsigned bits) {
    return word_mul(a, a, bits);
}

GF2N_INLINE wide wide_xor(wide a, wide b) {
    return a ^ b;
}

GF2N_INLINE word wide_low(wide a) {
    return a;
}

GF2N_INLINE word wide_high(wide a) {
    return vector_swap_words(a);
}

GF2N_INLINE void word_store(uint8_t *p, size_t size, word a) {
    store_le(p, size, a[0]);
}

#else

GF2N_INLINE void word_store(uint8_t *p, size_t size, word a) {
    store_le(p, size, a);
}

#endif

GF2N_INLINE word word_from(uint64_t value) {
    return (word){value};
}

GF2N_INLINE word word_load(const uint8_t *p, size_t size) {
    return word_from(load_le(p, size));
}

GF2N_INLINE word word_gather(const uint8_t *p, size_t stride) {
    (void)stride;
    return word_load(p, 8);
}

GF2N_INLINE void word_scatter(uint8_t *p, size_t stride, word a) {
    (void)stride;
    word_store(p, 8, a);
}

#endif
