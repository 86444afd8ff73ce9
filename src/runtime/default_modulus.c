/* The default moduli. Finding one takes up to a few thousand tests of irreducibility, which would
 * be seconds at the highest degrees, so they are tabulated. */
#include "runtime/default_modulus.h"

#include "core/words.h"

/* Those between x^n and 1, highest first. A trinomial's last two are 0. */
typedef uint16_t middle_exponents[3];

static const middle_exponents least_moduli[GF2N_MAX_DEGREE + 1] = {
#include "runtime/least_moduli.inc"
};

/* Where other libraries' data or a standard decides otherwise. */
static const struct {
    uint16_t degree;
    middle_exponents exponents;
} exceptions[] = {{8, {4, 3, 2}}, {16, {12, 3, 1}}, {32, {22, 2, 1}}, {127, {63}}, {239, {158}}};

void gf2n_default_modulus(unsigned degree, uint64_t *tail) {
    const uint16_t *exponents = least_moduli[degree];
    for (size_t i = 0; i < GF2N_COUNT(exceptions); i++)
        if (exceptions[i].degree == degree)
            exponents = exceptions[i].exponents;

    memset(tail, 0, words_for(degree) * sizeof *tail);
    tail[0] = 1;
    for (size_t i = 0; i < GF2N_COUNT(least_moduli[0]); i++)
        set_bit(tail, exponents[i]);
}
