/* Array functions in one field, to measure what a static link takes for them. */
#include <gf2n/gf2n.h>

int main(void) {
    const gf2n_field *f = gf2n128_field();
    const uint8_t x[16] = {2};
    uint8_t a[16] = {0};
    a[15] = 0x80;
    gf2n_mul(f, a, a, x, 1);
    const bool wrapped = a[0] == 0x87;
    gf2n_scale_add(f, a, x, x, 1);
    gf2n_horner(f, a, x, x, 1);
    return wrapped && gf2n_div(f, a, a, x, 1) == GF2N_OK && a[0] == 0x81 ? 0 : 1;
}
