/* A read cannot be called back, and a slow provider may yet be needed. So each column is read into
 * a buffer of its own, where a read that has been overtaken can go on doing no harm. */
#include "owner/fetch.h"

#include <stdlib.h>

#include "owner/listed.h"
#include "owner/scan.h"

enum {
    /* Until a column has arrived there is no pace to judge by, and the link itself may be slow. So
     * one read at a time is doubted, and each after this many times as long as the last. */
    BLIND_BACKOFF = 8,
    PACES_OF_PATIENCE = 4
};

typedef struct lane {
    share *from; /* NULL if it is free */
    uint64_t segment;
    double started;
    bool is_late;
    task read;
    uint8_t *buffer;
} lane;

struct fetch {
    roster *roster;
    grid grid;
    choice arrived; /* in the grid */
    unsigned arrived_count;
    choice proven; /* among rival claims */
    lane lanes[MAX_COLUMNS];
    uint64_t asked[MAX_SHARES]; /* one more than the segment that it was last asked for */
    bool overtaken[MAX_PROVIDERS], passed_over[MAX_PROVIDERS];

    /* Times are in seconds spent waiting for providers, so a slow output is held against none. */
    double waited;
    double pace, last_pace; /* the longest read that arrived, for this segment and the last */
    bool has_pace;
    double blind_patience;
};

fetch *fetch_new(roster *r) {
    fetch *f = allocate(sizeof *f);
    const shape *s = &r->record.shape;
    f->roster = r;
    f->grid = grid_new(s, segment_of_file(s, r->record.length, 0).rows);
    f->blind_patience = SECONDS_OF_PATIENCE;
    return f;
}

void fetch_free(fetch *f) {
    for (lane *l = f->lanes; l < f->lanes + MAX_COLUMNS; l++) {
        if (l->from != NULL && !task_is_done(&l->read))
            provider_abandon(l->from->provider);
        task_await(&l->read);
        free(l->buffer);
    }
    grid_free(&f->grid);
    free(f);
}

bool fetch_passed_over(const fetch *f, const provider *p) {
    for (size_t i = 0; i < f->roster->fleet.count; i++)
        if (f->roster->fleet.providers[i] == p)
            return f->passed_over[i];
    return false;
}

/* The gravest doubt comes first. A directory costs nothing to read, and data needs no solving. */
static unsigned reluctance(const fetch *f, const share *s) {
    const share *proven = f->proven.of[s->column];
    const bool doubts[] = {proven != NULL && proven != s,
                           s->provider->failed,
                           s->damaged,
                           f->overtaken[roster_holder(f->roster, s)],
                           !is_directory_provider(s->provider->name),
                           s->column >= f->roster->record.shape.data_columns};
    unsigned sum = 0;
    for (size_t i = 0; i < sizeof doubts / sizeof *doubts; i++)
        sum = 2 * sum + doubts[i];
    return sum;
}

static bool can_be_asked(fetch *f, const share *s, uint64_t number) {
    lane *l = &f->lanes[s->column];
    if (s->provider->broken || f->asked[s - f->roster->shares] == number + 1 ||
        (number == f->grid.segment.number && f->arrived.of[s->column] != NULL))
        return false;
    return l->from == NULL || (l->segment != number && task_is_done(&l->read));
}

static bool start_best_read(fetch *f, uint64_t number) {
    roster *r = f->roster;
    share *best = NULL;
    for (share *s = r->shares; s < r->shares + r->share_count; s++)
        if (can_be_asked(f, s, number) && (best == NULL || reluctance(f, s) < reluctance(f, best)))
            best = s;
    if (best == NULL)
        return false;
    const segment g = segment_of_file(&r->record.shape, r->record.length, number);
    const size_t size = f->grid.block_size;
    lane *l = &f->lanes[best->column];
    uint8_t *buffer = l->buffer != NULL ? l->buffer : allocate(f->grid.column_size);
    *l = (lane){.from = best, .segment = number, .started = f->waited, .buffer = buffer};
    f->asked[best - r->shares] = number + 1;
    task_submit(&l->read, share_read(best, row_offset(size, g.first_row), buffer, g.rows * size));
    return true;
}

static bool is_current(const fetch *f, const lane *l) {
    return l->from != NULL && l->segment == f->grid.segment.number;
}

/* What a provider sent before it failed is kept, unless that is nothing. */
static void take_arrival(fetch *f, lane *l) {
    grid *g = &f->grid;
    share *s = l->from;
    l->from = NULL;
    s->damaged |= l->read.succeeded && l->read.received < l->read.size;
    if (l->read.received < g->block_size)
        return;
    memcpy(grid_block(g, s->column, 0), l->buffer, l->read.received);
    g->received[s->column] = l->read.received / g->block_size;
    f->arrived.of[s->column] = s;
    f->arrived_count++;
    if (f->waited - l->started > f->pace)
        f->pace = f->waited - l->started;
    f->has_pace = true;
}

static void judge_lateness(fetch *f, lane *l) {
    const double pace = f->pace > f->last_pace ? f->pace : f->last_pace;
    const double patience =
        f->has_pace ? SECONDS_OF_PATIENCE + PACES_OF_PATIENCE * pace : f->blind_patience;
    if (l->is_late || f->waited - l->started <= patience)
        return;
    l->is_late = true;
    f->blind_patience *= f->has_pace ? 1 : BLIND_BACKOFF;
}

/* Returns how many reads of this segment are under way and not late. */
static unsigned review_lanes(fetch *f) {
    unsigned punctual = 0;
    for (lane *l = f->lanes; l < f->lanes + MAX_COLUMNS; l++)
        if (is_current(f, l) && task_is_done(&l->read))
            take_arrival(f, l);
    for (lane *l = f->lanes; l < f->lanes + MAX_COLUMNS; l++) {
        if (is_current(f, l))
            judge_lateness(f, l);
        punctual += is_current(f, l) && !l->is_late;
    }
    return punctual;
}

/* The likeliest of the tasks whose end could bring another column, or NULL. */
static task *next_hope(fetch *f) {
    task *hope = fleet_awaited(&f->roster->fleet);
    for (unsigned j = 0; j < MAX_COLUMNS; j++) {
        lane *l = &f->lanes[j];
        if (is_current(f, l) && !l->is_late)
            return &l->read;
        if (l->from != NULL && f->arrived.of[j] == NULL)
            hope = &l->read;
    }
    return hope;
}

/* Reads for other segments that have ended must not count as hopes. One for the next is kept if
 * this segment has its column. */
static void free_spent_lanes(fetch *f) {
    for (unsigned j = 0; j < MAX_COLUMNS; j++) {
        lane *l = &f->lanes[j];
        if (l->from == NULL || is_current(f, l) || f->arrived.of[j] != NULL ||
            !task_is_done(&l->read))
            continue;
        f->asked[l->from - f->roster->shares] = 0;
        l->from = NULL;
    }
}

/* Tells whether `wanted` columns have arrived. It waits for late ones only until `needed` have. */
static bool gather(fetch *f, unsigned wanted, unsigned needed) {
    for (const double start = f->waited;;) {
        roster_admit(f->roster);
        free_spent_lanes(f);
        unsigned punctual = review_lanes(f);
        while (f->arrived_count + punctual < wanted && start_best_read(f, f->grid.segment.number))
            punctual++;
        task *hope = next_hope(f);
        if (f->arrived_count >= wanted || hope == NULL ||
            (punctual == 0 && f->arrived_count >= needed))
            return f->arrived_count >= wanted;
        f->waited += task_await_briefly(hope);
        if (punctual == 0 && f->waited - start > hope->provider->channel.timeout)
            provider_call_slow(hope->provider);
    }
}

static void note_who_was_overtaken(fetch *f) {
    for (const lane *l = f->lanes; l < f->lanes + MAX_COLUMNS; l++) {
        if (!is_current(f, l))
            continue;
        f->overtaken[roster_holder(f->roster, l->from)] = true;
        f->passed_over[roster_holder(f->roster, l->from)] |= l->is_late;
    }
}

static bool decode(fetch *f, bool (*recover)(codec *c, grid *g, sink *out), sink *out) {
    const bool recovered = recover(f->roster->codec, &f->grid, out);
    for (unsigned j = 0; j < MAX_COLUMNS; j++)
        if (has_column(f->grid.damaged, j))
            f->arrived.of[j]->damaged = true;
    return recovered;
}

/* One more column usually settles a damaged row, and names the culprit. The server code is tried
 * when no other is at hand, and only after that are the slow waited for. */
static bool decode_from_enough(fetch *f, sink *out) {
    while (!decode(f, recover_row_by_row, out)) {
        const unsigned had = f->arrived_count;
        if (gather(f, had + 1, had))
            continue;
        if (decode(f, recover_content, out))
            return true;
        if (!gather(f, had + 1, had + 1))
            return false;
    }
    return true;
}

static void begin_segment(fetch *f, uint64_t number) {
    const record *file = &f->roster->record;
    f->grid.segment = segment_of_file(&file->shape, file->length, number);
    f->grid.damaged = 0;
    memset(f->grid.received, 0, sizeof f->grid.received);
    f->arrived = (choice){0};
    f->arrived_count = 0;
    f->last_pace = f->pace;
    f->pace = 0;
}

/* The next segment arrives while this one is decoded. */
static void read_ahead(fetch *f, uint64_t number) {
    const record *file = &f->roster->record;
    if (number == segment_count(&file->shape, file->length))
        return;
    for (unsigned count = 0; count < file->shape.data_columns; count++)
        start_best_read(f, number);
}

bool fetch_segment(fetch *f, uint64_t number, sink *out) {
    roster *r = f->roster;
    const unsigned least = r->record.shape.data_columns;
    begin_segment(f, number);
    bool recovered = gather(f, least, least);
    if (recovered) {
        note_who_was_overtaken(f);
        read_ahead(f, number + 1);
        recovered = decode_from_enough(f, out) || recover_from_rivals(r, &f->grid, out, &f->proven);
        note_who_was_overtaken(f);
    }
    if (!recovered)
        tell_of_lost_segment(r, number);
    return recovered;
}
