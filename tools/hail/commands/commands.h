#ifndef HAIL_COMMANDS_H
#define HAIL_COMMANDS_H

#include "commands/options.h"
#include "owner/length.h"
#include "owner/roster.h"

exit_status command_put(const options *o);
exit_status command_get(const options *o);
exit_status command_audit(const options *o);
exit_status command_repair(const options *o);
exit_status command_move(const options *o);
exit_status command_info(const options *o);
exit_status command_delete(const options *o);

/* For the commands that read a stored file. */
static inline exit_status with_roster(const options *o, haste pace,
                                      exit_status (*use)(const options *o, roster *r)) {
    roster *r = roster_open(o->record, &o->providers, pace);
    if (r == NULL)
        return STATUS_FAILED;
    const exit_status status =
        r->record.complete || find_length(r, o->record) ? use(o, r) : STATUS_FAILED;
    roster_close(r);
    return status;
}

#endif
