/* The record goes last, and only when no share can be left that it alone could find. */
#include <sodium.h>

#include "commands/commands.h"
#include "system/message.h"
#include "system/record_file.h"

static column_set listed_columns(const fleet *f) {
    column_set columns = 0;
    for (size_t i = 0; i < f->count; i++)
        columns |= f->providers[i]->listing.shares;
    return columns;
}

static exit_status delete_from(const options *o, const record *file, fleet *f) {
    const unsigned columns = file->shape.columns;
    const unsigned found = count_columns(listed_columns(f) & columns_below(columns));
    if (!fleet_ask(f, OP_REMOVE, columns_below(MAX_COLUMNS)) || fleet_has_failures(f)) {
        complain("not every provider was cleared, so %s is kept", o->record);
        return STATUS_FAILED;
    }
    /* A pending record's shares may never have been made, so every provider must be asked. */
    if (found < columns && (file->complete || f->count < columns)) {
        complain("deleted %u of the %u shares. %s is kept, to delete the rest from other "
                 "providers; if they are gone, remove it yourself",
                 found, columns, o->record);
        return STATUS_DAMAGED;
    }
    if (!record_remove(file, o->record))
        return STATUS_FAILED;
    confirm("deleted %u share%s, and %s", found, plural(found), o->record);
    return STATUS_DONE;
}

exit_status command_delete(const options *o) {
    if (record_is_in_use(o->record)) {
        complain("%s belongs to a put that is still running", o->record);
        return STATUS_FAILED;
    }
    record file;
    fleet f;
    exit_status status = STATUS_FAILED;
    if (record_load(&file, o->record) && fleet_open(&f, &o->providers, file.id)) {
        status = delete_from(o, &file, &f);
        fleet_close(&f);
    }
    sodium_memzero(&file, sizeof file);
    return status;
}
