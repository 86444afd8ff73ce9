/* Rabin's test. x^(2^k) + x is the product of the irreducible polynomials whose degree divides k.
 * So f is irreducible exactly if it divides that for k = n, and is coprime to it for each n / p,
 * where p is a prime. That is n squarings, and one run of Euclid's algorithm on the product of the
 * others. A dense f is the worst case, so no input can make it long. */
#define GF2N_WORDS 64
#define GF2N_KEEP_LOOPS

#include "runtime/irreducible.h"

#include "arith/binary_euclid.h"
#include "runtime/primes.h"

/* Euclid's algorithm ends for any odd modulus, but only a unit has an inverse for it to find. */
static bool is_unit(const gf2n_field *ring, const uint64_t *a) {
    unpacked_element product;
    binary_euclid_invert(ring->spec, product, a);
    ring->scalar->method->mul(ring, product, product, a);
    product[0] ^= 1;
    return words_are_zero(ring->spec, product);
}

bool gf2n_is_field(const gf2n_field *ring, uint64_t *sqrt_x) {
    const gf2n_method *method = ring->scalar->method;
    const unsigned n = ring->spec->degree;
    unpacked_element power = {2}; /* x^(2^k) */
    unpacked_element shared_factors = {1};
    for (unsigned k = 1; k < n; k++) {
        method->square(ring, power, 1);
        if (n % k == 0 && is_prime(n / k)) {
            power[0] ^= 2;
            method->mul(ring, shared_factors, shared_factors, power);
            power[0] ^= 2;
        }
    }
    memcpy(sqrt_x, power, ring->spec->words * sizeof *power);
    method->square(ring, power, 1);
    power[0] ^= 2;
    return words_are_zero(ring->spec, power) && is_unit(ring, shared_factors);
}
