#include "support/typed_fields.h"

#include <string.h>

#include "field_list.h"

#define PASS_VALUE(a) a
#define PASS_POINTER(a) &a /* NOLINT(bugprone-macro-parentheses): always a plain name */
#define CALL_VALUE(result, function, ...) result = function(__VA_ARGS__)
#define CALL_POINTER(result, function, ...) function(&(result), __VA_ARGS__)

#define OPERAND(id, name, from)                                                                    \
    gf2n##id##_t name;                                                                             \
    memcpy(&name, from, sizeof name) /* NOLINT(bugprone-macro-parentheses): as above */

/* Results overwrite the first operand, which tests that they may. */
#define UNARY(id, by, op)                                                                          \
    static void op##_##id(void *r, const void *a) {                                                \
        OPERAND(id, x, a);                                                                         \
        CALL_##by(x, gf2n##id##_##op, PASS_##by(x));                                               \
        memcpy(r, &x, sizeof x);                                                                   \
    }

#define BINARY(id, by, op)                                                                         \
    static void op##_##id(void *r, const void *a, const void *b) {                                 \
        OPERAND(id, x, a);                                                                         \
        OPERAND(id, y, b);                                                                         \
        CALL_##by(x, gf2n##id##_##op, PASS_##by(x), PASS_##by(y));                                 \
        memcpy(r, &x, sizeof x);                                                                   \
    }

#define QUERY(id, by, op, type)                                                                    \
    static type op##_##id(const void *a) {                                                         \
        OPERAND(id, x, a);                                                                         \
        return gf2n##id##_##op(PASS_##by(x));                                                      \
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

#define ADAPTERS(id, degree, by, modulus)                                                          \
    CURVE_ADAPTERS_##by(id) BINARY(id, by, add) BINARY(id, by, mul) BINARY(id, by, div)            \
        BINARY(id, by, div_vartime) UNARY(id, by, sqr) UNARY(id, by, sqrt) UNARY(id, by, inv)      \
            UNARY(id, by, inv_vartime) QUERY(id, by, trace, int)                                   \
                QUERY(id, by, is_zero, bool) static void load_##id(void *r, const void *bytes) {   \
        gf2n##id##_t x;                                                                            \
        CALL_##by(x, gf2n##id##_load, bytes);                                                      \
        memcpy(r, &x, sizeof x);                                                                   \
    }                                                                                              \
    static void store_##id(void *bytes, const void *a) {                                           \
        OPERAND(id, x, a);                                                                         \
        gf2n##id##_store(bytes, PASS_##by(x));                                                     \
    }

GF2N_EACH_FIELD(ADAPTERS)

#define ENTRY(id, degree, by, modulus)                                                             \
    {#id,                                                                                          \
     degree,                                                                                       \
     modulus,                                                                                      \
     sizeof(gf2n##id##_t),                                                                         \
     add_##id,                                                                                     \
     mul_##id,                                                                                     \
     div_##id,                                                                                     \
     div_vartime_##id,                                                                             \
     sqr_##id,                                                                                     \
     sqrt_##id,                                                                                    \
     inv_##id,                                                                                     \
     inv_vartime_##id,                                                                             \
     trace_##id,                                                                                   \
     is_zero_##id,                                                                                 \
     load_##id,                                                                                    \
     store_##id,                                                                                   \
     CURVE_ENTRIES_##by(id)},

const typed_field typed_fields[] = {GF2N_EACH_FIELD(ENTRY)};
const int typed_field_count = sizeof typed_fields / sizeof typed_fields[0];
