#include "owner/roster.h"

#include <stdlib.h>

#include "owner/listed.h"
#include "protocol/share.h"
#include "system/record_file.h"

typedef struct candidate {
    share share;
    size_t rank;
    task header_task, end_task;
    uint8_t header[HEADER_SIZE];
    uint8_t end[2];
} candidate;

task share_read(const share *s, uint64_t offset, uint8_t *bytes, size_t size) {
    return (task){.provider = s->provider,
                  .operation = OP_READ,
                  .column = s->label,
                  .argument = offset,
                  .bytes = bytes,
                  .size = size};
}

/* A share of the right size gives exactly one byte to a read of two from its last. */
static void start_examining(const roster *r, candidate *c) {
    const uint64_t last = share_size(&r->record.shape, r->record.length) - 1;
    task_submit(&c->header_task, share_read(&c->share, 0, c->header, sizeof c->header));
    task_submit(&c->end_task, share_read(&c->share, last, c->end, sizeof c->end));
}

/* Sound shares rank first. After that, a provider that claims fewer columns is likelier honest. */
static void finish_examining(const roster *r, candidate *c, size_t position) {
    share *s = &c->share;
    task_await(&c->header_task);
    task_await(&c->end_task);
    const bool authentic = header_parse(c->header, c->header_task.received, &r->codec->keys,
                                        r->record.shape.columns, &s->column);
    s->damaged = !authentic || s->column != s->label || c->end_task.received != 1;
    const size_t doubt = (size_t)!authentic + s->damaged;
    const size_t claims = count_columns(s->provider->listing.shares);
    c->rank = (doubt * (MAX_COLUMNS + 1) + claims) * MAX_FILES + position;
}

static int compare_ranks(const void *a, const void *b) {
    const size_t first = ((const candidate *)a)->rank;
    const size_t second = ((const candidate *)b)->rank;
    return (first > second) - (first < second);
}

static void add_second_guesses(roster *r, size_t first) {
    const size_t count = r->share_count;
    for (const share *s = r->shares + first; s < r->shares + count; s++) {
        if (s->column == s->label)
            continue;
        share *guess = &r->shares[r->share_count++];
        *guess = *s;
        guess->column = s->label;
        guess->is_second_guess = true;
    }
}

static void add_shares(roster *r, size_t first_provider) {
    const size_t first_share = r->share_count;
    candidate *candidates = allocate(MAX_FILES * sizeof *candidates);
    size_t count = 0;
    for (size_t i = first_provider; i < r->fleet.count; i++) {
        provider *p = r->fleet.providers[i];
        for (unsigned j = 0; j < r->record.shape.columns; j++) {
            if (!has_column(p->listing.shares, j))
                continue;
            candidates[count].share = (share){.provider = p, .label = j, .column = j};
            start_examining(r, &candidates[count++]);
        }
    }
    for (size_t i = 0; i < count; i++)
        finish_examining(r, &candidates[i], i);
    qsort(candidates, count, sizeof *candidates, compare_ranks);
    for (size_t i = 0; i < count; i++)
        if (candidates[i].header_task.succeeded)
            r->shares[r->share_count++] = candidates[i].share;
    free(candidates);
    add_second_guesses(r, first_share);
}

void roster_examine(roster *r) {
    r->share_count = 0;
    add_shares(r, 0);
}

void roster_admit(roster *r) {
    const size_t known = r->fleet.count;
    fleet_admit(&r->fleet);
    if (r->fleet.count > known)
        add_shares(r, known);
}

/* The search for a pending record's length may need any provider. */
static bool open_fleet(roster *r, haste pace) {
    const record *file = &r->record;
    return pace == AWAIT_ENOUGH && file->complete
               ? fleet_open_hastily(&r->fleet, &r->list, file->id, file->shape.data_columns)
               : fleet_open(&r->fleet, &r->list, file->id);
}

roster *roster_open(const char *record_path, const provider_list *typed, haste pace) {
    roster *r = allocate(sizeof *r);
    if (!record_load(&r->record, record_path) ||
        !choose_providers(&r->list, typed, &r->record, record_path) || !open_fleet(r, pace)) {
        wipe_and_free(r, sizeof *r);
        return NULL;
    }
    r->codec = codec_new(&r->record);
    roster_examine(r);
    return r;
}

void roster_close(roster *r) {
    fleet_close(&r->fleet);
    codec_free(r->codec);
    wipe_and_free(r, sizeof *r);
}

size_t roster_holder(const roster *r, const share *s) {
    size_t i = 0;
    while (r->fleet.providers[i] != s->provider)
        i++;
    return i;
}

void roster_refresh(roster *r, const column_set rewritten[MAX_PROVIDERS]) {
    column_set known[MAX_PROVIDERS] = {0};
    column_set damaged[MAX_PROVIDERS] = {0};
    column_set verified[MAX_PROVIDERS] = {0};
    for (const share *s = r->shares; s < r->shares + r->share_count; s++) {
        const size_t i = roster_holder(r, s);
        const column_set kept = only_column(s->label) & ~rewritten[i];
        known[i] |= kept;
        damaged[i] |= s->damaged ? kept : 0;
        verified[i] |= s->verified ? kept : 0;
    }
    fleet_ask(&r->fleet, OP_LIST, 0);
    for (size_t i = 0; i < r->fleet.count; i++)
        r->fleet.providers[i]->listing.shares &= known[i] | rewritten[i];
    roster_examine(r);
    for (share *s = r->shares; s < r->shares + r->share_count; s++) {
        s->damaged |= has_column(damaged[roster_holder(r, s)], s->label);
        s->verified = has_column(verified[roster_holder(r, s)], s->label);
    }
}

typedef struct claims {
    share *list[MAX_SHARES];
    unsigned count, current;
} claims;

static void list_claims(roster *r, unsigned column, const share *current, claims *c) {
    c->count = c->current = 0;
    for (share *s = r->shares; s < r->shares + r->share_count; s++) {
        if (s->column != column || s->provider->broken)
            continue;
        c->current = s == current ? c->count : c->current;
        c->list[c->count++] = s;
    }
}

/* The first attempts move every column on to its next claim, which finds a whole second set of
 * shares at once. The rest count through the mixtures, like an odometer. */
bool roster_choose(roster *r, const choice *base, unsigned attempt, choice *chosen) {
    const unsigned columns = r->record.shape.columns;
    claims c;
    unsigned most = 1;
    for (unsigned j = 0; j < columns; j++) {
        list_claims(r, j, base->of[j], &c);
        most = c.count > most ? c.count : most;
    }
    unsigned odometer = attempt < most ? 0 : attempt - most + 1;
    for (unsigned j = 0; j < columns; j++) {
        list_claims(r, j, base->of[j], &c);
        chosen->of[j] = NULL;
        if (c.count == 0)
            continue;
        chosen->of[j] = c.list[(c.current + (attempt < most ? attempt : odometer)) % c.count];
        odometer /= c.count;
    }
    return odometer == 0;
}

column_set roster_claimed(const roster *r) {
    column_set claimed = 0;
    for (const share *s = r->shares; s < r->shares + r->share_count; s++)
        if (!s->provider->broken)
            claimed |= only_column(s->column);
    return claimed;
}
