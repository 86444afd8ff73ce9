#include "store.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *fill(store *s, FILE *file) {
    const size_t size = s->stripes * K * SHARD_SIZE;
    const size_t length = fread(s->bytes, 1, size, file);
    if (ferror(file))
        return strerror(errno);
    if (length == 0)
        return "it is empty";
    s->is_repeated = length < size;
    for (size_t filled = length; filled < size; filled *= 2)
        memcpy(s->bytes + filled, s->bytes, filled < size - filled ? filled : size - filled);
    return NULL;
}

const char *load_store(store *s, const char *path, size_t stripes) {
    *s = (store){path, stripes, false, NULL};
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return strerror(errno);
    s->bytes = aligned_alloc(4096, stripes * (K + M) * SHARD_SIZE);
    const char *problem =
        s->bytes != NULL ? fill(s, file) : "no memory for its stripes; --memory asks for less";
    fclose(file);
    return problem;
}
