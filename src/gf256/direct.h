/* GF(2^8) by direct computation in plain C: shift and add, on the eight bytes of a word at once. */
#ifndef GF2N_GF256_DIRECT_H
#define GF2N_GF256_DIRECT_H

#include "gf256/columns.h"
#include "isa/byte_lanes.h"

typedef struct byte_field {
    bytes tail;         /* x^8, in every byte */
    byte_map conjugate; /* a^16 */
    uint8_t telling[4]; /* bits that tell the elements of GF(16) apart */
    /* The inverse in GF(16), as a polynomial in those bits: for each set of them, the coefficient
     * of their product, in every byte. */
    bytes inverse_terms[16];
} byte_field;

/* The elements of GF(16), each at the index that its telling bits spell. */
static inline void list_subfield(byte_field *k, uint8_t elements[16], uint64_t conjugate) {
    unsigned count = 0;
    for (unsigned a = 0; a < 256; a++)
        if (byte_image(conjugate, a) == a)
            elements[count++] = (uint8_t)a;
    /* In ascending order, a subspace doubles each time that its highest bit rises. The element that
     * starts each half is the least with that bit, and so lacks the earlier such bits. */
    for (unsigned i = 0; i < 4; i++)
        for (k->telling[i] = 0; elements[1 << i] >> k->telling[i] > 1;)
            k->telling[i]++;
}

static inline void byte_field_prepare(byte_field *k, unsigned modulus) {
    const unsigned tail = modulus & 0xFF;
    const uint64_t conjugate = evaluation_columns(modulus, byte_product(modulus, tail, tail));
    uint8_t subfield[16];
    *k = (byte_field){.tail = tail * EVERY_BYTE, .conjugate = byte_map_from(conjugate)};
    list_subfield(k, subfield, conjugate);

    /* A term's coefficient is the sum of the values at all the subsets of its bits. */
    for (unsigned i = 1; i < 16; i++) {
        unsigned inverse = 1;
        while (byte_product(modulus, subfield[i], subfield[inverse]) != 1)
            inverse++;
        for (unsigned set = i; set < 16; set = (set + 1) | i)
            k->inverse_terms[set] ^= subfield[inverse] * EVERY_BYTE;
    }
}

/* All ones in each byte that has this bit set. */
GF2N_INLINE bytes where_bit(bytes a, unsigned bit) {
    const bytes ones = a >> bit & EVERY_BYTE;
    return (ones << 8) - ones;
}

GF2N_INLINE bytes times_x(bytes tail, bytes a) {
    return (a & ~TOP_BITS) << 1 ^ (where_bit(a, 7) & tail);
}

GF2N_INLINE bytes bytes_product(const byte_field *k, bytes a, bytes b) {
    bytes product = 0;
    GF2N_UNROLLED_FOR (unsigned bit = 0; bit < 8; bit++, a = times_x(k->tail, a))
        product ^= a & where_bit(b, bit);
    return product;
}

/* Each bit in turn halves the polynomial: p = (terms without it) + bit * (terms with it). */
GF2N_INLINE bytes subfield_inverse(const byte_field *k, bytes a) {
    bytes terms[16];
    GF2N_UNROLLED_FOR (size_t set = 0; set < 16; set++)
        terms[set] = k->inverse_terms[set];
    GF2N_UNROLLED_FOR (unsigned i = 0; i < 4; i++) {
        const bytes has_bit = where_bit(a, k->telling[i]);
        GF2N_UNROLLED_FOR (size_t set = 0; set < 8U >> i; set++)
            terms[set] = terms[2 * set] ^ (has_bit & terms[2 * set + 1]);
    }
    return terms[0];
}

/* 1 / a = a^16 / a^17, and a^17 lies in GF(16). That takes two products where a^254 takes four. */
GF2N_INLINE bytes bytes_inverse(const byte_field *k, bytes a) {
    const bytes conjugate = byte_map_apply(&k->conjugate, a);
    return bytes_product(k, conjugate, subfield_inverse(k, bytes_product(k, conjugate, a)));
}

GF2N_INLINE bytes bytes_quotient(const byte_field *k, bytes a, bytes b) {
    return bytes_product(k, a, bytes_inverse(k, b));
}

#endif
