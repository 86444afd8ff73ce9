#include <gf2n/core.h>

const char *gf2n_strerror(gf2n_status status) {
    switch (status) {
    case GF2N_OK: return "success";
    case GF2N_ERR_ARGUMENT: return "invalid argument";
    case GF2N_ERR_UNSUPPORTED:
        return "not supported for this degree, basis, backend, matrix or CPU";
    case GF2N_ERR_LIMIT: return "a documented limit was exceeded";
    case GF2N_ERR_MEMORY: return "out of memory";
    case GF2N_ERR_SYNTAX: return "the text cannot be read";
    case GF2N_ERR_REDUCIBLE: return "the modulus is reducible, so it does not define a field";
    case GF2N_ERR_ZERO: return "division by zero, a repeated point or the zero polynomial";
    case GF2N_ERR_NO_SOLUTION: return "the equation has no solution";
    case GF2N_ERR_SIZE:
        return "the size is not a whole number of elements, or the buffer is too small";
    case GF2N_ERR_TOO_FEW: return "too few shards are present";
    case GF2N_ERR_SINGULAR: return "the matrix has no inverse, or cannot recover this loss";
    case GF2N_ERR_CORRUPT: return "the parity does not match, or the damage is beyond repair";
    case GF2N_ERR_UNCONFIRMED: return "no spare parity is left to confirm the result";
    }
    return "unknown status";
}
