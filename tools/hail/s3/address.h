/* A provider's name: s3:URL or s3:PROFILE@URL, where the URL's path is a bucket and a prefix. */
#ifndef HAIL_S3_ADDRESS_H
#define HAIL_S3_ADDRESS_H

#include "protocol/wire.h"

typedef struct address {
    char *profile;    /* or NULL */
    char *bucket_url; /* in one spelling, with no slash at the end */
    char *prefix;     /* of every key: decoded, and empty or with a slash at the end */
} address;

/* NULL, or what is wrong. It must be freed either way. */
const char *address_parse(address *a, const char *name);
void address_free(address *a);

/* Fills in a device and an inode that depend only on the host, the port, the bucket and the
 * prefix. */
void address_identify(const address *a, listing *l);

/* The key and the URL of a share. The caller frees them. The query may be empty. */
char *address_key(const address *a, const uint8_t id[ID_SIZE], unsigned column);
char *address_url(const address *a, const uint8_t id[ID_SIZE], unsigned column, const char *query);

#endif
