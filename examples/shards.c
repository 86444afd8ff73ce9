/* Splits a file into 10 + 4 shards, loses one, silently damages another, and gets the file back.
 *
 *     cc shards.c -o shards $(pkg-config --cflags --libs gf2n)
 *     ./shards INPUT OUTPUT
 *
 * The whole file is held in memory. A real program would work through it a stripe at a time. */
#include <gf2n/gf2n.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DATA = 10, PARITY = 4, SHARDS = DATA + PARITY, SYMBOL_SIZE = 8 };

static void check(gf2n_status status) {
    if (status != GF2N_OK) {
        fprintf(stderr, "shards: %s\n", gf2n_strerror(status));
        exit(1);
    }
}

static void check_file(bool ok, const char *path) {
    if (!ok) {
        perror(path);
        exit(1);
    }
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("Usage: shards INPUT OUTPUT\n", stderr);
        return 2;
    }
    FILE *input = fopen(argv[1], "rb");
    check_file(input != NULL && (getc(input) != EOF || !ferror(input)) &&
                   fseek(input, 0, SEEK_END) == 0,
               argv[1]);
    const long end = ftell(input);
    check_file(end >= 0 && fseek(input, 0, SEEK_SET) == 0, argv[1]);
    const size_t length = (size_t)end;

    /* Each shard is a whole number of symbols, so the file is padded with zeros. */
    const size_t size = (length / DATA / SYMBOL_SIZE + 1) * SYMBOL_SIZE;
    uint8_t *memory = calloc(SHARDS, size);
    check(memory != NULL ? GF2N_OK : GF2N_ERR_MEMORY);
    check_file(fread(memory, 1, length, input) == length && fclose(input) == 0, argv[1]);

    uint8_t *shards[SHARDS];
    bool present[SHARDS];
    for (size_t i = 0; i < SHARDS; i++) {
        shards[i] = memory + i * size;
        present[i] = true;
    }
    gf2n_erasure *code = NULL;
    check(
        gf2n_erasure_new(&code, gf2n_field_get(8 * SYMBOL_SIZE), DATA, PARITY, GF2N_MATRIX_CAUCHY));
    check(gf2n_erasure_encode(code, shards, size));
    printf("Split %zu bytes into %d + %d shards of %zu\n", length, DATA, PARITY, size);

    /* A loss that we know of takes one parity shard to mend, and unknown damage takes two. The
     * fourth confirms the result. */
    present[0] = false;
    memset(shards[0], 0, size);
    shards[6][size / 2] ^= 0xFF;
    puts("Lost shard 0, and damaged another");

    bool corrupt[SHARDS];
    check(gf2n_erasure_correct(code, shards, present, corrupt, size));
    for (size_t i = 0; i < SHARDS; i++)
        if (corrupt[i])
            printf("Found and repaired the damage in shard %zu\n", i);

    FILE *output = fopen(argv[2], "wb");
    check_file(output != NULL && fwrite(memory, 1, length, output) == length && fclose(output) == 0,
               argv[2]);
    printf("Wrote %s\n", argv[2]);
    gf2n_erasure_free(code);
    free(memory);
    return 0;
}
