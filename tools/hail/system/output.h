/* Where `get` writes. A regular file appears whole or not at all. A descriptor, a pipe or a
 * device gets the bytes as they come. The writing is done on a thread, so start the providers
 * first. */
#ifndef HAIL_OUTPUT_H
#define HAIL_OUTPUT_H

#include "protocol/base.h"

typedef struct output output;

/* NULL, after saying why, if it cannot. */
output *output_open(const char *path);

/* Whether it is a regular file, which has not been touched until it is closed. */
bool output_is_deferred(const output *o);

/* A sink's function. */
void output_write(void *context, const uint8_t *bytes, size_t size);
bool output_has_failed(const output *o);

/* Frees it, and gives the file its name if `whole`. False if something could not be written. */
bool output_close(output *o, bool whole);

#endif
