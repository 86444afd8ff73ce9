/* The record on disk. Each function says why it failed. */
#ifndef HAIL_RECORD_FILE_H
#define HAIL_RECORD_FILE_H

#include "protocol/record.h"

/* Refuses a pending record that is in use. */
bool record_load(record *r, const char *path);

/* Fails if anything at all has that name. */
bool record_path_is_free(const char *path);

/* Never replaces a file. *guard is then a descriptor that marks the record as in use until it is
 * closed. */
bool record_create(const record *r, const char *path, int *guard);

bool record_replace(const record *r, const char *path);

/* Whether it is a regular file, and not, say, the pipe from a program that decrypts it. */
bool record_can_be_updated(const char *path);

/* Keeps other commands from updating the record until *guard is closed, where there are locks. Call
 * it once the providers have started, or they would hold the lock too. */
bool record_lock(const char *path, int *guard);

/* Replaces the file that the path leads to, and keeps its comments, its access and its lock. */
bool record_update(const record *r, const char *path, int *guard);

/* With any part of it that a crash left, since that holds the key. */
bool record_remove(const record *r, const char *path);

#endif
