#include "commands/commands.h"
#include "owner/placement.h"
#include "owner/sample.h"
#include "owner/scan.h"
#include "owner/verdict.h"
#include "system/message.h"
#include "system/output.h"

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
    output *out =
        is_safe_for_output(o->output, &r->fleet, &r->record) ? output_open(o->output) : NULL;
    if (out == NULL)
        return STATUS_FAILED;
    sink content = {.write = output_write, .context = out};
    rank_rival_claims(r);
    progress_begin("Fetching", r->record.length);
    exit_status status = scan_file(r, (scan_goal){&content, can_go_on, out});
    /* Fetching can take hours, in which a record may have been given that name. */
    if (status == STATUS_DONE && output_is_deferred(out) &&
        !is_safe_for_output(o->output, &r->fleet, &r->record))
        status = STATUS_FAILED;
    if (!output_close(out, status == STATUS_DONE))
        status = STATUS_FAILED;
    progress_end();
    name_the_damage(r, status == STATUS_DONE);
    return status;
}

exit_status command_get(const options *o) {
    return with_roster(o, get);
}
