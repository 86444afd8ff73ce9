/* Writing a share as a multipart upload, which replaces nothing until it is completed. What fails
 * leaves the reason in the client. */
#ifndef HAIL_S3_MULTIPART_H
#define HAIL_S3_MULTIPART_H

#include "s3/client.h"

enum { MAX_PARTS = 10000, PARTS_IN_HAND = 3, MARK_SIZE = 16 };

/* A share's size is not known when it begins, so its parts grow. They count from 0 here. */
uint64_t part_size(unsigned part);

typedef struct outgoing {
    spool bytes;
    call call;
} outgoing;

/* A zeroed one is not open. */
typedef struct multipart {
    client *client;
    uint8_t id[ID_SIZE];
    unsigned column;
    char *upload_id;              /* NULL unless it is open */
    char mark[2 * MARK_SIZE + 1]; /* random, and kept with the object */
    uint64_t size;
    unsigned started, finished;    /* parts */
    outgoing parts[PARTS_IN_HAND]; /* one is filled while the others are sent */
    spool receipts;                /* the request that will complete it */
} multipart;

bool multipart_open(multipart *m, client *c, const uint8_t id[ID_SIZE], unsigned column);
bool multipart_append(multipart *m, const uint8_t *bytes, size_t size);
bool multipart_complete(multipart *m);

/* Aborts it if it is open, and leaves it zeroed. The client's reason is kept. */
void multipart_discard(multipart *m);

#endif
