/* Packed elements through GF-Complete. */
#ifndef GF2N_REFERENCE_GF_COMPLETE_FIELD_H
#define GF2N_REFERENCE_GF_COMPLETE_FIELD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#include <gf_complete.h>

static inline bool gf_complete_has(unsigned degree) {
    return degree == 8 || degree == 16 || degree == 32 || degree == 64 || degree == 128;
}

/* Its 128-bit elements are two host-order words, high word first. Smaller ones are in w[1]. */
typedef struct gf_complete_value {
    uint64_t w[2];
} gf_complete_value;

static inline gf_complete_value to_gf_complete(unsigned degree, const uint8_t *packed) {
    gf_complete_value v = {{0, 0}};
    for (size_t i = 0; i < degree / 8; i++)
        v.w[1 - i / 8] |= (uint64_t)packed[i] << i % 8 * 8;
    return v;
}

static inline void from_gf_complete(unsigned degree, uint8_t *packed, gf_complete_value v) {
    for (size_t i = 0; i < degree / 8; i++)
        packed[i] = (uint8_t)(v.w[1 - i / 8] >> i % 8 * 8);
}

/* r[i] = a[i] * b[i] with &gf->multiply as the function, or a[i] / b[i] with &gf->divide. */
static inline void gf_complete_apply(gf_t *gf, const gf_func_a_b *function, unsigned degree,
                                     gf_complete_value *r, gf_complete_value *a,
                                     gf_complete_value *b, size_t count) {
    if (degree == 128)
        for (size_t i = 0; i < count; i++)
            function->w128(gf, a[i].w, b[i].w, r[i].w);
    else if (degree == 64)
        for (size_t i = 0; i < count; i++)
            r[i].w[1] = function->w64(gf, a[i].w[1], b[i].w[1]);
    else
        for (size_t i = 0; i < count; i++)
            r[i].w[1] = function->w32(gf, (uint32_t)a[i].w[1], (uint32_t)b[i].w[1]);
}

static inline void gf_complete_invert(gf_t *gf, unsigned degree, gf_complete_value *r,
                                      gf_complete_value *a, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (degree == 128)
            gf->inverse.w128(gf, a[i].w, r[i].w);
        else if (degree == 64)
            r[i].w[1] = gf->inverse.w64(gf, a[i].w[1]);
        else
            r[i].w[1] = gf->inverse.w32(gf, (uint32_t)a[i].w[1]);
    }
}

#ifdef __cplusplus
}
#endif

#endif
