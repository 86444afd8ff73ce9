#ifndef GF2N_RUNTIME_PRIMES_H
#define GF2N_RUNTIME_PRIMES_H

#include <stdbool.h>

/* By trial division: the numbers here are below 2^14. */
static inline bool is_prime(unsigned number) {
    for (unsigned divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0)
            return false;
    return number > 1;
}

#endif
