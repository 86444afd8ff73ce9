/* Multiplies and divides in GF(2^64): first single elements, then a whole array.
 *
 *     cc multiply.c $(pkg-config --cflags --libs gf2n)
 */
#include <gf2n/gf2n.h>

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    const gf2n64_t a = 0x0123456789abcdef;
    const gf2n64_t b = 0xdeadbeefcafebabe;
    const gf2n64_t product = gf2n64_mul(a, b);
    printf("a * b     = %016" PRIx64 "\n", product);
    printf("a * b / b = %016" PRIx64 "\n", gf2n64_div(product, b));

    /* Arrays are packed bytes, and go through a handle. */
    enum { COUNT = 1000 };
    const gf2n_field *field = gf2n_field_get(64);
    uint8_t values[COUNT][8];
    uint8_t inverses[COUNT][8];
    for (unsigned i = 0; i < COUNT; i++)
        gf2n64_store(values[i], i + 1);

    const gf2n_status status = gf2n_inv(field, inverses, values, COUNT);
    if (status != GF2N_OK) {
        fprintf(stderr, "gf2n_inv: %s\n", gf2n_strerror(status));
        return 1;
    }
    printf("1 / x     = %016" PRIx64 "\n", gf2n64_load(inverses[1]));

    return gf2n64_div(product, b) == a && gf2n64_mul(gf2n64_load(inverses[1]), 2) == 1 ? 0 : 1;
}
