/* What a bucket holds of one file: its shares, and its uploads that are not finished. What fails
 * leaves the reason in the client. */
#ifndef HAIL_S3_CATALOG_H
#define HAIL_S3_CATALOG_H

#include "s3/client.h"

typedef struct catalog {
    uint8_t id[ID_SIZE];
    column_set shares, parts;
    uint64_t sizes[MAX_COLUMNS];
} catalog;

/* A glance is one request. It sees nothing on some servers, or with a key that may only read. */
typedef enum { UPLOADS_IGNORED, UPLOADS_GLANCED_AT, UPLOADS_ALL_FOUND } upload_search;

bool catalog_load(catalog *k, client *c, const uint8_t id[ID_SIZE], upload_search search);

/* Aborts every upload of these columns, except the one whose identifier is `spared`. */
bool abort_uploads(client *c, const uint8_t id[ID_SIZE], column_set columns, const char *spared);

/* One that is already gone is no failure. */
bool abort_upload(client *c, const uint8_t id[ID_SIZE], unsigned column, const char *upload_id);
bool delete_share(client *c, const uint8_t id[ID_SIZE], unsigned column);

#endif
