/* Another library's erasure code, which a named matrix claims to match. */
#ifndef GF2N_TESTS_ORACLE_PEER_H
#define GF2N_TESTS_ORACLE_PEER_H

#include "support/stripe.h"
#include "support/test.h"

#define LEOPARD ((gf2n_matrix)MATRIX_COUNT)

typedef struct peer {
    unsigned degree;
    gf2n_matrix matrix;               /* or LEOPARD */
    void (*encode)(const stripe *t);  /* writes the parity */
    void (*rebuild)(const stripe *t); /* writes the absent data shards, and may write the parity */
} peer;

/* Each library rebuilds from the other's parity, after as many losses as the code bears. One loss
 * would prove little, as different matrices often share their first row. */
void exchange_shards(const peer *p, size_t k, size_t m);

#endif
