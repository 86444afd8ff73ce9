/* One operation of one field and backend, against the bit-serial reference. */
#include "fuzz.h"
#include "reference/random.h"
#include "reference/subjects.h"

enum { ADD, MUL, SQR, SQRT, INV, DIV, SCALE, SCALE_ADD, DOT, HORNER, POW, QUADRATIC, OPERATIONS };

/* The kernels report no coverage. This makes the fuzzer keep an input for each subject, operation
 * and length. */
__attribute__((section("__libfuzzer_extra_counters"))) static volatile uint8_t reached[1 << 14];

typedef struct operands {
    const gf2n_field *f;
    const reference *ref;
    size_t count;
    uint8_t *a, *b, *c; /* c is one element */
} operands;

static gf2n_status apply(const operands *o, size_t operation, uint8_t *dst, const uint8_t *a,
                         const uint8_t *b) {
    switch (operation) {
    case ADD: gf2n_add(o->f, dst, a, b, o->count); break;
    case MUL: gf2n_mul(o->f, dst, a, b, o->count); break;
    case SQR: gf2n_sqr(o->f, dst, a, o->count); break;
    case SQRT: gf2n_sqrt(o->f, dst, a, o->count); break;
    case INV: return gf2n_inv(o->f, dst, b, o->count);
    case DIV: return gf2n_div(o->f, dst, a, b, o->count);
    case SCALE: gf2n_scale(o->f, dst, o->c, a, o->count); break;
    default: gf2n_scale_add(o->f, dst, o->c, a, o->count);
    }
    return GF2N_OK;
}

static bool is_right(const operands *o, size_t operation, size_t at, const uint8_t *result,
                     const uint8_t *before) {
    const uint8_t *a = o->a + at;
    const uint8_t *b = o->b + at;
    element product;
    switch (operation) {
    case ADD: return reference_is_sum(o->ref, result, a, b);
    case MUL: return reference_is_product(o->ref, result, a, b);
    case SQR: return reference_is_product(o->ref, result, a, a);
    case SQRT: return reference_is_square_root(o->ref, result, a);
    case INV: return reference_is_inverse(o->ref, result, b);
    case DIV: return reference_is_quotient(o->ref, result, a, b);
    case SCALE: return reference_is_product(o->ref, result, o->c, a);
    default:
        reference_mul(o->ref, product, o->c, a);
        return reference_is_sum(o->ref, result, product, before);
    }
}

/* The result is apart from the operands, or in the place of one. */
static void check_elementwise(const operands *o, size_t operation, size_t place) {
    const size_t size = o->count * o->ref->size;
    const uint8_t *before = place == 1 ? o->a : o->b;
    uint8_t *dst = copied(before, size);
    const gf2n_status status =
        apply(o, operation, dst, place == 1 ? dst : o->a, place == 2 ? dst : o->b);
    bool divides_by_zero = false;
    for (size_t at = 0; at < size; at += o->ref->size) {
        CHECK(is_right(o, operation, at, dst + at, before + at));
        if (operation == INV || operation == DIV)
            divides_by_zero |= reference_is_zero(o->ref, o->b + at);
    }
    CHECK(status == (divides_by_zero ? GF2N_ERR_ZERO : GF2N_OK));
    free(dst);
}

static void check_one_result(const operands *o, size_t operation) {
    const reference *ref = o->ref;
    uint8_t *result = filled(0xA5, ref->size);
    element expected;
    memcpy(expected, result, ref->size);
    if (operation == DOT) {
        gf2n_dot(o->f, result, o->a, o->b, o->count);
        reference_dot(ref, expected, o->a, o->b, o->count);
    } else if (operation == HORNER) {
        gf2n_horner(o->f, result, o->c, o->a, o->count);
        reference_horner(ref, expected, o->c, o->a, o->count);
    } else if (operation == POW) {
        gf2n_pow(o->f, result, o->c, o->a, o->count / 4);
        reference_pow(ref, expected, o->c, o->a, o->count / 4);
    } else {
        const int trace = reference_trace(ref, o->c);
        CHECK(gf2n_trace(o->f, o->c) == trace);
        CHECK(gf2n_solve_quadratic(o->f, result, o->c) == (trace ? GF2N_ERR_NO_SOLUTION : GF2N_OK));
        if (trace == 0) { /* z = z^2 + c */
            reference_mul(ref, expected, result, result);
            reference_add(ref, expected, expected, o->c);
            CHECK(result[0] % 2 == 0);
        }
    }
    CHECK(memcmp(result, expected, ref->size) == 0);
    free(result);
}

/* The input gives the first elements, and the seeded generator the rest. */
static void take_element(input *in, const reference *ref, uint8_t *dst) {
    if (in->size > 0)
        take_bytes(in, dst, ref->size);
    else
        random_elements(ref, dst, 1);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input in = {data, size};
    const size_t index = take_below(&in, (size_t)subject_count());
    const subject *s = subject_at((int)index);
    const size_t operation = take_below(&in, OPERATIONS);
    const size_t place = take_below(&in, 3);
    const size_t length = take_below(&in, 256); /* the few longest cross an inversion's chunk */
    operands o = {.f = s->field, .ref = &s->ref};
    o.count = length < 252 ? length % (2 + 512 / s->size) : (length - 251) * 1100 / s->size;
    reached[((index * OPERATIONS + operation) * 2 + (o.count > 16)) % COUNT(reached)] = 1;

    random_seed(take_below(&in, 256));
    o.a = filled(0, o.count * s->size);
    o.b = filled(0, o.count * s->size);
    o.c = filled(0, s->size);
    if (operation >= SCALE)
        take_element(&in, o.ref, o.c);
    for (size_t at = 0; at < o.count * s->size; at += s->size) {
        take_element(&in, o.ref, o.b + at);
        take_element(&in, o.ref, o.a + at);
    }
    if (operation < DOT)
        check_elementwise(&o, operation, place);
    else
        check_one_result(&o, operation);
    free(o.a);
    free(o.b);
    free(o.c);
    return 0;
}
