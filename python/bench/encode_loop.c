/* The C call that compare.py sets Erasure.encode against, repeated here so that ctypes's own cost
 * does not count. */
#include <gf2n/erasure.h>

enum { DATA = 10, PARITY = 4 };

GF2N_API gf2n_erasure *new_code(void);
GF2N_API gf2n_status encode_often(const gf2n_erasure *code, const uint8_t *data, uint8_t *parity,
                                  size_t size, size_t times);

gf2n_erasure *new_code(void) {
    gf2n_erasure *code = NULL;
    (void)gf2n_erasure_new(&code, gf2n_field_get(8), DATA, PARITY, GF2N_MATRIX_CAUCHY);
    return code;
}

gf2n_status encode_often(const gf2n_erasure *code, const uint8_t *data, uint8_t *parity,
                         size_t size, size_t times) {
    gf2n_status status = GF2N_OK;
    for (size_t i = 0; i < times && status == GF2N_OK; i++)
        status = gf2n_erasure_encode_strided(code, data, size, parity, size, size);
    return status;
}
