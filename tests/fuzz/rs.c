/* A codeword with errors and erasures. Within the bound the decoder must give it back. Beyond the
 * bound it must write nothing, or give another codeword that lies within the bound. */
#include "fuzz.h"
#include "reference/random.h"
#include "reference/subjects.h"

typedef struct field {
    gf2n_field *handle;
    uint8_t products[256][256]; /* from the reference */
    uint8_t powers[255];
} field;

typedef struct code {
    const field *field;
    gf2n_rs *rs;
    size_t parity, first_root, step, length;
} code;

static const field *take_field(input *in) {
    static const char *const moduli[] = {"0x11D", "0x12D", "0x187", "0x1F5"};
    static field fields[2 * COUNT(moduli)];
    const size_t index = take_below(in, COUNT(fields));
    field *f = &fields[index];
    if (f->handle != NULL)
        return f;
    CHECK(gf2n_field_new_modulus(&f->handle, moduli[index / 2],
                                 index % 2 ? GF2N_BACKEND_PORTABLE : GF2N_BACKEND_AUTO) == GF2N_OK);
    const reference ref = reference_for(f->handle);
    for (unsigned i = 0; i < 256 * 256; i++)
        reference_mul(&ref, &f->products[i / 256][i % 256], &(uint8_t){(uint8_t)(i / 256)},
                      &(uint8_t){(uint8_t)i});
    for (unsigned i = 0; i < 255; i++)
        f->powers[i] = i == 0 ? 1 : f->products[f->powers[i - 1]][2];
    return f;
}

static bool is_codeword(const code *c, const uint8_t *block) {
    for (size_t i = 0; i < c->parity; i++) {
        const uint8_t root = c->field->powers[c->step * (c->first_root + i) % 255];
        uint8_t value = 0;
        for (size_t j = 0; j < c->length; j++)
            value = c->field->products[root][value] ^ block[j];
        if (value != 0)
            return false;
    }
    return true;
}

static bool is_within_bound(const code *c, const uint8_t *a, const uint8_t *b, const bool *erased) {
    size_t distance = 0;
    for (size_t i = 0; i < c->length; i++)
        distance += erased[i] ? 1 : a[i] != b[i] ? 2 : 0;
    return distance <= c->parity;
}

static void check_decoding(const code *c, const uint8_t *sent, input *in) {
    uint8_t received[255];
    uint8_t erasures[255];
    bool erased[255] = {false};
    size_t erasure_count = 0;
    memcpy(received, sent, c->length);
    while (in->size > 0) {
        const size_t position = take_below(in, c->length);
        received[position] ^= (uint8_t)take_below(in, 256);
        if (take_below(in, 2) && !erased[position]) {
            erased[position] = true;
            erasures[erasure_count++] = (uint8_t)position;
        }
    }

    uint8_t *block = copied(received, c->length);
    uint8_t *listed = copied(erasures, erasure_count);
    uint8_t *changed = filled(0xFF, c->parity);
    size_t count = SIZE_MAX;
    const gf2n_status status =
        gf2n_rs_decode(c->rs, block, c->length, listed, erasure_count, changed, &count);
    if (is_within_bound(c, sent, received, erased))
        CHECK(status == GF2N_OK && memcmp(block, sent, c->length) == 0);
    else if (status == GF2N_OK)
        CHECK(is_codeword(c, block) && is_within_bound(c, block, received, erased));
    else
        CHECK(status == GF2N_ERR_CORRUPT && memcmp(block, received, c->length) == 0);

    size_t seen = 0;
    for (size_t i = 0; i < c->length; i++)
        if (block[i] != received[i])
            CHECK(changed[seen++] == i);
    CHECK(count == (status == GF2N_OK ? seen : SIZE_MAX));
    CHECK(is_all(0xFF, changed + seen, c->parity - seen));
    free(block);
    free(listed);
    free(changed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input in = {data, size};
    code c = {.field = take_field(&in)};
    c.parity = 1 + take_below(&in, 254);
    c.first_root = take_below(&in, 256);
    c.step = 1 + take_below(&in, 254);
    c.length = c.parity + 1 + take_below(&in, 255 - c.parity);
    const bool is_coprime = c.step % 3 != 0 && c.step % 5 != 0 && c.step % 17 != 0;
    CHECK(gf2n_rs_new(&c.rs, c.field->handle, (unsigned)c.parity, (unsigned)c.first_root,
                      (unsigned)c.step) == (is_coprime ? GF2N_OK : GF2N_ERR_ARGUMENT));
    if (!is_coprime)
        return 0;

    uint8_t message[255];
    random_seed(take_below(&in, 256));
    random_bytes(message, c.length);
    uint8_t *sent = copied(message, c.length);
    CHECK(gf2n_rs_encode(c.rs, sent, c.length) == GF2N_OK);
    CHECK(memcmp(sent, message, c.length - c.parity) == 0 && is_codeword(&c, sent));
    check_decoding(&c, sent, &in);
    free(sent);
    gf2n_rs_free(c.rs);
    return 0;
}
