/* One field's constant-time typed functions.
 *
 * This is compiled for the preferred one-lane instruction set, but runs on every CPU. That set's
 * flags add only the carry-less multiplier, which no compiler uses unasked. */
#include "arith/linear_map.h"
#include "builtin/typed_block.h"
#include "core/words.h"
#include "cpu/dispatch.h"
#include "isa_list.h"

#define DECLARE(isa) extern GF2N_INTERNAL const scalar_ops INSTANCE_NAME(scalar, isa);
#define ADDRESS(isa) &INSTANCE_NAME(scalar, isa),

GF2N_EACH_SCALAR_ISA(DECLARE)
DEFINE_DISPATCH(scalar, scalar_ops, GF2N_EACH_SCALAR_ISA(ADDRESS))

#if GF2N_DEGREE <= 128 && GF2N_VECTOR_BYTES > 8

static GF2N_NOINLINE TYPED_BINARY(dispatch_mul) {
    return scalar()->mul(a, b);
}

/* In a small field a jump is an eighth of the whole call, so the preferred code stands here. */
TYPED_BINARY(TYPED(mul)) {
    if (GF2N_UNLIKELY(scalar_if_chosen() != &INSTANCE_NAME(scalar, GF2N_ISA)))
        return dispatch_mul(a, b);
    return multiply_typed(a, b);
}

#else

TYPED_BINARY(TYPED(mul)) {
    RETURN_CALL(scalar()->mul, a, b);
}

#endif

TYPED_BINARY(TYPED(div)) {
    RETURN_CALL(scalar()->div, a, b);
}

TYPED_UNARY(TYPED(sqr)) {
    RETURN_CALL(scalar()->sqr, a);
}

TYPED_UNARY(TYPED(sqrt)) {
    RETURN_CALL(scalar()->sqrt, a);
}

TYPED_UNARY(TYPED(inv)) {
    RETURN_CALL(scalar()->inv, a);
}

TYPED_BINARY(TYPED(add)) {
    uint64_t x[GF2N_WORDS];
    uint64_t y[GF2N_WORDS];
    typed_to_words(x, OPERAND(a));
    typed_to_words(y, OPERAND(b));
    GF2N_UNROLLED_FOR (unsigned i = 0; i < GF2N_WORDS; i++)
        x[i] ^= y[i];
    RETURN_ELEMENT(typed_from_words(x));
}

int TYPED(trace)(typed_operand a) {
    uint64_t x[GF2N_WORDS];
    typed_to_words(x, OPERAND(a));
    return linear_form_apply(SPEC, SPEC->trace_mask, x);
}

bool TYPED(is_zero)(typed_operand a) {
    uint64_t x[GF2N_WORDS];
    typed_to_words(x, OPERAND(a));
    return words_are_zero(SPEC, x);
}

#if GF2N_DEGREE > 128

void TYPED(swap_if)(typed_element *a, typed_element *b, bool swap) {
    const uint64_t mask = secret_mask(swap);
    uint64_t x[GF2N_WORDS];
    uint64_t y[GF2N_WORDS];
    typed_to_words(x, a);
    typed_to_words(y, b);
    GF2N_UNROLLED_FOR (unsigned i = 0; i < GF2N_WORDS; i++) {
        const uint64_t difference = (x[i] ^ y[i]) & mask;
        x[i] ^= difference;
        y[i] ^= difference;
    }
    *a = typed_from_words(x);
    *b = typed_from_words(y);
}

gf2n_status TYPED(solve_quadratic)(typed_element *z, const typed_element *a) {
    if (z == NULL || a == NULL)
        return GF2N_ERR_ARGUMENT;
    uint64_t root[GF2N_WORDS];
    typed_to_words(root, a);
    linear_map_apply(SPEC, root, SPEC->quadratic_roots, root);

    /* Without a root z keeps its value, and no branch tells which case this was. */
    const uint64_t unsolved = secret_mask(root[0] & 1);
    const uint64_t solved = secret_mask(~root[0] & 1);
    GF2N_UNROLLED_FOR (unsigned i = 0; i < GF2N_WORDS; i++)
        z->w[i] = (root[i] & solved) | (z->w[i] & unsolved);
    return (gf2n_status)(unsolved & GF2N_ERR_NO_SOLUTION);
}

#endif

RETURNS_ELEMENT(TYPED(load), const void *packed) {
    uint64_t x[GF2N_WORDS];
    unpack_element(SPEC, x, packed);
    RETURN_ELEMENT(typed_from_words(x));
}

void TYPED(store)(void *packed, typed_operand a) {
    uint64_t x[GF2N_WORDS];
    typed_to_words(x, OPERAND(a));
    pack_element(SPEC, packed, x);
}
