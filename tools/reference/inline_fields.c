/* CMake compiles this twice, and names each copy in INLINE_FIELDS. */
#include "reference/inline_fields.h"

#include <gf2n/inline.h>

#include "field_list.h"

#define AT(id, a) (*(const gf2n##id##_t *)(a))

#define ADAPTERS(id, degree_, modulus_)                                                            \
    static void add_##id(void *r, const void *a, const void *b) {                                  \
        *(gf2n##id##_t *)r = gf2n##id##_add_inline(AT(id, a), AT(id, b));                          \
    }                                                                                              \
    static void mul_##id(void *r, const void *a, const void *b) {                                  \
        *(gf2n##id##_t *)r = gf2n##id##_mul_inline(AT(id, a), AT(id, b));                          \
    }                                                                                              \
    static void sqr_##id(void *r, const void *a) {                                                 \
        *(gf2n##id##_t *)r = gf2n##id##_sqr_inline(AT(id, a));                                     \
    }                                                                                              \
    static void load_##id(void *r, const void *packed) {                                           \
        *(gf2n##id##_t *)r = gf2n##id##_load_inline(packed);                                       \
    }                                                                                              \
    static void store_##id(void *packed, const void *a) {                                          \
        gf2n##id##_store_inline(packed, AT(id, a));                                                \
    }

#define ENTRY(name, degree_, modulus_)                                                             \
    {.id = #name " (inline)",                                                                      \
     .degree = (degree_),                                                                          \
     .modulus = (modulus_),                                                                        \
     .type_size = sizeof(gf2n##name##_t),                                                          \
     .add = add_##name,                                                                            \
     .mul = mul_##name,                                                                            \
     .sqr = sqr_##name,                                                                            \
     .load = load_##name,                                                                          \
     .store = store_##name},

GF2N_EACH_INLINE_FIELD(ADAPTERS)

static const typed_field fields[] = {GF2N_EACH_INLINE_FIELD(ENTRY){0}}; /* C has no empty arrays */

const inline_fields INLINE_FIELDS = {GF2N_INLINE_CODE_PATH, fields,
                                     sizeof fields / sizeof fields[0] - 1};
