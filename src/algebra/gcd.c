/* Euclid's algorithm. */
#include "algebra/ring.h"

gf2n_poly gf2n_gcd(gf2n_ring *r, uint8_t *a, size_t a_count, uint8_t *b, size_t b_count) {
    a_count = true_count(r, (gf2n_poly){a, a_count});
    b_count = true_count(r, (gf2n_poly){b, b_count});
    while (b_count > 0 && !r->work.has_failed) {
        gf2n_divide(r, a, a_count, (gf2n_poly){b, b_count});
        uint8_t *remainder = a;
        const size_t count = true_count(r, (gf2n_poly){a, GF2N_MIN(a_count, b_count - 1)});
        a = b;
        a_count = b_count;
        b = remainder;
        b_count = count;
    }
    if (a_count > 0)
        gf2n_divide(r, a, a_count, top_of(r, (gf2n_poly){a, a_count}, 1));
    return (gf2n_poly){a, a_count};
}
