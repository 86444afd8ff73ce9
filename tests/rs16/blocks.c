#include "rs16/blocks.h"

#include <stdio.h>

static const unsigned primitive_moduli[] = {0x7,    0xB,    0x13,   0x25,   0x43,
                                            0x89,   0x187,  0x211,  0x409,  0x805,
                                            0x1069, 0x201B, 0x4443, 0x8003, 0x1100B};

static const unsigned listed[][5] = {{0x409, 30, 0, 1, 544},
                                     {0x409, 14, 0, 1, 528},
                                     {0x13, 6, 1, 1, 10},
                                     {0x43, 10, 1, 1, 20},
                                     {0x1069, 60, 1, 1, 1664},
                                     {0x7, 1, 0, 1, 2},
                                     {0x7, 2, 3, 2, 3},
                                     {0x13, 14, 15, 14, 15},
                                     {0x11D, 254, 255, 254, 255},
                                     {0x409, 3, 1023, 1022, 1023},
                                     {0x805, 512, 5, 3, 600},
                                     {0x805, 513, 5, 3, 1025},
                                     {0x1100B, 9, 65534, 65534, 65535},
                                     {0x1100B, 8, 1, 1, 9}};

static unsigned common_divisor(unsigned a, unsigned b) {
    while (b != 0) {
        const unsigned rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static code random_code(size_t degree, bool has_small_roots) {
    const size_t order = ((size_t)1 << degree) - 1;
    const size_t most = has_small_roots && order > 127 ? 127 : order;
    code c = {.modulus = primitive_moduli[degree - 2],
              .first_root = (unsigned)random_below(most + 1),
              .length = 2 + random_below((order < 700 ? order : 700) - 1)};
    c.parity = 1 + (unsigned)random_below(c.length < 42 ? c.length - 1 : 41);
    do
        c.step = (unsigned)random_below(most);
    while (common_divisor(c.step, (unsigned)order) != 1);
    return c;
}

code open_code(int index) {
    random_seed((uint64_t)index);
    code c = random_code(2 + (size_t)index % COUNT(primitive_moduli), index % 2 == 0);
    if ((size_t)index < COUNT(listed)) {
        const unsigned *p = listed[index];
        c = (code){
            .modulus = p[0], .parity = p[1], .first_root = p[2], .step = p[3], .length = p[4]};
    }
    snprintf(c.name, sizeof c.name, "0x%x", c.modulus);
    c.field = open_modulus(c.name, index % 7 == 6 ? GF2N_BACKEND_COMB : GF2N_BACKEND_AUTO);
    snprintf(c.name, sizeof c.name, "0x%x, %u of %zu, roots %u by %u", c.modulus, c.parity,
             c.length, c.first_root, c.step);
    EXPECT_OK(gf2n_rs16_new(&c.rs, c.field, c.parity, c.first_root, c.step));
    return c;
}

void close_code(const code *c) {
    gf2n_rs16_free(c->rs);
    gf2n_field_free(c->field);
}

static uint16_t *take_symbols(size_t count) {
    return (uint16_t *)(void *)buffer_before_guard(count * sizeof(uint16_t));
}

uint16_t *copy_block(const code *c, const uint16_t *block) {
    return memcpy(take_symbols(c->length), block, c->length * sizeof *block);
}

static uint16_t random_symbol(const code *c) {
    return (uint16_t)random_below((size_t)1 << gf2n_field_degree(c->field));
}

uint16_t *random_codeword(const code *c) {
    uint16_t *block = take_symbols(c->length);
    for (size_t i = 0; i < c->length; i++)
        block[i] = i < c->length - c->parity ? random_symbol(c) : UINT16_MAX;
    EXPECT_OK(gf2n_rs16_encode(c->rs, block, c->length));
    return block;
}

bool is_codeword(const code *c, const uint16_t *block) {
    const reference ref = reference_for(c->field);
    uint8_t *packed = buffer_before_guard(c->length * ref.size);
    for (size_t i = 0; i < c->length; i++)
        reference_from_integer(&ref, packed + i * ref.size, block[i]);
    for (uint64_t i = 0; i < c->parity; i++) {
        const uint64_t exponent = c->step * (c->first_root + i) % ((1U << ref.degree) - 1);
        uint8_t root[2] = {2};
        uint8_t value[2] = {0};
        gf2n_pow(c->field, root, root, (uint8_t[]){(uint8_t)exponent, (uint8_t)(exponent >> 8)}, 2);
        gf2n_horner(c->field, value, root, packed, c->length);
        if (!reference_is_zero(&ref, value))
            return false;
    }
    return true;
}

erasures damage(const code *c, uint16_t *block, size_t errors, size_t erasure_count) {
    const erasures erased = {erasure_count, take_symbols(c->parity + 1)};
    uint8_t *is_taken = buffer_before_guard(c->length);
    for (size_t i = 0; i < erasure_count + errors;) {
        const size_t position = i == 1 && !is_taken[0] ? 0 : random_below(c->length);
        const uint16_t error = i % 4 == 3 && i < erasure_count ? 0 : random_symbol(c);
        if (is_taken[position] || (error == 0 && i >= erasure_count))
            continue;
        is_taken[position] = 1;
        block[position] ^= error;
        if (i < erasure_count)
            erased.positions[i] = (uint16_t)position;
        i++;
    }
    return erased;
}

size_t distance(const code *c, const uint16_t *a, const uint16_t *b, erasures erased) {
    size_t errors = 0;
    for (size_t i = 0; i < c->length; i++)
        errors += a[i] != b[i];
    for (size_t i = 0; i < erased.count; i++)
        errors -= a[erased.positions[i]] != b[erased.positions[i]];
    return 2 * errors + erased.count;
}

bool decode(const code *c, uint16_t *block, erasures erased) {
    const uint16_t *before = copy_block(c, block);
    uint16_t *changed = take_symbols(c->parity + (erased.count > c->parity));
    size_t count = SIZE_MAX;
    if (erased.count > 0)
        memcpy(changed, erased.positions, erased.count * sizeof *changed);
    const gf2n_status status =
        gf2n_rs16_decode(c->rs, block, c->length, changed, erased.count, changed, &count);
    if (status != GF2N_OK) {
        EXPECT(status == GF2N_ERR_CORRUPT && count == SIZE_MAX &&
                   memcmp(block, before, c->length * sizeof *block) == 0,
               "%s: %s, or a failure wrote", c->name, gf2n_strerror(status));
        return false;
    }
    size_t listed_count = 0;
    for (size_t i = 0; i < c->length; i++)
        if (block[i] != before[i])
            EXPECT(listed_count < count && changed[listed_count++] == i, "%s: %zu is not listed",
                   c->name, i);
    EXPECT(listed_count == count && distance(c, block, before, erased) <= c->parity,
           "%s: too many changes", c->name);
    return true;
}
