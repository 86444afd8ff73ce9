/* The ops behind one field's typed functions. Their entries have the public signatures, so that
 * dispatch is one jump and operands stay in registers. The macros hide the one difference between
 * fields: up to degree 128 elements go by value, and above it by pointer. */
#ifndef GF2N_BUILTIN_TYPED_OPS_H
#define GF2N_BUILTIN_TYPED_OPS_H

#include <gf2n/typed.h>

#include "core/instance.h"

/* A public name, such as gf2n64_mul. */
#define TYPED(name) GF2N_PASTE(gf2n, GF2N_FIELD_ID, _, name)

typedef TYPED(t) typed_element;

#if GF2N_DEGREE <= 128
typedef typed_element typed_operand;
#define RETURNS_ELEMENT(name, ...) typed_element name(__VA_ARGS__)
#define RETURN_CALL(function, ...) return (function)(__VA_ARGS__)
#define RETURN_ELEMENT(element) return (element)
#define RETURN_QUOTIENT(mul, inv, a, b) return (mul)(a, (inv)(b))
#define OPERAND(a) (&(a))
#else
typedef const typed_element *typed_operand;
#define RETURNS_ELEMENT(name, ...) void name(typed_element *r, __VA_ARGS__)
#define RETURN_CALL(function, ...) (function)(r, __VA_ARGS__)
#define RETURN_ELEMENT(element) *r = (element)
#define RETURN_QUOTIENT(mul, inv, a, b)                                                            \
    typed_element inverse;                                                                         \
    (inv)(&inverse, b);                                                                            \
    (mul)(r, a, &inverse)
#define OPERAND(a) (a)
#endif

#define TYPED_UNARY(name) RETURNS_ELEMENT(name, typed_operand a)
#define TYPED_BINARY(name) RETURNS_ELEMENT(name, typed_operand a, typed_operand b)

typedef TYPED_UNARY(typed_unary_op);
typedef TYPED_BINARY(typed_binary_op);

typedef struct scalar_ops {
    unsigned needs; /* CPU features */
    typed_binary_op *mul, *div;
    typed_unary_op *sqr, *sqrt, *inv;
} scalar_ops;

typedef struct vartime_ops {
    unsigned needs;
    typed_binary_op *div;
    typed_unary_op *inv;
} vartime_ops;

/* Left alone, GCC builds a two-word struct on the stack and reloads it as one vector, which stalls
 * for longer than a multiplication takes. This makes it move each word between registers. */
GF2N_INLINE void keep_in_registers(uint64_t *words) {
#if GF2N_WORDS == 2 && defined(GF2N_EMPTY_ASM) && UINTPTR_MAX == UINT64_MAX
    __asm__("" : "+r"(words[0]), "+r"(words[1]));
#else
    (void)words;
#endif
}

/* Drops the spare high bits. */
GF2N_INLINE void typed_to_words(uint64_t *words, const typed_element *a) {
#if GF2N_WORDS == 1
    words[0] = *a;
#else
    GF2N_UNROLLED_FOR (unsigned i = 0; i < GF2N_WORDS; i++)
        words[i] = a->w[i];
#endif
    words[GF2N_WORDS - 1] &= top_word_mask(SPEC);
    keep_in_registers(words);
}

GF2N_INLINE typed_element typed_from_words(uint64_t *words) {
    keep_in_registers(words);
#if GF2N_WORDS == 1
    return (typed_element)words[0];
#else
    typed_element a;
    GF2N_UNROLLED_FOR (unsigned i = 0; i < GF2N_WORDS; i++)
        a.w[i] = words[i];
    return a;
#endif
}

#endif
