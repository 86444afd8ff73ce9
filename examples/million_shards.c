/* Cuts a file into half a million data shards, adds as many parity shards, loses a random half of
 * them all, and gets the file back.
 *
 * Usage: example_million_shards FILE */
#include <gf2n/gf2n.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { K = 1 << 19, M = 1 << 19, SHARDS = K + M, ELEMENT_SIZE = 8 };

static uint8_t *shards[SHARDS];
static bool present[SHARDS];

/* Returns the file's bytes, or NULL. */
static uint8_t *read_file(const char *path, size_t *length) {
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return NULL;
    uint8_t *bytes = NULL;
    *length = 0;
    for (size_t room = 1 << 20; !feof(file) && !ferror(file); room *= 2) {
        uint8_t *larger = realloc(bytes, room);
        if (larger == NULL)
            break;
        bytes = larger;
        *length += fread(bytes + *length, 1, room - *length, file);
    }
    if (!feof(file)) {
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    return bytes;
}

/* Returns how many of the lost shards held data. */
static size_t lose_half(size_t size) {
    uint64_t random = 1;
    size_t lost_data = 0;
    for (size_t i = 0, to_lose = M; i < SHARDS; i++) {
        random = random * 6364136223846793005U + 1442695040888963407U;
        present[i] = (random >> 32) % (SHARDS - i) >= to_lose;
        if (present[i])
            continue;
        memset(shards[i], 0, size);
        to_lose--;
        lost_data += i < K;
        if (i >= K)
            shards[i] = NULL; /* the parity need not come back */
    }
    return lost_data;
}

static gf2n_status round_trip(uint8_t *stripe, size_t size) {
    for (size_t i = 0; i < SHARDS; i++)
        shards[i] = stripe + i * size;
    gf2n_erasure *code = NULL;
    gf2n_status status =
        gf2n_erasure_new(&code, gf2n_field_get(8 * ELEMENT_SIZE), K, M, GF2N_MATRIX_CAUCHY);
    if (status == GF2N_OK)
        status = gf2n_erasure_encode(code, shards, size);
    if (status == GF2N_OK) {
        printf("Made %d shards of %zu bytes.\n", SHARDS, size);
        printf("Lost %d of them, of which %zu held data.\n", M, lose_half(size));
        status = gf2n_erasure_rebuild(code, shards, present, size);
    }
    gf2n_erasure_free(code);
    return status;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("Usage: example_million_shards FILE\n", stderr);
        return 2;
    }
    size_t length = 0;
    uint8_t *original = read_file(argv[1], &length);
    if (original == NULL) {
        perror(argv[1]);
        return 2;
    }

    /* The last data shards are padded with zeros. */
    const size_t size = (length / ((size_t)K * ELEMENT_SIZE) + 1) * ELEMENT_SIZE;
    uint8_t *stripe = calloc(SHARDS, size);
    const gf2n_status status =
        stripe != NULL ? round_trip(memcpy(stripe, original, length), size) : GF2N_ERR_MEMORY;
    const bool is_back = status == GF2N_OK && memcmp(stripe, original, length) == 0;
    if (is_back)
        printf("All %zu bytes are back.\n", length);
    else
        fprintf(stderr, "%s\n", status != GF2N_OK ? gf2n_strerror(status) : "The bytes differ");
    free(stripe);
    free(original);
    return !is_back;
}
