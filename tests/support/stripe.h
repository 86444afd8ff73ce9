/* Shards for the tests of erasure codes. */
#ifndef GF2N_TESTS_STRIPE_H
#define GF2N_TESTS_STRIPE_H

#include "reference/subjects.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct stripe {
    gf2n_erasure *code;
    size_t k, m, count, size;
    uint8_t **shards;    /* each ends at a guard page, or in a wide code at the next shard */
    uint8_t **originals; /* what they held after encoding */
    bool *present;
} stripe;

/* Random data, encoded over parity buffers that were full of 0xAA. All the shards are present. */
stripe encoded_stripe(gf2n_erasure *code, size_t size);

/* Marks a shard absent, and fills it with rubbish. */
void lose(const stripe *s, size_t shard);
/* The same for `count` random ones of those present. */
void lose_some(const stripe *s, size_t count);
/* Back to the state after encoding. */
void restore(const stripe *s);

bool shard_is_intact(const stripe *s, size_t shard);
bool stripe_is_intact(const stripe *s);

/* Those that the costlier tests take: a built-in field whose degree is a power of two, on AUTO. */
static inline bool is_usual_coding_subject(const subject *s) {
    return has_erasure_codes(s) && s->is_in_manifest && (s->size & (s->size - 1)) == 0 &&
           gf2n_field_backend(s->field) == GF2N_BACKEND_AUTO;
}

/* These fail the test if they cannot make it. */
gf2n_erasure *named_code(const gf2n_field *f, size_t k, size_t m, gf2n_matrix matrix);
gf2n_erasure *leopard_code(size_t k, size_t m);
gf2n_erasure *own_code(const gf2n_field *f, size_t k, size_t m, const void *rows);

/* The code's matrix, in a buffer that lasts for this test. */
uint8_t *rows_of(const gf2n_erasure *code, size_t element_size);

#ifdef __cplusplus
}
#endif

#endif
