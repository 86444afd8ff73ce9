/* What a provider keeps its shares in: a directory or a bucket. A function that returns text gives
 * NULL, or the reason why it failed. */
#ifndef HAIL_PROTOCOL_STORE_H
#define HAIL_PROTOCOL_STORE_H

#include "protocol/wire.h"

#define NOT_BEING_WRITTEN "no share is being written"
#define WRONG_SIZE "the share has the wrong size"

/* The first member of each kind's own state. */
typedef struct store {
    const struct store_kind *kind;
} store;

typedef struct store_kind {
    const char *(*list)(store *s, const request *q, listing *found);
    const char *(*create)(store *s, const request *q);
    const char *(*append)(store *s, const request *q, const uint8_t *bytes);
    const char *(*commit)(store *s, const request *q);
    const char *(*remove)(store *s, const request *q);

    /* Chooses the share to be read, and gives its size. No read may go past that. */
    const char *(*select)(store *s, const request *q, uint64_t *size);
    const char *(*read)(store *s, uint64_t offset, uint8_t *bytes, size_t size);

    /* Removes the parts that were not committed, and frees the store. */
    void (*close)(store *s);

    /* The rest may be NULL. */

    /* In place of `read`: writes the bytes to a descriptor, with zeros for sectors that a disk has
     * lost. `scratch` has room for them all. */
    const char *(*send)(store *s, uint64_t offset, uint8_t *scratch, size_t size, int fd);

    /* Tells of the reads that will come, in their order. False if it has enough in hand for now. */
    bool (*foresee)(store *s, uint64_t offset, size_t size);

    /* Gets on with its work, until there is none or the descriptor can be read. */
    void (*work_until_readable)(store *s, int fd);
} store_kind;

#endif
