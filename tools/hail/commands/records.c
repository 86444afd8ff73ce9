#include "commands/records.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>

#include "commands/json.h"
#include "system/files.h"
#include "system/message.h"

/* By the command line, so that the lines keep their form when a directory has one record. */
static bool are_several;

typedef exit_status runner(const options *o);

static exit_status worse(exit_status a, exit_status b) {
    return a > b ? a : b;
}

/* Names can repeat, and a record of version 1 has none, so the path is always there. */
static const char *title_of(const char *path, const record *file) {
    static char title[MAX_NAME_LENGTH + PATH_MAX + sizeof " ()"];
    snprintf(title, sizeof title, "%s (%s)", file->description.name, path);
    return file->is_described ? title : path;
}

void name_the_file(const char *path, const record *file) {
    if (are_several)
        set_subject(title_of(path, file));
}

void call_for_attention(const char *path, const record *file) {
    if (!are_several)
        complain("%s needs attention", title_of(path, file));
}

static void begin_entry(const options *o, const char *path) {
    set_subject(are_several ? path : NULL);
    if (!(o->given & OPTION_JSON))
        return;
    json_open(NULL, '{');
    json_text("record", path);
}

static exit_status end_entry(const options *o, exit_status status) {
    if ((o->given & OPTION_JSON) && status == STATUS_FAILED) {
        json_text("status", "error");
        json_text("error", last_complaint());
    }
    if (o->given & OPTION_JSON)
        json_close('}');
    set_subject(NULL);
    return status;
}

static exit_status run_on_file(const options *o, const char *path, runner *run) {
    options one = *o;
    one.record = path;
    begin_entry(o, path);
    return end_entry(o, run(&one));
}

static bool is_directory(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* A file that is no record is an error, since it may have been one. So is a link to nothing. */
static bool should_be_a_record(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || S_ISREG(status.st_mode))
        return true;
    note("%s is not a file, and is left out", path);
    return false;
}

static exit_status run_on_directory(const options *o, const char *directory, runner *run) {
    struct dirent **entries = NULL;
    const int count = scandir(directory, &entries, is_visible, alphasort);
    const char *objection = count < 0 ? strerror(errno) : "it holds no records";
    exit_status status = STATUS_DONE;
    for (int i = 0; i < count; i++) {
        char *path = allocate(strlen(directory) + strlen(entries[i]->d_name) + 2);
        sprintf(path, "%s%s%s", directory, *last_name(directory) != '\0' ? "/" : "",
                entries[i]->d_name);
        if (should_be_a_record(path)) {
            status = worse(status, run_on_file(o, path, run));
            objection = NULL;
        }
        free(path);
        free(entries[i]);
    }
    free((void *)entries);
    if (objection == NULL)
        return status;
    begin_entry(o, directory);
    complain("%s", objection);
    return end_entry(o, STATUS_FAILED);
}

exit_status for_each_record(const options *o, runner *run) {
    are_several = o->record_count > 1 || is_directory(o->record);
    if (o->given & OPTION_JSON)
        json_open(NULL, '[');
    exit_status status = STATUS_DONE;
    for (size_t i = 0; i < o->record_count; i++) {
        const char *path = o->records[i];
        status = worse(status, is_directory(path) ? run_on_directory(o, path, run)
                                                  : run_on_file(o, path, run));
    }
    if (o->given & OPTION_JSON)
        json_close(']');
    return status;
}
