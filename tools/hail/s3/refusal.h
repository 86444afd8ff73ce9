/* What a server's error means. */
#ifndef HAIL_S3_REFUSAL_H
#define HAIL_S3_REFUSAL_H

#include "s3/credentials.h"
#include "s3/document.h"

/* Gives the reason for a reply that is not the one wanted, and tells whether the same request may
 * succeed later. Of the server's own words it keeps only the code and a region, since its messages
 * may quote the credentials. */
bool explain_refusal(long status, const document *d, const credentials *c,
                     char reason[MAX_REASON + 1]);

#endif
