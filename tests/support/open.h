/* These fail the test if they cannot open the field. The caller frees it. */
#ifndef GF2N_TESTS_OPEN_H
#define GF2N_TESTS_OPEN_H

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

/* Another handle like f. This one returns the status, for tests of what can go wrong. */
static inline gf2n_status reopen(gf2n_field **out, const gf2n_field *f) {
    if (gf2n_field_basis(f) == GF2N_BASIS_POLYNOMIAL)
        return gf2n_field_new_modulus(out, gf2n_field_modulus(f), gf2n_field_backend(f));
    return gf2n_field_new(out, gf2n_field_degree(f), gf2n_field_basis(f), gf2n_field_backend(f));
}

#endif
