/* Coding never allocates, in either drop-in. This program's heap counts each request, and refuses.
 */
#include <stddef.h>

#include "isal/isal.h"
#include "rs_vand/rs_vand.h"

enum { K = 150, M = 100, SIZE = 33 << 10 };

static volatile int requests; /* Clang assumes that malloc changes no variable */

void *malloc(size_t size);
void *calloc(size_t count, size_t size);

void *malloc(size_t size) {
    (void)size;
    requests++;
    return NULL;
}

void *calloc(size_t count, size_t size) {
    (void)count, (void)size;
    requests++;
    return NULL;
}

int main(void) {
    static uint8_t bytes[K + M][SIZE];
    static uint8_t matrix[(K + M) * K];
    static uint8_t inverse[K * K];
    static uint8_t tables[K * M * ISAL_TABLE_SIZE];
    static const int generator[(K + M) * K];
    static int missing[M + 1];
    uint8_t *shards[K + M];
    for (int i = 0; i < K + M; i++)
        shards[i] = bytes[i];
    for (int i = 0; i <= M; i++)
        missing[i] = i < M ? 2 * i : -1;

    gf_gen_rs_matrix(matrix, K + M, K);
    gf_gen_cauchy1_matrix(matrix, K + M, K);
    ec_init_tables(K, M, matrix + (size_t)K * K, tables);
    ec_encode_data(100, K, M, tables, shards, shards + K);
    ec_encode_data(SIZE, K, 7, tables, shards, shards + K);
    ec_encode_data_update(SIZE, K, M, 1, tables, shards[0], shards + K);
    ec_encode_data_base(100, K, M, tables, shards, shards + K);
    char **data = (char **)shards;
    const int failed =
        gf_invert_matrix(matrix + (size_t)M * K, inverse, K) ||
        gf_vect_mul(SIZE, tables, shards[0], shards[1]) || xor_gen(K, SIZE, (void **)shards) ||
        liberasurecode_rs_vand_encode(generator, data, data + K, K, M, 100) ||
        liberasurecode_rs_vand_decode(generator, data, data + K, K, M, missing, 100, 1) ||
        liberasurecode_rs_vand_reconstruct(generator, data, data + K, K, M, missing, 0, 100);
    if (failed || requests > 0)
        return 1;
    /* The one call that does allocate shows that the count works. */
    return make_systematic_matrix(K, M) == NULL && requests > 0 ? 0 : 2;
}
