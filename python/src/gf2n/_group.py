"""The order of a field's multiplicative group, 2^n - 1, in prime factors."""

import functools
import itertools
import math

from ._errors import LimitError

# Up to here the hardest is 2^101 - 1, whose smaller factor has 43 bits.
_MAX_DEGREE = 128


@functools.cache
def primes_of_order(degree: int) -> frozenset[int]:
    if degree > _MAX_DEGREE:
        raise LimitError(f"this needs the factors of 2^n - 1, so n must be at most {_MAX_DEGREE}")
    # 2^d - 1 divides it for each divisor d, which parts factors that would take long to find.
    primes = {p for d in range(2, degree) if degree % d == 0 for p in primes_of_order(d)}
    rest = (1 << degree) - 1
    for prime in primes:
        while rest % prime == 0:
            rest //= prime
    return frozenset(primes | _primes_of(rest, degree))


def _primes_of(odd: int, degree: int) -> set[int]:
    if odd == 1:
        return set()
    if _is_prime(odd):
        return {odd}
    factor = _factor_of(odd, degree)
    return _primes_of(factor, degree) | _primes_of(odd // factor, degree)


def _is_prime(odd: int) -> bool:
    """Miller and Rabin's test. The tests compare its outcome with galois's at every degree."""
    twos = ((odd - 1) & (1 - odd)).bit_length() - 1
    for base in (3, 5, 7, 11, 13):
        powers = [pow(base, (odd - 1) >> shift, odd) for shift in range(1, twos + 1)]
        if base != odd and powers[-1] != 1 and odd - 1 not in powers:
            return False
    return True


def _factor_of(composite: int, degree: int) -> int:
    """Pollard's rho, with Brent's search for the cycle. The degree divides p - 1 for each prime p
    that is left, so such powers take few values modulo p, and the walk comes round sooner."""
    for constant in itertools.count(1):
        walker, factor, lap = 2, 1, 1
        while factor == 1:
            marker, product = walker, 1
            for _ in range(lap):
                walker = pow(walker, 2 * degree, composite) + constant
                product = product * (walker - marker) % composite
            factor, lap = math.gcd(product, composite), 2 * lap
        if factor != composite:
            break
    return factor
