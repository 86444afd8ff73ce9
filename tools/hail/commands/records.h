/* Running a command on many records, and saying which file a line is about. */
#ifndef HAIL_RECORDS_H
#define HAIL_RECORDS_H

#include "commands/options.h"

/* Calls `run` with each record in o->record, and returns the worst status. For --json it opens an
 * object for each, to which `run` adds nothing if it returns FAILED. */
exit_status for_each_record(const options *o, exit_status (*run)(const options *o));

/* Where there are several records, every line from now on starts with this file. */
void name_the_file(const char *path, const record *file);

/* Where there is one, its verdicts do not name it, so this does on standard error. */
void call_for_attention(const char *path, const record *file);

#endif
