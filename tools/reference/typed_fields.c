#include "reference/typed_fields.h"

#include "field_list.h"

/* A function that takes pointers gets the caller's own, so that a test decides where they lie and
 * which are the same. */
#define PASS_VALUE(id, a) (*(const gf2n##id##_t *)(a))
#define PASS_POINTER(id, a) (a)
#define CALL_VALUE(id, op, r, ...) *(gf2n##id##_t *)(r) = gf2n##id##_##op(__VA_ARGS__)
#define CALL_POINTER(id, op, r, ...) gf2n##id##_##op(r, __VA_ARGS__)

#define UNARY(id, by, op)                                                                          \
    static void op##_##id(void *r, const void *a) {                                                \
        CALL_##by(id, op, r, PASS_##by(id, a));                                                    \
    }

#define BINARY(id, by, op)                                                                         \
    static void op##_##id(void *r, const void *a, const void *b) {                                 \
        CALL_##by(id, op, r, PASS_##by(id, a), PASS_##by(id, b));                                  \
    }

#define QUERY(id, by, op, type)                                                                    \
    static type op##_##id(const void *a) {                                                         \
        return gf2n##id##_##op(PASS_##by(id, a));                                                  \
    }

#define CURVE_ADAPTERS_VALUE(id)
#define CURVE_ADAPTERS_POINTER(id)                                                                 \
    static void swap_if_##id(void *a, void *b, bool swap) {                                        \
        gf2n##id##_swap_if(a, b, swap);                                                            \
    }                                                                                              \
    static gf2n_status solve_quadratic_##id(void *z, const void *a) {                              \
        return gf2n##id##_solve_quadratic(z, a);                                                   \
    }
#define CURVE_ENTRIES_VALUE(id) NULL, NULL
#define CURVE_ENTRIES_POINTER(id) swap_if_##id, solve_quadratic_##id

/* clang-format off */
#define ADAPTERS(id, degree, by, modulus)                                                          \
    static void load_##id(void *r, const void *bytes) {                                            \
        CALL_##by(id, load, r, bytes);                                                             \
    }                                                                                              \
    static void store_##id(void *bytes, const void *a) {                                           \
        gf2n##id##_store(bytes, PASS_##by(id, a));                                                 \
    }                                                                                              \
    BINARY(id, by, add) BINARY(id, by, mul) BINARY(id, by, div) BINARY(id, by, div_vartime)        \
    UNARY(id, by, sqr) UNARY(id, by, sqrt) UNARY(id, by, inv) UNARY(id, by, inv_vartime)           \
    QUERY(id, by, trace, int) QUERY(id, by, is_zero, bool)                                         \
    CURVE_ADAPTERS_##by(id)

#define ENTRY(id, degree, by, modulus)                                                             \
    {#id, degree, modulus, sizeof(gf2n##id##_t), gf2n##id##_field,                                 \
     add_##id, mul_##id, div_##id, div_vartime_##id,                                               \
     sqr_##id, sqrt_##id, inv_##id, inv_vartime_##id,                                              \
     trace_##id, is_zero_##id, load_##id, store_##id, CURVE_ENTRIES_##by(id)},
/* clang-format on */

GF2N_EACH_FIELD(ADAPTERS)

const typed_field typed_fields[] = {GF2N_EACH_FIELD(ENTRY)};
const int typed_field_count = sizeof typed_fields / sizeof typed_fields[0];
