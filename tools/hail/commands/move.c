/* The share is copied, read back beside a second reading of the original, listed in the record, and
 * only then removed. So at every moment the record names a provider that has it, and the same
 * command finishes what a crash interrupted.
 *
 * A share that TO has already may be FROM's own, seen another way, as a bucket is through its
 * mount. No listing can rule that out. So a fresh copy waits on TO, and is committed once FROM is
 * clear. */
#include <sodium.h>
#include <stdlib.h>
#include <unistd.h>

#include "commands/commands.h"
#include "owner/listed.h"
#include "owner/placement.h"
#include "owner/sample.h"
#include "owner/verdict.h"
#include "system/message.h"
#include "system/record_file.h"

enum { PIECE_SIZE = MAX_UNANSWERED * MAX_PAYLOAD };
enum { BEFORE_REMOVAL, AFTER_REMOVAL };

typedef struct moving {
    const char *record_path;
    roster *roster;
    provider *from, *to;
    column_set columns; /* FROM's */
    column_set copied;  /* those of them that TO lacks */
    uint64_t size;      /* of a share */
    int guard;
    uploads uploads;
    uint8_t digests[MAX_COLUMNS][crypto_generichash_BYTES]; /* of the fresh copies */
    uint8_t pieces[2][PIECE_SIZE];
} moving;

static column_set columns_on(const moving *m, const provider *p) {
    return p->failed ? 0 : p->listing.shares & columns_below(m->roster->record.shape.columns);
}

static bool ask(provider *p, operation op, uint64_t argument) {
    task t;
    task_submit(&t, (task){.provider = p, .operation = op, .argument = argument});
    return task_await(&t);
}

static void start_reading(task *t, const moving *m, provider *p, unsigned column, uint64_t offset,
                          uint8_t *piece) {
    task_submit(t, share_read(&(share){.provider = p, .label = column}, offset, piece,
                              (size_t)LESSER(m->size - offset, PIECE_SIZE)));
}

static bool finish_reading(task *t) {
    return task_await(t) &&
           (t->received == t->size || complain("%s: its share is cut short", t->provider->name));
}

static void start_writing(task *t, const moving *m, const task *read, size_t skipped) {
    task_submit(t, (task){.provider = m->to,
                          .operation = OP_APPEND,
                          .column = read->column,
                          .bytes = read->bytes + skipped,
                          .size = read->size - skipped});
}

/* One piece is read while the other is written. The header is there already. */
static bool copy_column(moving *m, unsigned column) {
    task write = {0};
    bool copied = true;
    for (uint64_t offset = HEADER_SIZE; copied && offset < m->size; offset += PIECE_SIZE) {
        task read;
        start_reading(&read, m, m->from, column, offset, m->pieces[offset / PIECE_SIZE % 2]);
        copied = finish_reading(&read);
        copied &= task_await(&write);
        if (copied)
            start_writing(&write, m, &read, 0);
        progress_add(read.size);
    }
    return task_await(&write) && copied;
}

/* Folds the next piece of a share into a digest that starts as zeros. */
static void add_to_digest(uint8_t digest[crypto_generichash_BYTES], const task *read) {
    uint8_t earlier[crypto_generichash_BYTES];
    memcpy(earlier, digest, sizeof earlier);
    crypto_generichash(digest, sizeof earlier, read->bytes, read->size, earlier, sizeof earlier);
}

/* It gets only pieces on which both providers agree. */
static bool extend_fresh_copy(moving *m, const task *read) {
    task write;
    start_writing(&write, m, read, read->argument == 0 ? HEADER_SIZE : 0);
    add_to_digest(m->digests[read->column], read);
    return task_await(&write);
}

static bool check_fresh_copy(moving *m, unsigned column) {
    uint8_t digest[crypto_generichash_BYTES] = {0};
    for (uint64_t offset = 0; offset < m->size; offset += PIECE_SIZE) {
        task read;
        start_reading(&read, m, m->to, column, offset, m->pieces[0]);
        if (!finish_reading(&read))
            return false;
        add_to_digest(digest, &read);
        progress_add(read.size);
    }
    return memcmp(digest, m->digests[column], sizeof digest) == 0;
}

/* A listing from a cache may have hidden the share on TO before, and may show it now that it has
 * gone with FROM's. */
static bool can_still_be_read(moving *m, unsigned column) {
    task read;
    start_reading(&read, m, m->to, column, m->size - 1, m->pieces[0]);
    return finish_reading(&read);
}

/* The original is read again, since a sector that a failing disk cannot read comes as zeros. */
static bool compare_column(moving *m, unsigned column) {
    bool same = true;
    for (uint64_t offset = 0; same && offset < m->size; offset += PIECE_SIZE) {
        task original;
        task copy;
        start_reading(&original, m, m->from, column, offset, m->pieces[0]);
        start_reading(&copy, m, m->to, column, offset, m->pieces[1]);
        same = finish_reading(&original);
        same &= finish_reading(&copy);
        same = same && (memcmp(original.bytes, copy.bytes, copy.size) == 0 ||
                        complain("share %02u is not the same on %s as on %s", column, m->to->name,
                                 m->from->name));
        same = same && (has_column(m->copied, column) || extend_fresh_copy(m, &copy));
        progress_add(copy.size);
    }
    return same;
}

static bool for_columns(moving *m, const char *activity, column_set columns,
                        bool (*step)(moving *m, unsigned column)) {
    bool done = true;
    progress_begin(activity, count_columns(columns) * m->size);
    for (unsigned j = 0; done && j < MAX_COLUMNS; j++)
        done = !has_column(columns, j) || step(m, j);
    progress_end();
    return done;
}

/* They are one place if TO's new part shows on FROM, and clearing FROM would then take that too. */
static bool are_apart(const moving *m) {
    return ask(m->from, OP_LIST, 0) &&
           (m->from->listing.parts == 0 ||
            complain("%s and %s are the same provider", m->from->name, m->to->name));
}

static bool begin_parts(moving *m) {
    uploads *u = &m->uploads;
    if (!ask(m->from, OP_REMOVE, 0))
        return false;
    for (unsigned j = 0; j < MAX_COLUMNS; j++)
        if (has_column(m->columns, j))
            uploads_add(u, m->to, j, has_column(m->copied, j) ? BEFORE_REMOVAL : AFTER_REMOVAL);
    uploads_begin(u, &m->roster->codec->keys);
    return uploads_failures(u) == 0 && are_apart(m) &&
           is_apart_from_uploads(m->record_path, u, &m->roster->record);
}

static bool copy_and_compare(moving *m) {
    if (!begin_parts(m) || !for_columns(m, "Copying", m->copied, copy_column))
        return false;
    uploads_commit(&m->uploads, BEFORE_REMOVAL, m->size);
    return uploads_failures(&m->uploads) == 0 &&
           (for_columns(m, "Checking", m->columns, compare_column) ||
            complain("both copies are kept, since either may be the sound one. Give gf2n-hail "
                     "repair every provider and %s too, and then move again",
                     m->to->name));
}

static bool renew_copies(moving *m) {
    uploads_commit(&m->uploads, AFTER_REMOVAL, m->size);
    return (uploads_failures(&m->uploads) == 0 && ask(m->to, OP_LIST, 0) &&
            (m->columns & ~columns_on(m, m->to)) == 0 &&
            for_columns(m, "Checking", m->copied, can_still_be_read) &&
            for_columns(m, "Checking", m->columns & ~m->copied, check_fresh_copy)) ||
           complain("the share on %s is missing or may not be sound; see gf2n-hail repair",
                    m->to->name);
}

static bool update_record(moving *m) {
    const roster *r = m->roster;
    if (!lists_providers(&r->record))
        return true;
    name_list joining = {0};
    name_list leaving = {0};
    for (size_t i = 0; i < r->list.count; i++)
        if (r->fleet.named[i] == m->from)
            list_provider(&leaving, r->list.names[i]);
    return (list_provider(&joining, m->to->name) ||
            complain("the name of %s is too long for a record", m->to->name)) &&
           relist(&r->record, m->record_path, &m->guard, &joining, &leaving);
}

static bool is_damaged(const moving *m, const provider *p) {
    return verdict_on(m->roster, p) == VERDICT_DAMAGED &&
           !complain("%s: its share is damaged, so nothing was moved; see gf2n-hail repair",
                     p->name);
}

static bool is_in_record(const moving *m, const provider *p) {
    const roster *r = m->roster;
    for (size_t i = 0; i < r->list.count; i++)
        if (r->fleet.named[i] == p && is_listed(&r->record.description.providers, r->list.names[i]))
            return true;
    return false;
}

static bool has_share_of_its_own(const moving *m, const provider *p) {
    const fleet *f = &m->roster->fleet;
    column_set own = columns_on(m, p);
    for (size_t i = 0; i < f->count; i++)
        own &= f->providers[i] == p ? own : ~columns_on(m, f->providers[i]);
    return own != 0;
}

/* The share may have got there already: by a disk that is mounted elsewhere now, or by a move with
 * another copy of the record. */
static exit_status catch_up(moving *m) {
    const bool is_due = is_in_record(m, m->from);
    if (!has_share_of_its_own(m, m->to) || (is_due ? is_in_record(m, m->to) : m->from->failed)) {
        complain("%s gave no share of this file, so nothing was moved. To rebuild a lost share, "
                 "use gf2n-hail repair --onto",
                 m->from->name);
        return STATUS_FAILED;
    }
    note("%s has its share already, and nothing was removed from %s", m->to->name, m->from->name);
    return update_record(m) ? STATUS_DONE : STATUS_FAILED;
}

/* If the two are one place there is a moment without the share, which a crash would prolong. A
 * command may lead to a bucket, but two directories show each other their parts. */
static bool can_risk_renewal(const moving *m) {
    const roster *r = m->roster;
    if (m->copied == m->columns ||
        (is_directory_provider(m->from->name) && is_directory_provider(m->to->name)))
        return true;
    column_set others = 0;
    for (const share *s = r->shares; s < r->shares + r->share_count; s++)
        if (!s->damaged && !s->provider->failed && s->provider != m->from && s->provider != m->to)
            others |= only_column(s->column);
    return count_columns(others) >= r->record.shape.data_columns ||
           complain("%s has the share already, and may be another way into %s. The file cannot "
                    "spare that share, so nothing was moved: give the other providers too, or "
                    "repair it first",
                    m->to->name, m->from->name);
}

static exit_status move_shares(moving *m) {
    if (m->copied != 0 && (columns_on(m, m->to) & ~m->columns) != 0) {
        complain("%s holds another share of this file, and the two would be lost together",
                 m->to->name);
        return STATUS_FAILED;
    }
    if (!can_risk_renewal(m))
        return STATUS_FAILED;
    /* By now a mount that caches its listings may show the part. */
    if (!copy_and_compare(m) || !are_apart(m) || !update_record(m)) {
        complain("the share was not removed from %s", m->from->name);
        return STATUS_FAILED;
    }
    const bool is_cleared = ask(m->from, OP_REMOVE, m->columns);
    if (!renew_copies(m))
        return STATUS_FAILED;
    if (!is_cleared) {
        complain("the share is on %s now, but may still be on %s too. Run the move again",
                 m->to->name, m->from->name);
        return STATUS_FAILED;
    }
    confirm("moved the share from %s to %s", m->from->name, m->to->name);
    return STATUS_DONE;
}

static exit_status check_and_move(moving *m) {
    roster *r = m->roster;
    if (lists_providers(&r->record) && !record_can_be_updated(m->record_path)) {
        complain("%s is not a regular file, so move could not update it", m->record_path);
        return STATUS_FAILED;
    }
    if (m->to->failed ||
        (record_can_be_updated(m->record_path) && !record_lock(m->record_path, &m->guard)))
        return STATUS_FAILED;
    if (count_columns(roster_claimed(r)) > r->record.shape.data_columns)
        sample_shares(r, DEFAULT_SAMPLES);
    if (is_damaged(m, m->from) || is_damaged(m, m->to))
        return STATUS_DAMAGED;
    m->columns = columns_on(m, m->from);
    m->copied = m->columns & ~m->to->listing.shares;
    if (m->to->failed)
        return STATUS_FAILED;
    return m->columns != 0 ? move_shares(m) : catch_up(m);
}

static exit_status move(const options *o, roster *r) {
    moving *m = allocate(sizeof *m);
    m->record_path = o->record;
    m->roster = r;
    m->from = r->fleet.named[0];
    m->to = r->fleet.named[1];
    m->size = share_size(&r->record.shape, r->record.length);
    m->guard = -1;
    const exit_status status = check_and_move(m);
    if (m->guard >= 0)
        close(m->guard);
    free(m);
    return status;
}

exit_status command_move(const options *o) {
    return with_roster(o, AWAIT_ALL, move);
}
