/* A provider's directory. Every name in it is made from an identifier's hexadecimal digits and a
 * column, and no symbolic link is followed, so no request can reach outside it. Each function
 * returns NULL, or the reason why it failed. */
#ifndef HAIL_STORE_H
#define HAIL_STORE_H

#include "protocol/wire.h"
#include "system/part.h"

typedef struct incoming {
    part part;
    uint8_t id[ID_SIZE];
    uint64_t size, unsynced;
} incoming;

typedef struct store {
    int directory;
    int reading; /* the share that was last read, or -1: opening one can be slow */
    char reading_name[NAME_SIZE];
    uint64_t reading_size;
    incoming incoming[MAX_COLUMNS];
} store;

void store_open(store *s, int directory);

/* Removes the parts that were not committed. */
void store_close(store *s);

const char *store_list(store *s, const request *q, listing *found);
const char *store_create(store *s, const request *q);
const char *store_append(store *s, const request *q, const uint8_t *bytes);
const char *store_commit(store *s, const request *q);
const char *store_remove(store *s, const request *q);

/* Chooses the share that the functions below read. Anything but a regular file reads as
 * empty, so that it counts as damaged and can be replaced. */
const char *store_select(store *s, const request *q);

/* How many of `size` bytes from the offset the share has. */
size_t store_extent(const store *s, uint64_t offset, size_t size);

/* Sends bytes to a descriptor without copying them, for as far as the system will: perhaps not at
 * all. Returns how many. */
size_t store_send(const store *s, uint64_t offset, size_t size, int fd);

/* Fills `bytes`, with zeros for whatever is not there. */
const char *store_read(const store *s, uint64_t offset, uint8_t *bytes, size_t size);

#endif
