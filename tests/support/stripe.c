#include "support/stripe.h"

#include "support/test.h"

enum { MOST_GUARDED = 40 }; /* a guard page takes longer to set up than a shard to encode */

stripe encoded_stripe(gf2n_erasure *code, size_t size) {
    stripe s = {.code = code,
                .k = gf2n_erasure_data_count(code),
                .m = gf2n_erasure_parity_count(code),
                .size = size};
    s.count = s.k + s.m;
    s.shards = (void *)buffer_before_guard(s.count * sizeof *s.shards);
    s.originals = (void *)buffer_before_guard(s.count * sizeof *s.originals);
    s.present = (void *)buffer_before_guard(s.count * sizeof *s.present);
    uint8_t *originals = buffer_before_guard(s.count * size);
    uint8_t *together = s.count > MOST_GUARDED ? buffer_before_guard(s.count * size) : NULL;
    for (size_t i = 0; i < s.count; i++) {
        s.originals[i] = originals + i * size;
        s.shards[i] =
            memset(together != NULL ? together + i * size : buffer_before_guard(size), 0xAA, size);
        if (i < s.k) {
            random_bytes(s.originals[i], size);
            memcpy(s.shards[i], s.originals[i], size);
        }
        s.present[i] = true;
    }
    EXPECT_OK(gf2n_erasure_encode(code, s.shards, size));
    for (size_t i = s.k; i < s.count; i++)
        memcpy(s.originals[i], s.shards[i], size);
    EXPECT(stripe_is_intact(&s), "encoding changed the data");
    return s;
}

void lose(const stripe *s, size_t shard) {
    s->present[shard] = false;
    memset(s->shards[shard], 0x5C, s->size);
}

void lose_some(const stripe *s, size_t count) {
    while (count > 0) {
        const size_t shard = random_below(s->count);
        count -= s->present[shard];
        lose(s, shard);
    }
}

void restore(const stripe *s) {
    for (size_t i = 0; i < s->count; i++) {
        memcpy(s->shards[i], s->originals[i], s->size);
        s->present[i] = true;
    }
}

bool shard_is_intact(const stripe *s, size_t shard) {
    return memcmp(s->shards[shard], s->originals[shard], s->size) == 0;
}

bool stripe_is_intact(const stripe *s) {
    for (size_t i = 0; i < s->count; i++)
        if (!shard_is_intact(s, i))
            return false;
    return true;
}

gf2n_erasure *named_code(const gf2n_field *f, size_t k, size_t m, gf2n_matrix matrix) {
    gf2n_erasure *code = NULL;
    EXPECT_OK(gf2n_erasure_new(&code, f, k, m, matrix));
    return code;
}

gf2n_erasure *leopard_code(size_t k, size_t m) {
    gf2n_erasure *code = NULL;
    EXPECT_OK(gf2n_erasure_new_leopard(&code, k, m));
    return code;
}

gf2n_erasure *own_code(const gf2n_field *f, size_t k, size_t m, const void *rows) {
    gf2n_erasure *code = NULL;
    EXPECT_OK(gf2n_erasure_new_matrix(&code, f, k, m, rows));
    return code;
}

uint8_t *rows_of(const gf2n_erasure *code, size_t element_size) {
    uint8_t *rows = buffer_before_guard(gf2n_erasure_data_count(code) *
                                        gf2n_erasure_parity_count(code) * element_size);
    gf2n_erasure_rows(code, rows);
    return rows;
}
