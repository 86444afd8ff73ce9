/* One field's constant-time typed functions. */
#include "backend/typed_ops.h"
#include "field/dispatch.h"
#include "isa_list.h"
#include "kernel/linear_map.h"

#define DECLARE(isa) extern const scalar_ops INSTANCE_NAME(scalar, isa);
#define ADDRESS(isa) &INSTANCE_NAME(scalar, isa),

GF2N_EACH_SCALAR_ISA(DECLARE)
DEFINE_DISPATCH(scalar, scalar_ops, GF2N_EACH_SCALAR_ISA(ADDRESS))

TYPED_BINARY(TYPED(mul)) {
    RETURN_CALL(scalar()->mul, a, b);
}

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
    uint64_t any = 0;
    GF2N_UNROLLED_FOR (unsigned i = 0; i < GF2N_WORDS; i++)
        any |= x[i];
    return any == 0;
}

RETURNS_ELEMENT(TYPED(load), const void *bytes) {
    uint64_t x[GF2N_WORDS];
    unpack_element(SPEC, x, bytes);
    RETURN_ELEMENT(typed_from_words(x));
}

void TYPED(store)(void *bytes, typed_operand a) {
    uint64_t x[GF2N_WORDS];
    typed_to_words(x, OPERAND(a));
    pack_element(SPEC, bytes, x);
}
