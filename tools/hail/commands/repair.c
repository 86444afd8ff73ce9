/* The first pass only reads, so nothing is written unless the whole file can be recovered. The
 * second regenerates the shares that differed.
 *
 * A share is replaced by the column that its name promises. One that holds another column may be
 * the last copy of that, so it waits until that column is safe under its own name. */
#include <stdlib.h>

#include "commands/commands.h"
#include "owner/scan.h"
#include "owner/uploads.h"
#include "owner/verdict.h"
#include "system/message.h"

enum { FIRST_ROUND, MISNAMED_ROUND };

typedef struct repairing {
    roster *roster;
    uploads uploads;
    verdict verdicts[MAX_PROVIDERS];  /* from the first pass */
    column_set spares[MAX_PROVIDERS]; /* copies that are there only to outlast the misnamed round */
} repairing;

/* The columns that have a share of their name on a provider that answers. */
typedef struct homes {
    column_set any;
    column_set rightful; /* where that share does not hold another column */
    column_set unshared; /* where it is the provider's only share */
} homes;

static homes find_homes(const roster *r) {
    homes h = {0};
    for (const share *s = r->shares; s < r->shares + r->share_count; s++) {
        const column_set column = s->provider->failed ? 0 : only_column(s->label);
        h.any |= column;
        h.rightful |= s->column == s->label ? column : 0;
        h.unshared |= s->provider->listing.shares == column ? column : 0;
    }
    return h;
}

static void plan_replacements(repairing *p, size_t index) {
    const roster *r = p->roster;
    provider *holder = r->fleet.providers[index];
    const column_set rightful = find_homes(r).rightful;
    for (const share *s = r->shares; s < r->shares + r->share_count; s++) {
        if (s->provider != holder || !s->damaged)
            continue;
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

/* After the missing columns, new providers take those that sit beside another. Otherwise one
 * provider could keep a column from them just by claiming it. */
static void plan(repairing *p) {
    const roster *r = p->roster;
    const homes h = find_homes(r);
    column_set wanting = columns_below(r->record.shape.columns) & ~h.unshared;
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

/* The columns that are now right and rightly named, not counting the spares. */
static column_set sound_columns(const repairing *p) {
    const roster *r = p->roster;
    column_set sound = unblemished_columns(r);
    for (size_t i = 0; i < r->fleet.count; i++)
        for (const upload *up = p->uploads.list; up < p->uploads.list + p->uploads.count; up++)
            if (up->provider == r->fleet.providers[i] && up->committed)
                sound |= only_column(up->column) & ~p->spares[i];
    return sound;
}

/* A spare whose column has no other home stays. */
static bool remove_spares(const repairing *p) {
    bool removed = true;
    for (size_t i = 0; i < p->roster->fleet.count; i++) {
        const column_set unneeded = p->spares[i] & sound_columns(p);
        task removal = {0};
        if (unneeded != 0)
            task_submit(&removal, (task){.provider = p->roster->fleet.providers[i],
                                         .operation = OP_REMOVE,
                                         .argument = unneeded});
        removed &= task_await(&removal);
    }
    return removed;
}

static exit_status rewrite(repairing *p) {
    roster *r = p->roster;
    uploads *u = &p->uploads;
    if (!uploads_begin(u, &r->codec->keys))
        return STATUS_FAILED;
    progress_begin("Repairing", r->record.length);
    const exit_status status = scan_file(r, (scan_goal){NULL, send_segment, u});
    progress_end();
    if (status != STATUS_DONE)
        return status;

    const uint64_t size = share_size(&r->record.shape, r->record.length);
    uploads_commit(u, FIRST_ROUND, size);
    if (uploads_failures(u) == 0)
        uploads_commit(u, MISNAMED_ROUND, size);
    return uploads_failures(u) == 0 && remove_spares(p) ? STATUS_DONE : STATUS_FAILED;
}

static bool was_repaired(const repairing *p, const provider *which) {
    bool any = false;
    for (const upload *up = p->uploads.list; up < p->uploads.list + p->uploads.count; up++) {
        if (up->provider == which && !up->committed)
            return false;
        any |= up->provider == which;
    }
    return any;
}

static void print_outcomes(const options *o, const repairing *p) {
    const fleet *f = &p->roster->fleet;
    for (size_t i = 0; i < f->count; i++) {
        const verdict v =
            p->verdicts[i] == VERDICT_OK ? verdict_on(p->roster, f->providers[i]) : p->verdicts[i];
        if (was_repaired(p, f->providers[i]))
            print_verdict("repaired", f->providers[i]);
        else if (v != VERDICT_OK || !(o->given & OPTION_QUIET))
            print_verdict(verdict_word(v), f->providers[i]);
    }
}

static exit_status conclude(const repairing *p) {
    const fleet *f = &p->roster->fleet;
    const unsigned columns = p->roster->record.shape.columns;
    const unsigned lacking = columns - count_columns(sound_columns(p));
    if (lacking == 0)
        return STATUS_DONE;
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

static exit_status repair(const options *o, roster *r) {
    repairing *p = allocate(sizeof *p);
    p->roster = r;
    progress_begin("Checking", r->record.length);
    exit_status status = scan_file(r, (scan_goal){0});
    progress_end();
    for (size_t i = 0; i < r->fleet.count; i++)
        p->verdicts[i] = verdict_on(r, r->fleet.providers[i]);
    if (status == STATUS_DONE)
        plan(p);
    if (p->uploads.count > 0)
        status = rewrite(p);
    print_outcomes(o, p);
    if (status == STATUS_DONE)
        status = conclude(p);
    else if (status == STATUS_FAILED)
        complain("the repair is unfinished, but nothing was lost, and it can be run again");
    free(p);
    return status;
}

exit_status command_repair(const options *o) {
    return with_roster(o, repair);
}
