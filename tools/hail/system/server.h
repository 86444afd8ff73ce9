/* The provider's side of the wire protocol. */
#ifndef HAIL_SERVER_H
#define HAIL_SERVER_H

#include "protocol/base.h"

/* Answers for an open directory on standard input and output, until the input ends. */
exit_status serve(int directory);

#endif
