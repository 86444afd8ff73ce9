/* Where the key and plain text may be written. Each function says why not. */
#ifndef HAIL_PLACEMENT_H
#define HAIL_PLACEMENT_H

#include "owner/uploads.h"

/* For a record that is yet to be written. */
bool is_safe_for_record(const char *path, const fleet *f, const record *file);

/* For a record that exists, once the uploads have begun: only their parts show where a command
 * keeps its files. */
bool is_apart_from_uploads(const char *path, const uploads *u, const record *file);

/* Not where a provider would see it, nor over a record, a share or a read-only file. The path may
 * be - or a descriptor, which is judged by its file where the system tells which that is. */
bool is_safe_for_output(const char *path, const fleet *f, const record *file);

#endif
