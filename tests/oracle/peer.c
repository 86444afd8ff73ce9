#include "oracle/peer.h"

enum { SIZE = 1024 };

/* Losing only data is safe for every matrix. */
static void lose_the_most(const stripe *t, bool data_alone) {
    for (size_t d = 0; data_alone && d < t->k && d < t->m; d++)
        lose(t, t->k - 1 - d);
    if (!data_alone)
        lose_some(t, t->m);
}

void exchange_shards(const peer *p, size_t k, size_t m) {
    const stripe t = encoded_stripe(p->matrix == LEOPARD
                                        ? leopard_code(k, m)
                                        : named_code(gf2n_field_get(p->degree), k, m, p->matrix),
                                    SIZE);
    const int trials = p->matrix == GF2N_MATRIX_ISAL_RS ? 1 : 2;
    for (int trial = 0; trial < trials; trial++) {
        lose_the_most(&t, trial == 0);
        p->rebuild(&t);
        for (size_t d = 0; d < k; d++)
            EXPECT(shard_is_intact(&t, d), "%zu+%zu: it rebuilt wrong bytes from our parity", k, m);

        restore(&t);
        for (size_t i = k; i < t.count; i++)
            memset(t.shards[i], 0, SIZE);
        p->encode(&t);
        EXPECT(stripe_is_intact(&t), "%zu+%zu: its parity is not ours", k, m);
        lose_the_most(&t, trial == 0);
        EXPECT_OK(gf2n_erasure_rebuild(t.code, t.shards, t.present, SIZE));
        EXPECT(stripe_is_intact(&t), "%zu+%zu: we rebuilt wrong bytes from its parity", k, m);
        restore(&t);
    }
    gf2n_erasure_free(t.code);
}
