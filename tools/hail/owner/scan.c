#include "owner/scan.h"

#include <inttypes.h>
#include <stdlib.h>

#include "owner/sample.h"
#include "owner/verdict.h"
#include "system/message.h"

enum {
    SLOTS = 2, /* the next segment arrives while this one is decoded */
    MAX_ATTEMPTS = 64,
    COMPARED_AT_ONCE = MAX_UNANSWERED * MAX_PAYLOAD
};

typedef struct slot {
    grid grid;
    choice choice;
    task reads[MAX_COLUMNS];
} slot;

typedef struct scan {
    roster *roster;
    scan_goal goal;
    sink *content; /* NULL to regenerate the shares instead */
    choice last_good;
    slot slots[SLOTS];
} scan;

static bool start_fetch(scan *s, slot *into, unsigned attempt) {
    grid *g = &into->grid;
    if (!roster_choose(s->roster, &s->last_good, attempt, &into->choice))
        return false;
    for (unsigned j = 0; j < s->roster->record.shape.columns; j++) {
        const share *from = into->choice.of[j];
        into->reads[j] = (task){0};
        if (from != NULL)
            task_submit(&into->reads[j],
                        share_read(from, row_offset(g->block_size, g->segment.first_row),
                                   grid_block(g, j, 0), g->segment.rows * g->block_size));
    }
    return true;
}

static void finish_fetch(slot *into) {
    grid *g = &into->grid;
    g->damaged = 0;
    for (unsigned j = 0; j < MAX_COLUMNS; j++) {
        task *read = &into->reads[j];
        if (task_await(read) && read->received < read->size)
            g->damaged |= only_column(j);
        g->received[j] = read->received / g->block_size;
    }
}

static bool recover_fetched(scan *s, slot *from) {
    codec *c = s->roster->codec;
    grid *g = &from->grid;
    finish_fetch(from);
    const bool recovered =
        s->content != NULL ? recover_content(c, g, s->content) : recover_shares(c, g);
    for (unsigned j = 0; j < c->shape.columns; j++)
        if (has_column(g->damaged, j))
            from->choice.of[j]->damaged = true;
    return recovered;
}

/* A provider that breaks, or a choice made before the last segment was decoded, can leave attempt 0
 * with claims that have not been tried yet. */
static bool first_choice_has_changed(scan *s, const slot *from) {
    choice now = {0};
    roster_choose(s->roster, &s->last_good, 0, &now);
    for (unsigned j = 0; j < MAX_COLUMNS; j++)
        if (now.of[j] != NULL && now.of[j] != from->choice.of[j])
            return true;
    return false;
}

static bool recover_from_any_claims(scan *s, slot *from) {
    if (recover_fetched(s, from))
        return true;
    for (unsigned attempt = first_choice_has_changed(s, from) ? 0 : 1;
         attempt < MAX_ATTEMPTS && start_fetch(s, from, attempt); attempt++) {
        if (recover_fetched(s, from)) {
            s->last_good = from->choice;
            return true;
        }
    }
    if (roster_choose(s->roster, &s->last_good, MAX_ATTEMPTS, &(choice){0}))
        complain("several providers claim the same shares, and only %d of the combinations were "
                 "tried. The file may yet be recovered if the false ones are left out",
                 MAX_ATTEMPTS);
    return false;
}

static void compare_share(share *s, const grid *truth) {
    const uint64_t start = row_offset(truth->block_size, truth->segment.first_row);
    const size_t size = truth->segment.rows * truth->block_size;
    uint8_t *bytes = allocate(LESSER(size, COMPARED_AT_ONCE));
    for (size_t at = 0; at < size && !s->damaged; at += COMPARED_AT_ONCE) {
        task read;
        task_submit(&read, share_read(s, start + at, bytes, LESSER(size - at, COMPARED_AT_ONCE)));
        if (!task_await(&read))
            break;
        s->damaged = read.received < read.size ||
                     !blocks_equal(bytes, grid_block(truth, s->column, 0) + at, read.size);
    }
    free(bytes);
}

static void compare_unchosen_claims(roster *r, const slot *truth) {
    for (share *s = r->shares; s < r->shares + r->share_count; s++)
        if (s != truth->choice.of[s->column])
            compare_share(s, &truth->grid);
}

bool recover_from_rivals(roster *r, const grid *g, sink *out, choice *proven) {
    scan s = {.roster = r, .content = out, .last_good = *proven, .slots[0].grid = *g};
    if (!roster_choose(r, proven, 1, &(choice){0}) || !start_fetch(&s, s.slots, 0) ||
        !recover_from_any_claims(&s, s.slots))
        return false;
    *proven = s.slots[0].choice;
    return true;
}

void tell_of_lost_segment(const roster *r, uint64_t number) {
    if (has_enough_shares(r))
        complain("the file cannot be recovered from these providers: too much is damaged in "
                 "the segment that starts at its byte %" PRIu64,
                 number * segment_capacity(&r->record.shape));
}

static exit_status finish_segment(scan *s, slot *from) {
    if (!recover_from_any_claims(s, from)) {
        tell_of_lost_segment(s->roster, from->grid.segment.number);
        return STATUS_LOST;
    }
    compare_unchosen_claims(s->roster, from);
    progress_add(from->grid.segment.length);
    const bool goes_on =
        s->goal.after_segment == NULL || s->goal.after_segment(s->goal.context, &from->grid);
    return goes_on ? STATUS_DONE : STATUS_FAILED;
}

static exit_status scan_segments(scan *s) {
    const record *file = &s->roster->record;
    const uint64_t count = segment_count(&file->shape, file->length);
    exit_status status = STATUS_DONE;
    for (uint64_t number = 0, fetched = 0; number < count && status == STATUS_DONE; number++) {
        for (; fetched < LESSER(number + SLOTS, count); fetched++) {
            slot *next = &s->slots[fetched % SLOTS];
            next->grid.segment = segment_of_file(&file->shape, file->length, fetched);
            start_fetch(s, next, 0);
        }
        status = finish_segment(s, &s->slots[number % SLOTS]);
    }
    return status;
}

exit_status scan_file(roster *r, scan_goal goal) {
    if (!has_enough_shares(r))
        return STATUS_LOST;
    const shape *form = &r->record.shape;
    scan s = {.roster = r, .goal = goal};
    for (size_t i = 0; i < SLOTS; i++)
        s.slots[i].grid = grid_new(form, segment_of_file(form, r->record.length, 0).rows);
    const exit_status status = scan_segments(&s);
    for (size_t i = 0; i < SLOTS; i++) {
        finish_fetch(&s.slots[i]);
        grid_free(&s.slots[i].grid);
    }
    for (size_t i = 0; i < r->share_count; i++)
        r->shares[i].verified |= status == STATUS_DONE;
    return status;
}

exit_status check_in_full(roster *r) {
    rank_rival_claims(r);
    progress_begin("Checking", r->record.length);
    const exit_status status = scan_file(r, (scan_goal){0});
    progress_end();
    return status;
}
