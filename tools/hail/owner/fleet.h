/* The providers that a command was given. */
#ifndef HAIL_FLEET_H
#define HAIL_FLEET_H

#include "system/provider.h"

enum { MAX_PROVIDERS = 2 * MAX_COLUMNS, MAX_FILES = MAX_PROVIDERS * MAX_COLUMNS };

typedef struct provider_list {
    const char *names[MAX_PROVIDERS];
    bool takes_missing[MAX_PROVIDERS];
    size_t count;
    size_t listed; /* how many of the last are from a record, and may repeat another */
    double timeout;
    bool runs_any_command; /* that a record lists */
} provider_list;

/* The least that a provider is waited for, where others could do its work. */
enum { SECONDS_OF_PATIENCE = 2 };

/* One that has yet to list its shares, and to show by a header that it can read them. */
typedef struct latecomer {
    provider *provider; /* NULL once it has joined the others */
    task task;
    uint8_t header[HEADER_SIZE];
} latecomer;

typedef struct fleet {
    provider *providers[MAX_PROVIDERS];
    size_t count;
    provider *named[MAX_PROVIDERS]; /* by each name in the list, of which two may be one provider */
    latecomer late[MAX_PROVIDERS];
} fleet;

/* Starts the providers and lists their shares of one file. It fails, and needs no closing, if one
 * was given twice. One that was given both plainly and with --onto, or is also in the record,
 * counts once. */
bool fleet_open(fleet *f, const provider_list *list, const uint8_t id[ID_SIZE]);

/* The same, but once `needed` columns are on offer it does not wait long for the other providers.
 * They become latecomers. */
bool fleet_open_hastily(fleet *f, const provider_list *list, const uint8_t id[ID_SIZE],
                        unsigned needed);

/* Adds the latecomers that are ready to the end of the providers. */
void fleet_admit(fleet *f);

/* The task of a latecomer, or NULL if there is none. */
task *fleet_awaited(fleet *f);

void fleet_close(fleet *f);

/* Asks every provider at once, and tells whether they all succeeded. */
bool fleet_ask(fleet *f, operation op, uint64_t argument);

/* Whether the record alone names it. */
bool fleet_has_from_record(const fleet *f, const provider_list *list, const provider *p);

bool fleet_has_failures(const fleet *f);

#endif
