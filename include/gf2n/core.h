/* Status codes, the version and CPU features. The rules for every function are in gf2n.h. */
#ifndef GF2N_CORE_H
#define GF2N_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GF2N_VERSION_MAJOR 1
#define GF2N_VERSION_MINOR 1
#define GF2N_VERSION_PATCH 0

/* A multiplication takes little longer than a jump through the PLT, so calls bypass it. */
#if defined(__ELF__) && defined(__has_attribute)
#if __has_attribute(noplt)
#define GF2N_API __attribute__((visibility("default"), noplt))
#endif
#endif

#if !defined(GF2N_API) && defined(__GNUC__) && !defined(_WIN32)
#define GF2N_API __attribute__((visibility("default")))
#elif !defined(GF2N_API)
#define GF2N_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    GF2N_OK = 0,
    GF2N_ERR_ARGUMENT = 1,    /* NULL, a bad index or enum value, a nonsensical count */
    GF2N_ERR_UNSUPPORTED = 2, /* not with this degree, basis, backend or matrix, or on this CPU */
    GF2N_ERR_LIMIT = 3,       /* past a documented limit */
    GF2N_ERR_MEMORY = 4,
    GF2N_ERR_SYNTAX = 5,    /* text that cannot be read */
    GF2N_ERR_REDUCIBLE = 6, /* the modulus does not define a field */
    GF2N_ERR_ZERO = 7,      /* a divisor or a polynomial was zero, or a point repeats */
    GF2N_ERR_NO_SOLUTION = 8,
    GF2N_ERR_SIZE = 9,        /* not a whole number of elements, or a buffer too small */
    GF2N_ERR_TOO_FEW = 10,    /* fewer shards present than data shards */
    GF2N_ERR_SINGULAR = 11,   /* a matrix has no inverse, or cannot recover this loss */
    GF2N_ERR_CORRUPT = 12,    /* parity does not match, or the damage is beyond repair */
    GF2N_ERR_UNCONFIRMED = 13 /* no spare parity was left to confirm the result */
} gf2n_status;

/* A short description in English. Never NULL, even for an unknown value. */
GF2N_API const char *gf2n_strerror(gf2n_status status);

/* The version of the library in use, as "MAJOR.MINOR.PATCH". */
GF2N_API const char *gf2n_version(void);

/* The CPU features in use, such as "ssse3 pclmul avx2"; "" if none.
 *
 * The environment variable GF2N_DISABLE turns features off, with those that depend on them. It is
 * a comma list of ssse3, pclmul, avx2, avx512, gfni, vpclmul, neon and pmull, or "all". Unknown
 * names are ignored. It is read once, and not at all in set-uid programs. */
GF2N_API const char *gf2n_cpu_features(void);

#ifdef __cplusplus
}
#endif

#endif
