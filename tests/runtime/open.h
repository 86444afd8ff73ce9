/* These fail the test if they cannot open the field. The caller frees it. */
#ifndef GF2N_TESTS_RUNTIME_OPEN_H
#define GF2N_TESTS_RUNTIME_OPEN_H

#include "support/test.h"

static inline gf2n_field *open_degree(unsigned degree, gf2n_basis basis, gf2n_backend backend) {
    gf2n_field *f = NULL;
    const gf2n_status status = gf2n_field_new(&f, degree, basis, backend);
    EXPECT(status == GF2N_OK, "degree %u, basis %d: %s", degree, (int)basis, gf2n_strerror(status));
    return f;
}

static inline gf2n_field *open_modulus(const char *modulus, gf2n_backend backend) {
    gf2n_field *f = NULL;
    const gf2n_status status = gf2n_field_new_modulus(&f, modulus, backend);
    EXPECT(status == GF2N_OK, "%.60s: %s", modulus, gf2n_strerror(status));
    return f;
}

#endif
