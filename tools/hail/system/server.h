/* The provider's side of the wire protocol. */
#ifndef HAIL_SERVER_H
#define HAIL_SERVER_H

#include "s3/s3.h"

/* Answers for an open directory on standard input and output, until the input ends. */
exit_status serve(int directory);

/* The same for an s3: provider. If that cannot be opened, it gives the reason and says nothing. */
exit_status serve_bucket(const char *name, double timeout, traffic *t, char reason[MAX_REASON + 1]);

#endif
