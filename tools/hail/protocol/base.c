#include "protocol/base.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

column_set lowest_columns(column_set set, unsigned count) {
    column_set rest = set;
    for (unsigned i = 0; i < count; i++)
        rest &= rest - 1;
    return set ^ rest;
}

column_set next_subset(column_set set, unsigned size, column_set subset) {
    do
        subset = (subset - set) & set;
    while (subset != 0 && count_columns(subset) != size);
    return subset;
}

bool blocks_equal(const uint8_t *a, const uint8_t *b, size_t size) {
    /* sodium_memcmp goes a byte at a time, and would take as long as the cipher. */
    uint8_t difference = 0;
    for (size_t i = 0; i < size; i++)
        difference |= a[i] ^ b[i];
    return difference == 0;
}

void require(gf2n_status status) {
    if (status == GF2N_OK)
        return;
    fprintf(stderr, "gf2n-hail: %s\n", gf2n_strerror(status));
    exit(STATUS_FAILED);
}

void *allocate(size_t size) {
    void *memory = calloc(1, size > 0 ? size : 1);
    require(memory != NULL ? GF2N_OK : GF2N_ERR_MEMORY);
    return memory;
}

void wipe_and_free(void *memory, size_t size) {
    if (memory != NULL)
        sodium_memzero(memory, size);
    free(memory);
}
