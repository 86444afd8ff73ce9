/* A request's body, kept so that it can be sent again. Its start is in memory, and any more is in a
 * file that has no name. A zeroed one is empty. What fails leaves the reason in errno. */
#ifndef HAIL_S3_SPOOL_H
#define HAIL_S3_SPOOL_H

#include <sodium.h>

#include "protocol/base.h"

enum { SPOOL_MEMORY = 8 << 20, DIGEST_DIGITS = 2 * crypto_hash_sha256_BYTES };

typedef struct spool {
    uint64_t size;
    uint8_t *memory;
    bool has_file;
    int file;
    crypto_hash_sha256_state hash;
} spool;

/* Where the files go. */
const char *spool_directory(void);

bool spool_add(spool *s, const void *bytes, size_t size);

/* Reads at least one of `size` bytes that the spool has, and returns how many; or 0 if it fails. */
size_t spool_read(const spool *s, uint64_t offset, void *bytes, size_t size);

/* SHA-256, in hexadecimal. */
void spool_digest(const spool *s, char digits[DIGEST_DIGITS + 1]);

/* Leaves it empty. */
void spool_free(spool *s);

#endif
