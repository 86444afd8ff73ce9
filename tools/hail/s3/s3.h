/* A store in a bucket of S3, or of a service that speaks its protocol. */
#ifndef HAIL_S3_H
#define HAIL_S3_H

#include <stdatomic.h>

#include "protocol/store.h"

#define S3_PREFIX "s3:"

/* What a store has done so far. Another process may watch it, through shared memory. */
typedef struct traffic {
    _Atomic uint64_t requests;
    _Atomic uint64_t bytes; /* received, with their headers */
    atomic_bool ranges_are_ignored;
    atomic_uint pulse; /* changes while it waits for the server, which it does within limits */
} traffic;

/* NULL, or what is wrong with a name that starts with S3_PREFIX. That never quotes the name, which
 * may have a secret in it. A name that passes has no place for one. */
const char *s3_name_fault(const char *name);

/* Makes no request yet. `timeout` is the seconds for which the server may make no progress. NULL,
 * with the reason, if the name or the credentials will not do. */
store *s3_open(const char *name, double timeout, traffic *t, char reason[MAX_REASON + 1]);

#endif
