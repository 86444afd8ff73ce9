#include "gf256/blocks.h"

#include <stdio.h>

static unsigned random_step(void) {
    unsigned step = 0;
    while (step % 3 == 0 || step % 5 == 0 || step % 17 == 0)
        step = (unsigned)random_below(255);
    return step;
}

parameters parameters_at(int index) {
    static const parameters listed[] = {
        {0x187, 32, 112, 11, 255}, {0x187, 16, 120, 11, 255}, /* CCSDS */
        {0x11D, 16, 0, 1, 204},                               /* DVB */
        {0x11D, 10, 0, 1, 26},     {0x11D, 30, 0, 1, 148},    /* QR */
        {0x12D, 5, 1, 1, 8},       {0x12D, 68, 1, 1, 242},    /* Data Matrix */
        {0x11D, 1, 0, 1, 2},       {0x11D, 1, 255, 254, 255}, {0x11D, 254, 255, 254, 255},
        {0x11D, 253, 254, 2, 255}, {0x11D, 2, 1, 1, 255},
    };
    static const unsigned edges[] = {3,  4,  7,  8,  9,  15, 17,  21,  22,  31,
                                     33, 42, 43, 63, 64, 65, 127, 128, 129, 193};
    const size_t i = (size_t)index;
    random_seed(0x6F256 + i);
    if (i < COUNT(listed))
        return listed[i];

    parameters p = {.modulus = moduli[i % PRIMITIVE_COUNT]};
    p.parity = i - COUNT(listed) < COUNT(edges) ? edges[i - COUNT(listed)]
                                                : 1 + (unsigned)random_below(i % 8 == 0 ? 254 : 40);
    p.first_root = (unsigned)random_below(256);
    p.step = random_step();
    p.length = i % 3 == 0 ? FULL_LENGTH : p.parity + 1 + random_below(FULL_LENGTH - p.parity);
    return p;
}

code open_code(parameters p, gf2n_backend backend) {
    code c = {.p = p, .field = open_field(p.modulus, backend)};
    snprintf(c.name, sizeof c.name, "0x%X, parity %u, root %u, step %u", p.modulus, p.parity,
             p.first_root, p.step);
    EXPECT_OK(gf2n_rs_new(&c.rs, c.field, p.parity, p.first_root, p.step));
    return c;
}

void close_code(const code *c) {
    gf2n_rs_free(c->rs);
    gf2n_field_free(c->field);
}

static uint8_t slow_power(unsigned modulus, uint8_t a, unsigned exponent) {
    uint8_t power = 1;
    for (; exponent > 0; exponent /= 2, a = slow_product(modulus, a, a))
        power = exponent % 2 ? slow_product(modulus, power, a) : power;
    return power;
}

bool is_codeword(const code *c, const uint8_t *block) {
    const parameters p = c->p;
    for (unsigned i = 0; i < p.parity; i++) {
        const uint8_t root = slow_power(p.modulus, 2, p.step * (p.first_root + i));
        uint8_t value = 0;
        for (size_t at = 0; at < p.length; at++)
            value = slow_product(p.modulus, value, root) ^ block[at];
        if (value != 0)
            return false;
    }
    return true;
}

void random_codeword(const code *c, uint8_t *block) {
    random_bytes(block, c->p.length);
    EXPECT_OK(gf2n_rs_encode(c->rs, block, c->p.length));
}

erasures damage(const code *c, uint8_t *block, size_t errors, size_t erasure_count) {
    erasures erased = {.count = erasure_count};
    uint8_t *positions = erased.positions;
    for (size_t i = 0; i < c->p.length; i++)
        positions[i] = (uint8_t)i;
    for (size_t i = 0; i < erasure_count + errors && i < c->p.length; i++) {
        const size_t drawn = i + random_below(c->p.length - i);
        const uint8_t position = positions[drawn];
        positions[drawn] = positions[i];
        positions[i] = position;
        if (i >= erasure_count || random_below(4) > 0)
            block[position] ^= (uint8_t)(1 + random_below(255));
    }
    return erased;
}

size_t distance(const code *c, const uint8_t *a, const uint8_t *b, const erasures *erased) {
    size_t errors = 0;
    for (size_t at = 0; at < c->p.length; at++)
        errors += a[at] != b[at];
    for (size_t i = 0; i < erased->count; i++)
        errors -= a[erased->positions[i]] != b[erased->positions[i]];
    return 2 * errors + erased->count;
}

bool decode(const code *c, uint8_t *block, const erasures *erased) {
    const size_t length = c->p.length;
    uint8_t before[FULL_LENGTH];
    uint8_t changed[FULL_LENGTH];
    uint8_t expected[FULL_LENGTH];
    size_t count = SIZE_MAX;
    memcpy(before, block, length);
    memset(changed, 0xFF, sizeof changed);
    memset(expected, 0xFF, sizeof expected);

    const gf2n_status status =
        gf2n_rs_decode(c->rs, block, length, erased->positions, erased->count, changed, &count);
    size_t differences = 0;
    for (size_t at = 0; at < length; at++)
        if (block[at] != before[at])
            expected[differences++] = (uint8_t)at;
    EXPECT(memcmp(changed, expected, sizeof changed) == 0, "%s: wrong positions", c->name);
    if (status == GF2N_OK)
        EXPECT(count == differences && distance(c, before, block, erased) <= c->p.parity,
               "%s: a wrong count, or a block past the radius", c->name);
    else
        EXPECT(status == GF2N_ERR_CORRUPT && differences == 0 && count == SIZE_MAX,
               "%s: '%s', or a failure wrote", c->name, gf2n_strerror(status));
    return status == GF2N_OK;
}
