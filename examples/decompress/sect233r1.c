/* The curve is y^2 + xy = x^3 + x^2 + b. Dividing by x^2 and putting z = y / x gives
 * z^2 + z = x + 1 + b / x^2, whose two roots differ in bit 0. A compressed point keeps that bit. */
#include "sect233r1.h"

#include <gf2n/gf2n.h>

static const gf2n233_t one = {{1}};
static const gf2n233_t curve_b = {
    {0x81fe115f7d8f90ad, 0x213b333b20e9ce42, 0x332c7f8c0923bb58, 0x00000066647ede6c}};

static void reverse(uint8_t *to, const uint8_t *from) {
    for (int i = 0; i < COORDINATE_SIZE; i++)
        to[i] = from[COORDINATE_SIZE - 1 - i];
}

static void write_coordinate(uint8_t *big_endian, const gf2n233_t *a) {
    uint8_t packed[COORDINATE_SIZE];
    gf2n233_store(packed, a);
    reverse(big_endian, packed);
}

static bool recover_y(gf2n233_t *y, const gf2n233_t *x, bool z_is_odd) {
    if (gf2n233_is_zero(x)) {
        gf2n233_sqrt(y, &curve_b);
        return true;
    }
    gf2n233_t z;
    gf2n233_sqr(&z, x);
    gf2n233_div_vartime(&z, &curve_b, &z);
    gf2n233_add(&z, &z, x);
    gf2n233_add(&z, &z, &one);
    if (gf2n233_solve_quadratic(&z, &z) != GF2N_OK)
        return false;
    if (z_is_odd)
        gf2n233_add(&z, &z, &one);
    gf2n233_mul(y, x, &z);
    return true;
}

bool sect233r1_decompress(uint8_t point[UNCOMPRESSED_SIZE],
                          const uint8_t compressed[COMPRESSED_SIZE]) {
    /* load would ignore the 7 spare bits, and so let one point have many encodings. */
    if ((compressed[0] != 2 && compressed[0] != 3) || compressed[1] > 1)
        return false;

    uint8_t packed[COORDINATE_SIZE];
    gf2n233_t x;
    gf2n233_t y;
    reverse(packed, compressed + 1);
    gf2n233_load(&x, packed);
    if (!recover_y(&y, &x, compressed[0] == 3))
        return false;

    point[0] = 4;
    write_coordinate(point + 1, &x);
    write_coordinate(point + 1 + COORDINATE_SIZE, &y);
    return true;
}
