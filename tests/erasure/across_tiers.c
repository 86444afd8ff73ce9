/* Usage: PROGRAM encode | PROGRAM rebuild
 *
 * The first writes only parity, for seeded data in each field. The second, which may run on other
 * CPU features, reads it and must get all of that data back. */
#include <stdio.h>
#include <string.h>

#include <gf2n/gf2n.h>

#include "reference/random.h"

enum { K = 5, ELEMENTS = 333, ROOM = 16 * ELEMENTS };

static bool pass_on(const gf2n_erasure *code, size_t size, bool encode) {
    static uint8_t data[K][ROOM];
    static uint8_t memory[2 * K][ROOM];
    uint8_t *shards[2 * K];
    bool present[2 * K];
    random_bytes(data, sizeof data);
    memset(memory, 0, sizeof memory);
    for (int i = 0; i < 2 * K; i++) {
        shards[i] = encode && i < K ? data[i] : memory[i];
        present[i] = i >= K;
    }
    if (encode)
        return gf2n_erasure_encode(code, shards, size) == GF2N_OK &&
               fwrite(memory + K, ROOM, K, stdout) == K;

    bool same = fread(memory + K, ROOM, K, stdin) == K &&
                gf2n_erasure_rebuild(code, shards, present, size) == GF2N_OK;
    for (int i = 0; i < K; i++)
        same = same && memcmp(memory[i], data[i], size) == 0;
    return same;
}

int main(int argc, char **argv) {
    bool right = argc == 2;
    for (unsigned degree = 8; degree <= 128 && right; degree += 8) {
        const gf2n_field *f = gf2n_field_get(degree);
        gf2n_erasure *code = NULL;
        right = f == NULL ||
                (gf2n_erasure_new(&code, f, K, K, GF2N_MATRIX_CAUCHY) == GF2N_OK &&
                 pass_on(code, (size_t)ELEMENTS * degree / 8, strcmp(argv[1], "encode") == 0));
        gf2n_erasure_free(code);
    }
    return right ? 0 : 1;
}
