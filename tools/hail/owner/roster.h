/* A file's shares as the providers claim them, and what has been learnt of each. A column may have
 * several claims, and an authentic header proves nothing, since it can be copied. So none is ever
 * dropped: the likeliest is tried first, and the others if that fails. */
#ifndef HAIL_ROSTER_H
#define HAIL_ROSTER_H

#include "owner/fleet.h"

enum { MAX_SHARES = 2 * MAX_FILES };

typedef struct share {
    provider *provider;
    unsigned label;       /* the column in its file's name */
    unsigned column;      /* the column in its header, if that is authentic, or else the label */
    bool is_second_guess; /* a misnamed file again, in case it is its header that is wrong */
    bool damaged;
    bool agrees;   /* its last sample was right, whatever its header and size */
    bool verified; /* it was compared with the truth, whatever came of that */
} share;

typedef struct roster {
    record record;
    codec *codec;
    provider_list list;
    fleet fleet;
    share shares[MAX_SHARES]; /* the likeliest first */
    size_t share_count;
} roster;

/* One claim for each column, or NULL. */
typedef struct choice {
    share *of[MAX_COLUMNS];
} choice;

/* Whether every provider must be heard, or only enough of them to read the file. */
typedef enum { AWAIT_ALL, AWAIT_ENOUGH } haste;

/* Loads a record, starts the providers and checks each share's header and size. NULL, after saying
 * why, if it cannot. */
roster *roster_open(const char *record_path, const provider_list *typed, haste pace);
void roster_close(roster *r);

/* Adds the shares of any latecomers that are ready. The other shares stay in place. */
void roster_admit(roster *r);

/* Checks the headers and sizes afresh, after the length in the record has changed. */
void roster_examine(roster *r);

/* Lists and examines the shares again. `rewritten` has a set for each provider: what was learnt of
 * those shares is forgotten, and what was learnt of the others is kept. New claims are ignored. */
void roster_refresh(roster *r, const column_set rewritten[MAX_PROVIDERS]);

/* The task that reads part of a share. */
task share_read(const share *s, uint64_t offset, uint8_t *bytes, size_t size);

/* The provider's place in the fleet. */
size_t roster_holder(const roster *r, const share *s);

/* Attempt 0 is `base`, less any providers that have broken since; later ones try the other claims.
 * False when there are no more. `base` may be zeroed. */
bool roster_choose(roster *r, const choice *base, unsigned attempt, choice *chosen);

/* The columns that are claimed by a provider that still answers. */
column_set roster_claimed(const roster *r);

#endif
