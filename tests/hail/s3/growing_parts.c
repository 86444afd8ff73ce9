/* Usage: hail_growing_parts PROVIDER
 * Stores standard input as column 0 of the file whose identifier is all zeros. Its own part_size
 * takes the place of the real one, whose parts first outgrow memory at 8 GB. */
#include <stdio.h>

#include "s3/multipart.h"

uint64_t part_size(unsigned part) {
    return ((UINT64_C(5) << 20) + 1) << part;
}

static const char *upload(store *s) {
    static uint8_t bytes[MAX_PAYLOAD];
    request q = {0};
    const char *reason = s->kind->create(s, &q);
    while (reason == NULL && (q.size = fread(bytes, 1, sizeof bytes, stdin)) > 0) {
        reason = s->kind->append(s, &q, bytes);
        q.argument += q.size;
    }
    return reason != NULL ? reason : s->kind->commit(s, &q);
}

int main(int argc, char **argv) {
    static traffic t;
    char reason[MAX_REASON + 1] = "a provider is required";
    store *s = argc == 2 && sodium_init() >= 0 ? s3_open(argv[1], 60, &t, reason) : NULL;
    const char *failure = s != NULL ? upload(s) : reason;
    if (failure != NULL)
        fprintf(stderr, "%s\n", failure);
    if (s != NULL)
        s->kind->close(s);
    return failure != NULL;
}
