#include <stdlib.h>

#include "commands/commands.h"
#include "owner/sample.h"
#include "owner/scan.h"
#include "owner/verdict.h"
#include "protocol/share.h"
#include "system/files.h"
#include "system/message.h"
#include "system/output.h"

static bool names_a_share(const char *path, const record *file) {
    const char *slash = strrchr(path, '/');
    for (unsigned j = 0; j < file->shape.columns; j++) {
        char name[NAME_SIZE];
        share_name(name, file->id, j);
        if (strcmp(slash != NULL ? slash + 1 : path, name) == 0)
            return true;
    }
    return false;
}

static bool is_safe_to_replace(const options *o, const record *file) {
    struct stat old_output;
    struct stat record_file;
    if (stat(o->output, &old_output) == 0 && stat(o->record, &record_file) == 0 &&
        is_same_file(&old_output, &record_file))
        return complain("the output %s is the record", o->output);
    char *target = realpath(o->output, NULL);
    const bool is_share =
        names_a_share(o->output, file) || (target != NULL && names_a_share(target, file));
    free(target);
    return !is_share || complain("the output %s is one of the shares", o->output);
}

static bool can_go_on(void *context, const grid *g) {
    (void)g;
    return !output_has_failed(context);
}

/* Unreachable providers were named when they failed. */
static void name_the_damage(const roster *r, bool recovered) {
    for (size_t i = 0; i < r->fleet.count; i++) {
        const provider *p = r->fleet.providers[i];
        const verdict v = verdict_on(r, p);
        if (v == VERDICT_DAMAGED || v == VERDICT_MISSING)
            complain("%s: its share is %s", p->name, verdict_word(v));
    }
    const unsigned sound = count_columns(unblemished_columns(r));
    if (recovered && sound < r->record.shape.columns)
        complain("the file is exact, but only %u of its %u shares were found sound; see gf2n-hail "
                 "repair",
                 sound, r->record.shape.columns);
}

static exit_status get(const options *o, roster *r) {
    output *out = is_safe_to_replace(o, &r->record) ? output_open(o->output) : NULL;
    if (out == NULL)
        return STATUS_FAILED;
    sink content = {.write = output_write, .context = out};
    rank_rival_claims(r);
    progress_begin("Fetching", r->record.length);
    exit_status status = scan_file(r, (scan_goal){&content, can_go_on, out});
    if (!output_close(out, status == STATUS_DONE))
        status = STATUS_FAILED;
    progress_end();
    name_the_damage(r, status == STATUS_DONE);
    return status;
}

exit_status command_get(const options *o) {
    return with_roster(o, get);
}
