/* Field arithmetic one bit at a time, straight from the definition. It shares no code with the
 * library. Elements are packed as the library packs them, and a result may be an operand. */
#ifndef GF2N_REFERENCE_REFERENCE_H
#define GF2N_REFERENCE_REFERENCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { MAX_ELEMENT_SIZE = 512, MAX_TOWER_LENGTH = 128 };

typedef uint8_t element[MAX_ELEMENT_SIZE];

typedef struct reference {
    unsigned degree;
    size_t size;
    uint64_t modulus[MAX_ELEMENT_SIZE / 8 + 1]; /* over GF(2): in a tower, the base field's */
    unsigned base_bits;                         /* 0 unless it is a tower */
    uint16_t tower_modulus[MAX_TOWER_LENGTH + 1];
    bool is_normal; /* then there is no modulus */
} reference;

/* Takes the text of gf2n_field_modulus. */
void reference_open(reference *ref, const char *modulus);
/* The type II optimal normal basis, of a degree that has one. */
void reference_open_normal(reference *ref, unsigned degree);

/* dst = a, without its stray high bits. */
void reference_copy(const reference *ref, uint8_t *dst, const uint8_t *a);
void reference_add(const reference *ref, uint8_t *dst, const uint8_t *a, const uint8_t *b);
void reference_mul(const reference *ref, uint8_t *dst, const uint8_t *a, const uint8_t *b);
void reference_one(const reference *ref, uint8_t *dst);
void reference_from_integer(const reference *ref, uint8_t *dst, uint64_t value);
bool reference_is_zero(const reference *ref, const uint8_t *a);
int reference_trace(const reference *ref, const uint8_t *a);

/* Each tells whether `result` is right, and has no stray bits. */
bool reference_is_sum(const reference *ref, const uint8_t *result, const uint8_t *a,
                      const uint8_t *b);
bool reference_is_product(const reference *ref, const uint8_t *result, const uint8_t *a,
                          const uint8_t *b);
bool reference_is_quotient(const reference *ref, const uint8_t *result, const uint8_t *a,
                           const uint8_t *b);
bool reference_is_inverse(const reference *ref, const uint8_t *result, const uint8_t *a);
bool reference_is_square_root(const reference *ref, const uint8_t *result, const uint8_t *a);

/* As their namesakes in the library. */
void reference_dot(const reference *ref, uint8_t *sum, const uint8_t *a, const uint8_t *b,
                   size_t count);
void reference_dot_bits(const reference *ref, uint8_t *sum, const uint8_t *bits, const uint8_t *a,
                        size_t count);
void reference_horner(const reference *ref, uint8_t *acc, const uint8_t *x, const uint8_t *a,
                      size_t count);
void reference_pow(const reference *ref, uint8_t *dst, const uint8_t *a, const uint8_t *exponent,
                   size_t exponent_size);

#ifdef __cplusplus
}
#endif

#endif
