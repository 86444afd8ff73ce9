/* GF(2^8) as the composite field GF(16)[t] / (t^2 + t + L), after Kirillov. Any function of an
 * element of GF(16) is a table of 16 bytes, which a shuffle looks up inside a register.
 *
 * GF(16) is GF(2)[u] / (u^4 + u + 1), and L is u^3 + 1. For a = a0 + a1 t, write a2 = a0 + a1. Then
 *
 *     a b   = a0 b0 (1 + t) + a1 b1 L + a2 b2 t                  (Karatsuba)
 *     1 / a = (a2 + a1 t) / d,  where d = a0 a2 + L a1^2
 *
 * Both only ever multiply the three parts, so an operand is kept as their logarithms. The tables
 * that undo the logarithms also bring in the factors 1 + t, L and t, and return to the field's own
 * basis.
 */
#ifndef GF2N_GF256_COMPOSITE_H
#define GF2N_GF256_COMPOSITE_H

#include "gf256/columns.h"
#include "isa/byte_lanes.h"

enum { GROUND_MODULUS = 0x13, GROUND_ORDER = 15, COMPOSITE_L = 9 };

/* A shuffle gives 0 for any index from 128 up. A sum of three logarithms with this among them stays
 * there, however it is reduced. */
enum { LOG_OF_ZERO = 0xF0 };

typedef struct byte_field {
    bytes part[2][2];     /* [i][n]: what nibble n of a byte adds to its part a_i */
    bytes log;            /* to the base u */
    bytes inverse_log;    /* that of the inverse */
    bytes power;          /* from here on, the index is a logarithm */
    bytes l_square;       /* L times the square of the power */
    bytes power_times[3]; /* 1 + t, L and t, as bytes of the field */
    bytes power_times_one;
} byte_field;

typedef struct part_logs {
    bytes of[3];
} part_logs;

/* The map from a0 + 16 a1 to the byte a0 + a1 t, for the least u and t that the field offers. */
static inline uint64_t composite_basis(unsigned modulus) {
    const uint64_t ground = evaluation_columns(modulus, least_root(modulus, GROUND_MODULUS));
    uint8_t t = 2;
    while (byte_product(modulus, t, t ^ 1U) != byte_image(ground, COMPOSITE_L))
        t++;
    uint64_t columns = ground & UINT32_MAX;
    for (unsigned bit = 0; bit < 4; bit++)
        columns |= (uint64_t)byte_product(modulus, t, byte_image(ground, 1U << bit))
                   << (32 + 8 * bit);
    return columns;
}

/* Sets an entry in each of the vector's copies of a table. */
static inline void set_entry(bytes *table, unsigned index, unsigned value) {
    for (size_t at = index; at < sizeof *table; at += 16)
        ((uint8_t *)table)[at] = (uint8_t)value;
}

static inline void byte_field_prepare(byte_field *k, unsigned modulus) {
    const uint64_t from_parts = composite_basis(modulus);
    const uint64_t to_parts = inverse_columns(from_parts);
    memset(k, 0, sizeof *k);
    for (unsigned nibble = 0; nibble < 2; nibble++) {
        for (unsigned value = 0; value < 16; value++) {
            const unsigned parts = byte_image(to_parts, value << 4 * nibble);
            set_entry(&k->part[0][nibble], value, parts & 15);
            set_entry(&k->part[1][nibble], value, parts >> 4);
        }
    }

    const uint8_t u = byte_image(from_parts, 2);
    const uint8_t l = byte_image(from_parts, COMPOSITE_L);
    const uint8_t t = byte_image(from_parts, 16);
    set_entry(&k->log, 0, LOG_OF_ZERO);
    set_entry(&k->inverse_log, 0, LOG_OF_ZERO);
    for (unsigned i = 0, power = 1; i < GROUND_ORDER;
         i++, power = byte_product(modulus, power, u)) {
        const uint8_t in_ground = byte_image(to_parts, power);
        const uint8_t times_l = byte_product(modulus, power, l);
        set_entry(&k->log, in_ground, i);
        set_entry(&k->inverse_log, in_ground, (GROUND_ORDER - i) % GROUND_ORDER);
        set_entry(&k->power, i, in_ground);
        set_entry(&k->l_square, i, byte_image(to_parts, byte_product(modulus, power, times_l)));
        set_entry(&k->power_times[0], i, byte_product(modulus, power, t ^ 1U));
        set_entry(&k->power_times[1], i, times_l);
        set_entry(&k->power_times[2], i, byte_product(modulus, power, t));
        set_entry(&k->power_times_one, i, power);
    }
}

/* Logarithms wrap at 15, but a shuffle's index at 16. A sum below 15 wraps round to a large byte
 * when 15 is taken from it, so the minimum is the reduced sum. */
GF2N_INLINE bytes add_logs(bytes a, bytes b) {
    const bytes sum = a + b;
    return bytes_min(sum, sum - (uint8_t)GROUND_ORDER);
}

GF2N_INLINE part_logs logs_of(const byte_field *k, bytes a) {
    const bytes low = a & 15;
    const bytes high = bytes_high_nibbles(a);
    const bytes a0 = bytes_shuffle(k->part[0][0], low) ^ bytes_shuffle(k->part[0][1], high);
    const bytes a1 = bytes_shuffle(k->part[1][0], low) ^ bytes_shuffle(k->part[1][1], high);
    return (part_logs){
        {bytes_shuffle(k->log, a0), bytes_shuffle(k->log, a1), bytes_shuffle(k->log, a0 ^ a1)}};
}

GF2N_INLINE part_logs logs_of_inverse(const byte_field *k, bytes x) {
    const part_logs a = logs_of(k, x);
    const bytes d =
        bytes_shuffle(k->power, add_logs(a.of[0], a.of[2])) ^ bytes_shuffle(k->l_square, a.of[1]);
    const bytes over_d = bytes_shuffle(k->inverse_log, d);
    return (part_logs){
        {add_logs(a.of[2], over_d), add_logs(a.of[1], over_d), add_logs(a.of[0], over_d)}};
}

GF2N_INLINE bytes product_of_logs(const byte_field *k, part_logs a, part_logs b) {
    return bytes_shuffle(k->power_times[0], add_logs(a.of[0], b.of[0])) ^
           bytes_shuffle(k->power_times[1], add_logs(a.of[1], b.of[1])) ^
           bytes_shuffle(k->power_times[2], add_logs(a.of[2], b.of[2]));
}

GF2N_INLINE bytes bytes_product(const byte_field *k, bytes a, bytes b) {
    return product_of_logs(k, logs_of(k, a), logs_of(k, b));
}

GF2N_INLINE bytes bytes_inverse(const byte_field *k, bytes a) {
    const part_logs inverse = logs_of_inverse(k, a);
    return bytes_shuffle(k->power_times_one, inverse.of[0]) ^
           bytes_shuffle(k->power_times[2], inverse.of[1]);
}

GF2N_INLINE bytes bytes_quotient(const byte_field *k, bytes a, bytes b) {
    const part_logs inverse = logs_of_inverse(k, b);
    return product_of_logs(k, logs_of(k, a), inverse);
}

#endif
