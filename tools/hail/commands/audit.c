#include <inttypes.h>

#include "commands/commands.h"
#include "commands/json.h"
#include "commands/records.h"
#include "owner/sample.h"
#include "owner/scan.h"
#include "owner/verdict.h"
#include "system/message.h"

static void tell_what_could_be_missed(const challenge *c) {
    const size_t rows = (size_t)LESSER(c->segment_rows, c->rows);
    const uint64_t segments = (c->rows + c->segment_rows - 1) / c->segment_rows;
    if (c->sparse_rows != 0)
        note("sampled %" PRIu64 " row%s in all, from %" PRIu64
             " segments; the loss of a whole segment "
             "is missed with probability %.2g, damage to 1%% of a share with at most %.2g, and to "
             "5%% with at most %.2g",
             challenge_count(c), plural(challenge_count(c)), segments,
             chance_to_miss_in_segment(c, 100), chance_to_miss_in_share(c, 1),
             chance_to_miss_in_share(c, 5));
    else if (c->samples >= rows)
        note("every row was sampled, so no damage could be missed");
    else
        note("sampled %zu of up to %zu rows per segment, in %" PRIu64
             " segment%s; damage to 1%% of a "
             "segment is missed with probability %.2g, and to 5%% with %.2g",
             c->samples, rows, segments, plural(segments), chance_to_miss_in_segment(c, 1),
             chance_to_miss_in_segment(c, 5));
}

static void tell_of_traffic(const fleet *f) {
    for (size_t i = 0; i < f->count; i++) {
        const traffic *t = provider_traffic(f->providers[i]);
        if (t != NULL && t->requests > 0)
            note("%s: %" PRIu64 " request%s, %" PRIu64 " bytes received%s", f->providers[i]->name,
                 (uint64_t)t->requests, plural(t->requests), (uint64_t)t->bytes,
                 t->ranges_are_ignored ? "; the server ignores ranges, and sends the whole share"
                                       : "");
    }
}

/* Tells whether all are ok. */
static bool print_verdicts(const options *o, const roster *r) {
    bool all_ok = true;
    for (size_t i = 0; i < r->fleet.count; i++) {
        const verdict v = verdict_on(r, r->fleet.providers[i]);
        if (!(o->given & OPTION_JSON) && (v != VERDICT_OK || !(o->given & OPTION_QUIET)))
            print_verdict(verdict_word(v), r->fleet.providers[i]);
        all_ok &= v == VERDICT_OK;
    }
    return all_ok;
}

static void tell_of_crowding(const roster *r) {
    for (size_t i = 0; i < r->fleet.count; i++) {
        const provider *p = r->fleet.providers[i];
        if (count_columns(p->listing.shares) > 1)
            complain("%s holds %u of the shares, which would be lost together", p->name,
                     count_columns(p->listing.shares));
    }
}

static exit_status conclude(const options *o, const roster *r) {
    const unsigned columns = r->record.shape.columns;
    const unsigned found = count_columns(roster_claimed(r));
    const bool all_ok = print_verdicts(o, r);
    tell_of_traffic(&r->fleet);
    tell_of_crowding(r);
    if (all_ok && found < columns)
        complain("these providers hold only %u of the %u shares", found, columns);
    return all_ok && found == columns && is_spread_out(r) ? STATUS_DONE : STATUS_DAMAGED;
}

static exit_status audit_in_full(const options *o, roster *r) {
    const exit_status scanned = check_in_full(r);
    const exit_status concluded = conclude(o, r);
    return scanned == STATUS_DONE ? concluded : scanned;
}

static exit_status audit_by_samples(const options *o, roster *r) {
    const challenge c = challenge_within(&r->record, (size_t)o->samples, o->max_requests);
    const bool decided = challenge_shares(r, &c);
    const exit_status concluded = conclude(o, r);
    if (!has_enough_shares(r))
        return STATUS_LOST;
    if (decided)
        tell_what_could_be_missed(&c);
    else
        complain("fewer than %u replies agree, so samples cannot tell which shares are sound, or "
                 "whether the file is; audit --full settles it",
                 r->record.shape.data_columns + 1);
    return concluded;
}

static void print_json(const roster *r, exit_status status) {
    static const char *const words[] = {
        [STATUS_DONE] = "ok", [STATUS_DAMAGED] = "degraded", [STATUS_LOST] = "lost"};
    json_describe(&r->record);
    json_text("status", words[status]);
    json_open("providers", '[');
    for (size_t i = 0; i < r->fleet.count; i++) {
        json_open(NULL, '{');
        json_text("provider", r->fleet.providers[i]->name);
        json_text("verdict", verdict_word(verdict_on(r, r->fleet.providers[i])));
        const traffic *t = provider_traffic(r->fleet.providers[i]);
        if (t != NULL) {
            json_number("requests", t->requests);
            json_number("bytes", t->bytes);
        }
        json_close('}');
    }
    json_close(']');
}

static exit_status audit_roster(const options *o, roster *r) {
    name_the_file(o->record, &r->record);
    const exit_status status =
        o->given & OPTION_FULL ? audit_in_full(o, r) : audit_by_samples(o, r);
    if (o->given & OPTION_JSON)
        print_json(r, status);
    if (status != STATUS_DONE)
        call_for_attention(o->record, &r->record);
    return status;
}

static exit_status audit_record(const options *o) {
    return with_roster(o, AWAIT_ALL, audit_roster);
}

exit_status command_audit(const options *o) {
    return for_each_record(o, audit_record);
}
