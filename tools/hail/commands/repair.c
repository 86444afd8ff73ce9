/* The first pass only reads, so nothing is written unless the whole file can be recovered. The
 * second regenerates the shares that differed.
 *
 * A share is replaced by the column that its name promises. One that holds another column may be
 * the last copy of that, so it waits until that column is safe under its own name.
 *
 * A provider must not gain a column just by claiming it. So a damaged share is a stray, and is not
 * replaced, if its provider has a sound share or a likelier one. */
#include <stdlib.h>
#include <unistd.h>

#include "commands/commands.h"
#include "commands/records.h"
#include "owner/listed.h"
#include "owner/matching.h"
#include "owner/placement.h"
#include "owner/sample.h"
#include "owner/scan.h"
#include "owner/uploads.h"
#include "owner/verdict.h"
#include "system/message.h"
#include "system/record_file.h"

enum { FIRST_ROUND, MISNAMED_ROUND };

typedef struct repairing {
    const char *record_path;
    roster *roster;
    uploads uploads;
    verdict verdicts[MAX_PROVIDERS];  /* from the first pass */
    column_set spares[MAX_PROVIDERS]; /* copies that are there only to outlast the misnamed round */
    column_set strays[MAX_PROVIDERS];
    bool changed[MAX_PROVIDERS]; /* it says that it has written or removed a share */
} repairing;

static bool is_stray(const roster *r, const share *s) {
    for (const share *other = r->shares; other < r->shares + r->share_count; other++)
        if (s->damaged && other->provider == s->provider && !other->is_second_guess &&
            (!other->damaged || other < s))
            return true;
    return false;
}

/* The columns that have a share of their name, other than a stray, on a provider that answers. */
typedef struct homes {
    column_set any;
    column_set rightful; /* where that share does not hold another column */
    column_set separate; /* with a provider each */
} homes;

static homes find_homes(const roster *r) {
    homes h = {0};
    column_set held[MAX_PROVIDERS] = {0};
    for (const share *s = r->shares; s < r->shares + r->share_count; s++) {
        const column_set column =
            s->provider->failed || s->is_second_guess || is_stray(r, s) ? 0 : only_column(s->label);
        h.any |= column;
        h.rightful |= s->column == s->label ? column : 0;
        held[roster_holder(r, s)] |= column;
    }
    h.separate = separate_columns(held);
    return h;
}

static void plan_replacements(repairing *p, size_t index) {
    const roster *r = p->roster;
    provider *holder = r->fleet.providers[index];
    const column_set rightful = find_homes(r).rightful;
    for (const share *s = r->shares; s < r->shares + r->share_count; s++) {
        if (s->provider != holder || !s->damaged || s->is_second_guess)
            continue;
        if (is_stray(r, s)) {
            p->strays[index] |= only_column(s->label);
            continue;
        }
        const bool needs_spare = !has_column(rightful, s->column);
        if (needs_spare && has_column(holder->listing.shares, s->column)) {
            complain("%s: the file for share %02u holds share %02u, whose name is taken there. It "
                     "cannot be replaced safely, so rename it yourself",
                     holder->name, s->label, s->column);
            continue;
        }
        uploads_add(&p->uploads, holder, s->label,
                    s->column == s->label ? FIRST_ROUND : MISNAMED_ROUND);
        if (needs_spare) {
            uploads_add(&p->uploads, holder, s->column, FIRST_ROUND);
            p->spares[index] |= only_column(s->column);
        }
    }
}

/* After the missing columns, new providers take those that sit beside another. */
static void plan(repairing *p) {
    const roster *r = p->roster;
    const homes h = find_homes(r);
    column_set wanting = columns_below(r->record.shape.columns) & ~h.separate;
    for (size_t i = 0; i < r->fleet.count; i++) {
        provider *next = r->fleet.providers[i];
        if (p->verdicts[i] == VERDICT_DAMAGED)
            plan_replacements(p, i);
        if (p->verdicts[i] == VERDICT_MISSING && next->takes_missing && wanting != 0) {
            const column_set missing = wanting & ~h.any;
            const unsigned column = (unsigned)__builtin_ctz(missing != 0 ? missing : wanting);
            uploads_add(&p->uploads, next, column, FIRST_ROUND);
            wanting &= ~only_column(column);
        }
    }
}

static bool send_segment(void *context, const grid *g) {
    uploads *u = context;
    uploads_send(u, 0, g);
    uploads_await(u, 0);
    return uploads_failures(u) < u->count;
}

static exit_status rewrite(repairing *p) {
    roster *r = p->roster;
    uploads *u = &p->uploads;
    uploads_begin(u, &r->codec->keys);
    if (uploads_failures(u) == u->count || !is_apart_from_uploads(p->record_path, u, &r->record))
        return STATUS_FAILED;
    progress_begin("Repairing", r->record.length);
    const exit_status status = scan_file(r, (scan_goal){send_segment, u});
    progress_end();
    if (status != STATUS_DONE)
        return status;

    const uint64_t size = share_size(&r->record.shape, r->record.length);
    uploads_commit(u, FIRST_ROUND, size);
    if (uploads_failures(u) == 0)
        uploads_commit(u, MISNAMED_ROUND, size);
    return uploads_failures(u) == 0 ? STATUS_DONE : STATUS_FAILED;
}

/* A provider's word that it has written a share is no proof. Where samples cannot tell, everything
 * is read. */
static exit_status check_rewritten(repairing *p) {
    roster *r = p->roster;
    column_set rewritten[MAX_PROVIDERS] = {0};
    bool any = false;
    for (size_t i = 0; i < r->fleet.count; i++) {
        for (const upload *up = p->uploads.list; up < p->uploads.list + p->uploads.count; up++)
            if (up->provider == r->fleet.providers[i] && up->committed)
                rewritten[i] |= only_column(up->column);
        p->changed[i] = rewritten[i] != 0;
        any |= p->changed[i];
    }
    if (!any)
        return STATUS_DONE;
    roster_refresh(r, rewritten);
    return sample_shares(r, DEFAULT_SAMPLES) ? STATUS_DONE : check_in_full(r);
}

/* A spare or a stray stays unless what it is named for, and what it holds, are sound elsewhere. */
static bool remove_unneeded(repairing *p) {
    roster *r = p->roster;
    column_set sound = 0;
    for (const share *s = r->shares; s < r->shares + r->share_count; s++)
        if (!s->damaged && !s->provider->failed)
            sound |= only_column(s->column) & ~p->spares[roster_holder(r, s)];
    bool any = false;
    bool removed = true;
    for (const share *s = r->shares; s < r->shares + r->share_count; s++) {
        const size_t i = roster_holder(r, s);
        if (!has_column((p->spares[i] | p->strays[i]) & sound, s->label) ||
            !has_column(sound, s->column) || s->is_second_guess)
            continue;
        task removal;
        task_submit(&removal, (task){.provider = s->provider,
                                     .operation = OP_REMOVE,
                                     .argument = only_column(s->label)});
        removed &= task_await(&removal);
        any = p->changed[i] = true;
    }
    if (any)
        roster_refresh(r, (column_set[MAX_PROVIDERS]){0});
    return removed;
}

static exit_status carry_out(repairing *p) {
    const exit_status written = p->uploads.count > 0 ? rewrite(p) : STATUS_DONE;
    const exit_status checked = check_rewritten(p);
    if (written != STATUS_DONE || checked != STATUS_DONE)
        return written != STATUS_DONE ? written : checked;
    return remove_unneeded(p) ? STATUS_DONE : STATUS_FAILED;
}

static bool is_unused(const repairing *p, size_t index) {
    const roster *r = p->roster;
    return r->fleet.providers[index]->takes_missing && p->verdicts[index] == VERDICT_MISSING &&
           !p->changed[index] && count_separate_shares(r) == r->record.shape.columns;
}

static void tell_of_unused(const repairing *p) {
    const fleet *f = &p->roster->fleet;
    for (size_t i = 0; i < f->count; i++)
        if (is_unused(p, i))
            complain("%s was given nothing, since no share is left without a provider. To take a "
                     "share there from another, use gf2n-hail move",
                     f->providers[i]->name);
}

static void print_outcomes(const options *o, const repairing *p) {
    const fleet *f = &p->roster->fleet;
    for (size_t i = 0; i < f->count; i++) {
        const verdict v = p->changed[i] || p->verdicts[i] == VERDICT_OK
                              ? verdict_on(p->roster, f->providers[i])
                              : p->verdicts[i];
        if (p->changed[i] && v == VERDICT_OK)
            print_verdict("repaired", f->providers[i]);
        else if (is_unused(p, i))
            print_verdict("unused", f->providers[i]);
        else if (v != VERDICT_OK || !(o->given & OPTION_QUIET))
            print_verdict(verdict_word(v), f->providers[i]);
    }
}

/* Tells whether there is none. */
static bool name_remaining_damage(const repairing *p) {
    const roster *r = p->roster;
    bool none = true;
    for (const share *s = r->shares; s < r->shares + r->share_count; s++) {
        if (!s->damaged || s->provider->failed || s->is_second_guess)
            continue;
        const bool is_extra = has_column(p->strays[roster_holder(r, s)], s->label);
        none = complain("%s: its file for share %02u is %s", s->provider->name, s->label,
                        is_extra ? "damaged, and is not replaced, since it sits beside another"
                                 : "still damaged");
    }
    return none;
}

static exit_status conclude(const repairing *p) {
    const fleet *f = &p->roster->fleet;
    const unsigned columns = p->roster->record.shape.columns;
    const unsigned lacking = columns - count_columns(unblemished_columns(p->roster));
    const bool undamaged = name_remaining_damage(p);
    if (lacking == 0)
        return is_spread_out(p->roster) && undamaged ? STATUS_DONE : STATUS_DAMAGED;
    for (size_t i = 0; i < f->count; i++) {
        if (f->providers[i]->takes_missing && f->providers[i]->failed) {
            complain("a missing share could not be put onto %s", f->providers[i]->name);
            return STATUS_FAILED;
        }
    }
    complain(
        "%u of the %u shares %s still missing. For each, give --onto and a provider that holds "
        "no share of this file",
        lacking, columns, lacking == 1 ? "is" : "are");
    return STATUS_DAMAGED;
}

/* No provider is struck off until the file is whole without it, since one that seems empty or dead
 * may be a disk that is not mounted. */
static bool update_record(const repairing *p, int *guard) {
    const roster *r = p->roster;
    name_list holders = {0};
    bool fits = true;
    bool gains = false;
    for (size_t i = 0; i < r->fleet.count; i++) {
        const provider *holder = r->fleet.providers[i];
        const verdict v = verdict_on(r, holder);
        if (v == VERDICT_MISSING || v == VERDICT_UNREACHABLE)
            continue;
        fits &= list_provider(&holders, holder->name);
        gains |= holder->takes_missing;
    }
    if (!gains)
        return true;
    if (*guard < 0) {
        complain("%s is not a regular file, so its list of providers is as it was", p->record_path);
        return true;
    }
    const bool is_whole = count_separate_shares(r) == r->record.shape.columns;
    return (fits || complain("the providers' names are too long for %s", p->record_path)) &&
           relist(&r->record, p->record_path, guard, &holders,
                  is_whole ? &r->record.description.providers : &(name_list){0});
}

static exit_status repair_and_relist(const options *o, roster *r, int *guard) {
    repairing *p = allocate(sizeof *p);
    p->record_path = o->record;
    p->roster = r;
    spare_foreign_shares(&r->fleet, &r->list, &r->record);
    exit_status status = check_in_full(r);
    for (size_t i = 0; i < r->fleet.count; i++)
        p->verdicts[i] = verdict_on(r, r->fleet.providers[i]);
    if (status == STATUS_DONE) {
        plan(p);
        status = carry_out(p);
        if (status != STATUS_LOST && lists_providers(&r->record) && !update_record(p, guard))
            status = STATUS_FAILED;
    }
    print_outcomes(o, p);
    tell_of_unused(p);
    if (status == STATUS_DONE)
        status = conclude(p);
    else if (status == STATUS_FAILED)
        complain("the repair is unfinished, but nothing was lost, and it can be run again");
    free(p);
    return status;
}

static exit_status repair(const options *o, roster *r) {
    const bool may_relist =
        (o->given & OPTION_ONTO) && lists_providers(&r->record) && record_can_be_updated(o->record);
    int guard = -1;
    const exit_status status = !may_relist || record_lock(o->record, &guard)
                                   ? repair_and_relist(o, r, &guard)
                                   : STATUS_FAILED;
    if (guard >= 0)
        close(guard);
    if (status != STATUS_DONE)
        call_for_attention(o->record, &r->record);
    return status;
}

exit_status command_repair(const options *o) {
    return with_roster(o, AWAIT_ALL, repair);
}
