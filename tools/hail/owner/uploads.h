/* Sending whole shares. Each stays a part until it is committed, so a failure replaces nothing. One
 * that fails is left out from then on. */
#ifndef HAIL_UPLOADS_H
#define HAIL_UPLOADS_H

#include "owner/fleet.h"

enum { UPLOAD_SLOTS = 2, MAX_UPLOADS = MAX_FILES };

typedef struct upload {
    provider *provider;
    unsigned column;
    unsigned round; /* uploads are committed a round at a time */
    bool failed, committed;
    task tasks[UPLOAD_SLOTS];
} upload;

typedef struct uploads {
    upload list[MAX_UPLOADS];
    size_t count;
} uploads;

/* Does nothing if that column is already going to that provider. */
void uploads_add(uploads *u, provider *p, unsigned column, unsigned round);

/* Clears away old parts, starts the new ones and writes their headers. An upload fails, after
 * saying so, if its provider lists another's part. */
void uploads_begin(uploads *u, const keys *k);

/* The grid must stay as it is until that slot has been awaited. */
void uploads_send(uploads *u, size_t slot, const grid *g);
void uploads_await(uploads *u, size_t slot);

void uploads_commit(uploads *u, unsigned round, uint64_t size);

size_t uploads_failures(const uploads *u);

#endif
