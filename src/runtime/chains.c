/* Inversion and the roots of z^2 + z = a, for a field that has no tables for them.
 *
 * Each builds a product or a sum over the conjugates a^(2^i), for i below some count. The value for
 * k conjugates, squared k times, is the value for the next k. So the count can double or grow by
 * one in a step, and its binary digits are a chain: about n squarings and 2 log n products in all.
 * In a normal basis each run of squarings is one rotation.
 */
#include "runtime/by_element.h"

static unsigned highest_bit(unsigned count) {
    unsigned bit = 0;
    while (count >> bit > 1)
        bit++;
    return bit;
}

static void conjugate(const gf2n_field *f, uint64_t *r, const uint64_t *a, unsigned times) {
    copy_words(f, r, a);
    f->scalar->method->square(f, r, times);
}

/* Itoh-Tsujii: 1/a is the square of the product of n - 1 conjugates. */
static void invert(const gf2n_field *f, uint64_t *product, const uint64_t *a) {
    const gf2n_method *method = f->scalar->method;
    const unsigned count = f->spec->degree - 1;
    copy_words(f, product, a);
    for (unsigned bit = highest_bit(count); bit-- > 0;) {
        unpacked_element later;
        conjugate(f, later, product, count >> (bit + 1));
        method->mul(f, product, product, later);
        if (count >> bit & 1) {
            method->square(f, product, 1);
            method->mul(f, product, product, a);
        }
    }
    method->square(f, product, 1);
}

void gf2n_chain_inv(const gf2n_field *f, uint8_t *dst, const uint8_t *a, size_t count) {
    for (size_t at = 0; at < count * f->element_size; at += f->element_size) {
        unpacked_element x;
        unpacked_element inverse;
        unpack_element(f->spec, x, a + at);
        enter_chain(f, x);
        invert(f, inverse, x);
        leave_chain(f, inverse);
        pack_element(f->spec, dst + at, inverse);
    }
}

/* For odd n: the sum of every other conjugate. */
static void half_trace(const gf2n_field *f, uint64_t *z, const uint64_t *a) {
    copy_words(f, z, a);
    for (unsigned i = 0; i < f->spec->degree / 2; i++) {
        f->scalar->method->square(f, z, 2);
        add_words(f, z, a);
    }
}

/* Over the first so many conjugates a_i of a and t_i of t. */
typedef struct conjugate_sums {
    unpacked_element of_a, of_t;
    unpacked_element of_pairs; /* a_i t_j, for i < j */
} conjugate_sums;

/* Extends sums over `count` conjugates by those of `more`, which may be the same. */
static void extend(const gf2n_field *f, conjugate_sums *sums, const conjugate_sums *more,
                   unsigned count) {
    conjugate_sums later;
    unpacked_element across;
    conjugate(f, later.of_a, more->of_a, count);
    conjugate(f, later.of_t, more->of_t, count);
    conjugate(f, later.of_pairs, more->of_pairs, count);
    f->scalar->method->mul(f, across, sums->of_a, later.of_t);
    add_words(f, sums->of_a, later.of_a);
    add_words(f, sums->of_t, later.of_t);
    add_words(f, sums->of_pairs, later.of_pairs);
    add_words(f, sums->of_pairs, across);
}

/* For any n. Where t has trace 1, the sum z of all the pairs has z^2 + z = a + t * trace(a). */
static void sum_of_pairs(const gf2n_field *f, uint64_t *z, const uint64_t *a) {
    const unsigned n = f->spec->degree;
    const uint64_t *traces = f->spec->trace_mask;
    conjugate_sums first = {.of_a = {0}};
    size_t i = 0;
    while (traces[i] == 0)
        i++;
    first.of_t[i] = traces[i] & (0 - traces[i]);
    enter_chain(f, first.of_t);
    copy_words(f, first.of_a, a);

    conjugate_sums sums = first;
    for (unsigned bit = highest_bit(n); bit-- > 0;) {
        extend(f, &sums, &sums, n >> (bit + 1));
        if (n >> bit & 1) {
            const conjugate_sums rest = sums;
            sums = first;
            extend(f, &sums, &rest, 1);
        }
    }
    copy_words(f, z, sums.of_pairs);
}

void gf2n_chain_quadratic_root(const gf2n_field *f, uint64_t *root, const uint64_t *a) {
    unpacked_element x;
    copy_words(f, x, a);
    enter_chain(f, x);
    (f->spec->degree % 2 != 0 ? half_trace : sum_of_pairs)(f, root, x);
    leave_chain(f, root);
    root[0] &= ~UINT64_C(1);
}
