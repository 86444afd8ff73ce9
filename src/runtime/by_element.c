/* Where a method's products come out divided by R, one factor of each enters the chain first, and
 * so the product needs no correction. */
#include "runtime/by_element.h"

#include "arith/array_add.h"
#include "arith/bit_order.h"
#include "base/secret.h"

#define FOR_EACH_ELEMENT(at, f, count)                                                             \
    for (size_t at = 0; (at) < (count) * (f)->element_size; (at) += (f)->element_size)

static void unpack(const gf2n_field *f, uint64_t *r, const uint8_t *packed) {
    unpack_element(f->spec, r, packed);
}

static void unpack_factor(const gf2n_field *f, uint64_t *r, const uint8_t *packed) {
    unpack(f, r, packed);
    enter_chain(f, r);
}

/* dst = a + addend, where addend may be NULL. */
static void pack_sum(const gf2n_field *f, uint8_t *dst, uint64_t *a, const uint8_t *addend) {
    if (addend != NULL) {
        unpacked_element b;
        unpack(f, b, addend);
        add_words(f, a, b);
    }
    pack_element(f->spec, dst, a);
}

void gf2n_each_add(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                   size_t count) {
    const gf2n_spec layout = {.degree = f->spec->degree}; /* a copy, which dst cannot alias */
    array_add(&layout, dst, a, b, count);
}

void gf2n_each_mul(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                   size_t count) {
    FOR_EACH_ELEMENT (at, f, count)
        gf2n_each_scale(f, dst + at, a + at, b + at, 1);
}

void gf2n_each_sqr(const gf2n_field *f, uint8_t *dst, const uint8_t *a, size_t count) {
    FOR_EACH_ELEMENT (at, f, count) {
        unpacked_element x;
        unpack(f, x, a + at);
        f->scalar->method->square(f, x, 1);
        enter_chain(f, x);
        pack_sum(f, dst + at, x, NULL);
    }
}

static void scale(const gf2n_field *f, bool add, uint8_t *dst, const uint8_t *c, const uint8_t *a,
                  size_t count) {
    unpacked_element factor;
    unpack_factor(f, factor, c);
    FOR_EACH_ELEMENT (at, f, count) {
        unpacked_element x;
        unpack(f, x, a + at);
        f->scalar->method->mul(f, x, x, factor);
        pack_sum(f, dst + at, x, add ? dst + at : NULL);
    }
}

void gf2n_each_scale(const gf2n_field *f, uint8_t *dst, const uint8_t *c, const uint8_t *a,
                     size_t count) {
    scale(f, false, dst, c, a, count);
}

void gf2n_each_scale_add(const gf2n_field *f, uint8_t *dst, const uint8_t *c, const uint8_t *a,
                         size_t count) {
    scale(f, true, dst, c, a, count);
}

void gf2n_each_dot_add(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                       size_t count) {
    unpacked_element sum = {0};
    FOR_EACH_ELEMENT (at, f, count) {
        unpacked_element x;
        unpacked_element y;
        unpack(f, x, a + at);
        unpack(f, y, b + at);
        f->scalar->method->mul(f, x, x, y);
        add_words(f, sum, x);
    }
    enter_chain(f, sum);
    pack_sum(f, dst, sum, dst);
}

void gf2n_each_horner(const gf2n_field *f, uint8_t *dst, const uint8_t *y, const uint8_t *a,
                      size_t count) {
    unpacked_element factor;
    unpacked_element state;
    unpack_factor(f, factor, y);
    unpack(f, state, dst);
    FOR_EACH_ELEMENT (at, f, count) {
        unpacked_element e;
        unpack(f, e, a + at);
        f->scalar->method->mul(f, state, state, factor);
        add_words(f, state, e);
    }
    pack_sum(f, dst, state, NULL);
}

/* With a = even(x)^2 + x * odd(x)^2, the root is even(x) + sqrt(x) * odd(x). */
void gf2n_each_polynomial_sqrt(const gf2n_field *f, uint8_t *dst, const uint8_t *a, size_t count) {
    const size_t w = f->spec->words;
    unpacked_element sqrt_x;
    copy_words(f, sqrt_x, f->spec->sqrt_x.words);
    enter_chain(f, sqrt_x);
    FOR_EACH_ELEMENT (at, f, count) {
        unpacked_element x;
        unpacked_element even;
        unpacked_element odd;
        unpack(f, x, a + at);
        for (size_t i = 0; i < w; i++) {
            even[i] = odd[i] = 0;
            even[i / 2] |= even_bits(x[i], 64) << i % 2 * 32;
            odd[i / 2] |= even_bits(x[i] >> 1, 64) << i % 2 * 32;
        }
        f->scalar->method->mul(f, x, odd, sqrt_x);
        add_words(f, x, even);
        pack_sum(f, dst + at, x, NULL);
    }
}

/* Unpacks the element, and returns 1 if it is zero, else 0. */
static uint64_t unpack_and_test(const gf2n_field *f, uint64_t *r, const uint8_t *packed) {
    uint64_t any = 0;
    unpack(f, r, packed);
    for (unsigned i = 0; i < f->spec->words; i++)
        any |= r[i];
    return is_nonzero(any) ^ 1;
}

/* In a normal basis the stand-in is not the field's 1, but any nonzero element serves. */
unsigned gf2n_each_replace_zeros(const gf2n_field *f, uint8_t *dst, const uint8_t *a,
                                 size_t count) {
    uint64_t seen = 0;
    FOR_EACH_ELEMENT (at, f, count) {
        unpacked_element x;
        const uint64_t is_zero = unpack_and_test(f, x, a + at);
        seen |= is_zero;
        x[0] |= is_zero;
        pack_sum(f, dst + at, x, NULL);
    }
    return (unsigned)seen;
}

void gf2n_each_restore_zeros(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                             size_t count) {
    FOR_EACH_ELEMENT (at, f, count) {
        unpacked_element x;
        const uint64_t keep = secret_mask(unpack_and_test(f, x, b + at) ^ 1);
        unpack(f, x, a + at);
        for (unsigned i = 0; i < f->spec->words; i++)
            x[i] &= keep;
        pack_sum(f, dst + at, x, NULL);
    }
}
