/* The providers that a record lists: writing them down, using them, and changing the list. */
#ifndef HAIL_LISTED_H
#define HAIL_LISTED_H

#include "owner/fleet.h"

bool is_directory_provider(const char *name);

static inline bool lists_providers(const record *file) {
    return file->description.providers.count > 0;
}

/* Adds a provider in the form that means the same from every working directory. Does nothing if it
 * is there already. False if there is no room. */
bool list_provider(name_list *list, const char *name);
bool is_listed(const name_list *list, const char *name);

/* The providers to use: those that were typed and, unless they override them, the record's. `used`
 * points into the record. It says why it fails. */
bool choose_providers(provider_list *used, const provider_list *typed, const record *file,
                      const char *record_path);

/* Before anything is overwritten or removed. A record could be given another file's identifier and
 * providers, but not its key. So a listed provider whose share has another key is abandoned. */
void spare_foreign_shares(fleet *f, const provider_list *used, const record *file);

/* Changes the list in the record's file, whose lock is *guard. Providers in `joining` take the
 * places of those in `leaving` that are not joining too. It says why it fails. */
bool relist(const record *file, const char *path, int *guard, const name_list *joining,
            const name_list *leaving);

#endif
