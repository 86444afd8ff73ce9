/* The record goes last, and only when no share can be left that it alone could find. */
#include <sodium.h>

#include "commands/commands.h"
#include "owner/listed.h"
#include "system/message.h"
#include "system/record_file.h"

static unsigned count_shares(const fleet *f, const record *file) {
    column_set columns = 0;
    for (size_t i = 0; i < f->count; i++)
        columns |= f->providers[i]->listing.shares;
    return count_columns(columns & columns_below(file->shape.columns));
}

/* One share shows that put reached the end of the file. The rest may be on unmounted disks. */
static exit_status refuse_pending(const options *o, const record *file, unsigned found) {
    complain("%s is pending, but these providers hold %u of its %u shares, so it may be an early "
             "copy of the record of a stored file, which get can still read. No share was deleted; "
             "to delete them, give --force",
             o->record, found, file->shape.columns);
    return STATUS_FAILED;
}

/* Only a put has a part of every column at once. A repair leaves some out, and a provider with
 * nothing on it may be a disk that is not mounted. */
static bool put_never_finished(const fleet *f, const record *file) {
    column_set missing = columns_below(file->shape.columns);
    for (size_t i = 0; i < f->count; i++)
        missing &= ~f->providers[i]->listing.parts;
    return missing == 0;
}

static exit_status check_pending(const options *o, const record *file, const fleet *f) {
    const unsigned found = count_shares(f, file);
    if (found > 0)
        return refuse_pending(o, file, found);
    if (put_never_finished(f, file))
        return STATUS_DONE;
    complain("%s is pending, and these providers hold no share of it, but do not show that its put "
             "died. It may be the only key to a stored file whose disks are not mounted, so "
             "nothing was deleted. If these are the right providers, give --force",
             o->record);
    return STATUS_FAILED;
}

/* DONE if deleting cannot leave a file that is still wanted with fewer shares, or with no key. */
static exit_status check_unforced(const options *o, const record *file, const fleet *f) {
    if (!file->complete)
        return check_pending(o, file, f);
    const unsigned found = count_shares(f, file);
    if (found == file->shape.columns && !fleet_has_failures(f))
        return STATUS_DONE;
    complain("found %u of the %u shares%s, so nothing was deleted, and %s is kept. Give every "
             "provider; or give --force to delete these shares, even if that leaves too few",
             found, file->shape.columns,
             fleet_has_failures(f) ? ", and not every provider answered" : "", o->record);
    return fleet_has_failures(f) ? STATUS_FAILED : STATUS_DAMAGED;
}

static exit_status keep_record(const options *o, unsigned found) {
    if (found == 0)
        complain("these providers held no share of %s, or are not mounted", o->record);
    else
        confirm("deleted %u share%s, and kept %s", found, plural(found), o->record);
    return STATUS_DONE;
}

static exit_status delete_from(const options *o, const record *file, fleet *f) {
    const bool forced = (o->given & OPTION_FORCE) != 0;
    const exit_status checked = forced ? STATUS_DONE : check_unforced(o, file, f);
    if (checked != STATUS_DONE)
        return checked;

    /* A put that no lock has revealed may finish meanwhile. So it loses only its parts, and the
     * providers are listed again, to see if it was quicker. */
    const bool parts_only = !file->complete && !forced;
    const unsigned columns = file->shape.columns;
    const unsigned found = count_shares(f, file);
    if (!fleet_ask(f, OP_REMOVE, parts_only ? 0 : columns_below(MAX_COLUMNS)) ||
        (parts_only && !fleet_ask(f, OP_LIST, 0)) || fleet_has_failures(f)) {
        complain("not every provider was cleared, so %s is kept", o->record);
        return STATUS_FAILED;
    }
    if (parts_only && count_shares(f, file) > 0)
        return refuse_pending(o, file, count_shares(f, file));
    if (o->given & OPTION_KEEP_RECORD)
        return keep_record(o, found);
    /* A pending record's shares may never have been made, so every provider must be asked. */
    if (found < columns && (file->complete || f->count < columns)) {
        complain("deleted %u of the %u shares. %s is kept: it is the key to any that are on "
                 "other providers",
                 found, columns, o->record);
        return STATUS_DAMAGED;
    }
    if (!record_remove(file, o->record))
        return STATUS_FAILED;
    confirm("deleted %u share%s, and %s", found, plural(found), o->record);
    return STATUS_DONE;
}

exit_status command_delete(const options *o) {
    record file;
    provider_list list;
    fleet f;
    exit_status status = STATUS_FAILED;
    if (record_load(&file, o->record) && choose_providers(&list, &o->providers, &file, o->record) &&
        fleet_open(&f, &list, file.id)) {
        spare_foreign_shares(&f, &list, &file);
        status = delete_from(o, &file, &f);
        fleet_close(&f);
    }
    sodium_memzero(&file, sizeof file);
    return status;
}
