/* Packed elements of any size, moved and tested in constant time. */
#ifndef GF2N_CORE_ELEMENTS_H
#define GF2N_CORE_ELEMENTS_H

#include "base/secret.h"
#include "core/ops.h"

typedef uint8_t packed_element[GF2N_MAX_ELEMENT_SIZE];

/* The bits of an element's last byte that lie below the degree. */
static inline uint8_t top_byte_mask(const gf2n_field *f) {
    return (uint8_t)(0xFF >> (0 - f->spec->degree) % 8);
}

/* 1 or 0. Stray high bits do not count. */
static inline uint64_t element_is_nonzero(const gf2n_field *f, const uint8_t *a) {
    const size_t last = f->element_size - 1;
    uint8_t bits = a[last] & top_byte_mask(f);
    for (size_t i = 0; i < last; i++)
        bits |= a[i];
    return is_nonzero(bits);
}

/* Drops stray high bits. The two may overlap. */
static inline void copy_elements(const gf2n_field *f, uint8_t *dst, const uint8_t *a,
                                 size_t count) {
    const size_t size = f->element_size;
    const uint8_t mask = top_byte_mask(f);
    if (count > 0)
        memmove(dst, a, count * size);
    for (size_t i = 1; mask != 0xFF && i <= count; i++)
        dst[i * size - 1] &= mask;
}

static inline void clear_elements(const gf2n_field *f, uint8_t *dst, size_t count) {
    if (count > 0)
        memset(dst, 0, count * f->element_size);
}

/* Sets every element to a value, which may be the first of them. The count is at least 1. */
static inline void fill_elements(const gf2n_field *f, uint8_t *dst, const uint8_t *value,
                                 size_t count) {
    const size_t size = f->element_size;
    memmove(dst, value, size);
    for (size_t done = 1; done < count; done *= 2)
        memcpy(dst + done * size, dst, GF2N_MIN(done, count - done) * size);
}

GF2N_INLINE void move_each(uint8_t *dst, ptrdiff_t dst_step, const uint8_t *a, ptrdiff_t a_step,
                           size_t count, size_t size) {
    const ptrdiff_t dst_stride = dst_step * (ptrdiff_t)size;
    const ptrdiff_t a_stride = a_step * (ptrdiff_t)size;
    ptrdiff_t i = 0;
    for (; i + 4 <= (ptrdiff_t)count; i += 4)
        GF2N_UNROLLED_FOR (ptrdiff_t j = 0; j < 4; j++)
            memcpy(dst + (i + j) * dst_stride, a + (i + j) * a_stride, size);
    for (; i < (ptrdiff_t)count; i++)
        memcpy(dst + i * dst_stride, a + i * a_stride, size);
}

/* dst[i * dst_step] = a[i * a_step]. The usual sizes need no call for each element. */
GF2N_INLINE void move_elements(const gf2n_field *f, uint8_t *dst, ptrdiff_t dst_step,
                               const uint8_t *a, ptrdiff_t a_step, size_t count) {
    const size_t size = f->element_size;
    if (size == 8)
        move_each(dst, dst_step, a, a_step, count, 8);
    else if (size == 16)
        move_each(dst, dst_step, a, a_step, count, 16);
    else if (size == 4)
        move_each(dst, dst_step, a, a_step, count, 4);
    else if (size == 2)
        move_each(dst, dst_step, a, a_step, count, 2);
    else if (size == 1)
        move_each(dst, dst_step, a, a_step, count, 1);
    else
        move_each(dst, dst_step, a, a_step, count, size);
}

static inline void reverse_elements(const gf2n_field *f, uint8_t *dst, const uint8_t *a,
                                    size_t count) {
    if (count > 0)
        move_elements(f, dst, 1, a + (count - 1) * f->element_size, -1, count);
}

/* Whether a caller's argument can be so many elements. */
static inline bool holds_elements(const gf2n_field *f, const void *elements, uint64_t count) {
    return count == 0 || (elements != NULL && count <= PTRDIFF_MAX / f->element_size);
}

#endif
