#include "commands/commands.h"
#include "owner/fetch.h"
#include "owner/placement.h"
#include "owner/sample.h"
#include "owner/verdict.h"
#include "system/message.h"
#include "system/output.h"

static void name_as_slow(const provider *p) {
    note("%s was slow, so others were read in its place", p->name);
}

/* Unreachable providers were named when they failed. What was not read is not known to be bad. */
static void report(const roster *r, const fetch *f, bool recovered) {
    unsigned may_be_sound = count_columns(unblemished_columns(r));
    for (size_t i = 0; i < r->fleet.count; i++) {
        const provider *p = r->fleet.providers[i];
        const verdict v = verdict_on(r, p);
        if (v == VERDICT_DAMAGED || v == VERDICT_MISSING)
            complain("%s: its share is %s", p->name, verdict_word(v));
        else if (v != VERDICT_UNREACHABLE && recovered && fetch_passed_over(f, p))
            name_as_slow(p);
    }
    for (const latecomer *l = r->fleet.late; l < r->fleet.late + MAX_PROVIDERS; l++) {
        if (l->provider != NULL && !l->provider->failed) {
            name_as_slow(l->provider);
            may_be_sound++;
        }
    }
    if (recovered && may_be_sound < r->record.shape.columns)
        complain(
            "the file is exact, but only %u of its %u shares may be sound; see gf2n-hail repair",
            may_be_sound, r->record.shape.columns);
}

static exit_status fetch_file(fetch *f, roster *r, output *out) {
    const record *file = &r->record;
    if (fleet_awaited(&r->fleet) == NULL && !has_enough_shares(r))
        return STATUS_LOST;
    sink content = {.write = output_write, .context = out};
    for (uint64_t number = 0; number < segment_count(&file->shape, file->length); number++) {
        if (!fetch_segment(f, number, &content))
            return STATUS_LOST;
        if (output_has_failed(out))
            return STATUS_FAILED;
    }
    return STATUS_DONE;
}

static exit_status get(const options *o, roster *r) {
    output *out =
        is_safe_for_output(o->output, &r->fleet, &r->record) ? output_open(o->output) : NULL;
    if (out == NULL)
        return STATUS_FAILED;
    rank_rival_claims(r);
    fetch *f = fetch_new(r);
    progress_begin("Fetching", r->record.length);
    exit_status status = fetch_file(f, r, out);
    /* Fetching can take hours, in which a record may have been given that name. */
    if (status == STATUS_DONE && output_is_deferred(out) &&
        !is_safe_for_output(o->output, &r->fleet, &r->record))
        status = STATUS_FAILED;
    if (!output_close(out, status == STATUS_DONE))
        status = STATUS_FAILED;
    progress_end();
    report(r, f, status == STATUS_DONE);
    fetch_free(f);
    return status;
}

exit_status command_get(const options *o) {
    return with_roster(o, AWAIT_ENOUGH, get);
}
