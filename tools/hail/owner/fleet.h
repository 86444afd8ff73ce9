/* The providers that a command was given. */
#ifndef HAIL_FLEET_H
#define HAIL_FLEET_H

#include "system/provider.h"

enum { MAX_PROVIDERS = 2 * MAX_COLUMNS, MAX_FILES = MAX_PROVIDERS * MAX_COLUMNS };

typedef struct provider_list {
    const char *names[MAX_PROVIDERS];
    bool takes_missing[MAX_PROVIDERS];
    size_t count;
    double timeout;
} provider_list;

typedef struct fleet {
    provider *providers[MAX_PROVIDERS];
    size_t count;
} fleet;

/* Starts the providers and lists their shares of one file. It fails, and needs no closing, if one
 * was given twice. One that was given both plainly and with --onto counts once. */
bool fleet_open(fleet *f, const provider_list *list, const uint8_t id[ID_SIZE]);
void fleet_close(fleet *f);

/* Asks every provider at once, and tells whether they all succeeded. */
bool fleet_ask(fleet *f, operation op, uint64_t argument);

bool fleet_has_failures(const fleet *f);

#endif
