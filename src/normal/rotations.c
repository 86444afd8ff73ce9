/* In a normal basis, squaring moves each bit up one place, and the top one round to bit 0. */
#include "runtime/by_element.h"

#include "core/words.h"

void gf2n_normal_square(const gf2n_field *f, uint64_t *a, unsigned times) {
    const unsigned m = f->spec->degree;
    const size_t w = word_count(f->spec);
    unpacked_element before;
    if (times % m == 0)
        return;
    for (size_t i = 0; i < w; i++) {
        before[i] = a[i];
        a[i] = 0;
    }
    add_raised(a, before, w, times % m);
    add_lowered(a, before, w, m - times % m);
    a[w - 1] &= top_word_mask(f->spec);
}

void gf2n_each_normal_sqrt(const gf2n_field *f, uint8_t *dst, const uint8_t *a, size_t count) {
    for (size_t at = 0; at < count * f->element_size; at += f->element_size) {
        unpacked_element x;
        unpack_element(f->spec, x, a + at);
        gf2n_normal_square(f, x, f->spec->degree - 1);
        pack_element(f->spec, dst + at, x);
    }
}

/* Bit i of z^2 + z is z_(i-1) + z_i. So with z_0 = 0, z_i is the sum of a_1 to a_i. */
void gf2n_normal_quadratic_root(const gf2n_field *f, uint64_t *root, const uint64_t *a) {
    uint64_t sum_so_far = a[0] & 1; /* which takes a_0 back out */
    for (unsigned i = 0; i < f->spec->words; i++) {
        uint64_t sums = a[i] ^ sum_so_far;
        for (unsigned span = 1; span < 64; span *= 2)
            sums ^= sums << span;
        root[i] = sums;
        sum_so_far = sums >> 63;
    }
}
