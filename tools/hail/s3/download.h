/* Reading a share. Reads that are foreseen are fetched side by side, with neighbours joined into
 * one request, and nothing is fetched that was not asked for. A server that ignores ranges is read
 * through once, for as long as the reads go forwards. */
#ifndef HAIL_S3_DOWNLOAD_H
#define HAIL_S3_DOWNLOAD_H

#include "s3/client.h"

typedef struct fetch {
    call call; /* first, so that its receiver can find the rest */
    uint64_t share_size;
    uint64_t offset;
    size_t size, filled;
    uint8_t *bytes;
    bool is_placed;    /* the reply's headers have given `position` */
    uint64_t position; /* in the share, of the next byte to arrive */
} fetch;

/* A zeroed one is closed. */
typedef struct download {
    client *client;
    char *url;
    uint64_t share_size;
    fetch fetches[MAX_CONNECTIONS]; /* a queue, in which only the last may be unstarted */
    size_t first, count;
    size_t held; /* bytes, in them all */
    /* The reads that follow a failure get it too, and do not each wait out the same server. */
    char failure[MAX_REASON + 1];
} download;

/* It frees the URL. The size is from a listing, and a reply that gives another is refused. */
void download_open(download *d, client *c, char *url, uint64_t share_size);
void download_close(download *d);

/* As for a store. */
bool download_foresee(download *d, uint64_t offset, size_t size);
const char *download_read(download *d, uint64_t offset, uint8_t *bytes, size_t size);

#endif
