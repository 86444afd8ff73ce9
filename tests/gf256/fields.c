#include "gf256/fields.h"

#include <stdio.h>
#include <stdlib.h>

const unsigned moduli[MODULUS_COUNT] = {0x11D, 0x12B, 0x12D, 0x14D, 0x15F, 0x163, 0x165, 0x169,
                                        0x171, 0x187, 0x18D, 0x1A9, 0x1C3, 0x1CF, 0x1E7, 0x1F5,
                                        0x11B, 0x139, 0x13F, 0x177, 0x17B, 0x18B, 0x19F, 0x1A3,
                                        0x1B1, 0x1BD, 0x1D7, 0x1DD, 0x1F3, 0x1F9};

gf2n_field *open_field(unsigned modulus, gf2n_backend backend) {
    char text[16];
    snprintf(text, sizeof text, "0x%X", modulus);
    gf2n_field *f = NULL;
    const gf2n_status status = gf2n_field_new_modulus(&f, text, backend);
    EXPECT(status == GF2N_OK || (status == GF2N_ERR_UNSUPPORTED && backend > GF2N_BACKEND_PORTABLE),
           "%s: %s", text, gf2n_strerror(status));
    return f;
}

uint8_t slow_product(unsigned modulus, uint8_t a, uint8_t b) {
    unsigned product = 0;
    for (unsigned bit = 8; bit-- > 0;)
        product = product << 1 ^ (product >> 7) * modulus ^ (b >> bit & 1U) * a;
    return (uint8_t)product;
}

size_t from_hex(uint8_t *bytes, const char *text) {
    const size_t count = strlen(text) / 2;
    for (size_t i = 0; i < count; i++)
        bytes[i] = (uint8_t)strtoul((char[]){text[2 * i], text[2 * i + 1], 0}, NULL, 16);
    return count;
}
