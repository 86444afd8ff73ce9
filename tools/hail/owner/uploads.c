#include "owner/uploads.h"

#include "protocol/share.h"
#include "system/message.h"

static column_set columns_going_to(const uploads *u, const provider *p) {
    column_set columns = 0;
    for (const upload *up = u->list; up < u->list + u->count; up++)
        if (up->provider == p)
            columns |= only_column(up->column);
    return columns;
}

void uploads_add(uploads *u, provider *p, unsigned column, unsigned round) {
    if (!has_column(columns_going_to(u, p), column))
        u->list[u->count++] = (upload){.provider = p, .column = column, .round = round};
}

static void submit(upload *up, size_t slot, task what) {
    what.provider = up->provider;
    what.column = up->column;
    if (!up->failed)
        task_submit(&up->tasks[slot], what);
}

void uploads_await(uploads *u, size_t slot) {
    for (upload *up = u->list; up < u->list + u->count; up++)
        up->failed |= !task_await(&up->tasks[slot]);
}

static void ask_each(uploads *u, operation op) {
    for (size_t i = 0; i < u->count; i++)
        submit(&u->list[i], 0, (task){.operation = op});
    uploads_await(u, 0);
}

static bool sees_part(const uploads *u, const provider *p, const upload *other) {
    return has_column(p->listing.parts & ~columns_going_to(u, p), other->column);
}

/* Two providers that see each other's parts are one directory, however each was reached. */
static void tell_of_foreign_part(const uploads *u, const upload *a) {
    for (const upload *b = u->list; b < u->list + u->count; b++) {
        if (sees_part(u, a->provider, b) && sees_part(u, b->provider, a)) {
            if (a < b)
                complain("%s and %s are the same provider", a->provider->name, b->provider->name);
            return;
        }
    }
    complain("%s: it claims to be receiving another provider's share", a->provider->name);
}

/* A listing counts only against the provider that gave it, so no liar can stop another's upload. */
static void fail_those_with_foreign_parts(uploads *u) {
    for (upload *a = u->list; a < u->list + u->count; a++) {
        for (const upload *b = u->list; b < u->list + u->count && !a->failed; b++) {
            a->failed = sees_part(u, a->provider, b);
            if (a->failed)
                tell_of_foreign_part(u, a);
        }
    }
}

void uploads_begin(uploads *u, const keys *k) {
    ask_each(u, OP_REMOVE);
    ask_each(u, OP_CREATE);
    ask_each(u, OP_LIST);
    fail_those_with_foreign_parts(u);
    uint8_t headers[MAX_COLUMNS][HEADER_SIZE];
    for (unsigned j = 0; j < MAX_COLUMNS; j++)
        header_format(headers[j], k, j);
    for (upload *up = u->list; up < u->list + u->count; up++)
        submit(up, 0,
               (task){.operation = OP_APPEND, .bytes = headers[up->column], .size = HEADER_SIZE});
    uploads_await(u, 0);
}

void uploads_send(uploads *u, size_t slot, const grid *g) {
    for (upload *up = u->list; up < u->list + u->count; up++)
        submit(up, slot,
               (task){.operation = OP_APPEND,
                      .bytes = grid_block(g, up->column, 0),
                      .size = g->segment.rows * g->block_size});
}

void uploads_commit(uploads *u, unsigned round, uint64_t size) {
    for (upload *up = u->list; up < u->list + u->count; up++)
        if (up->round == round)
            submit(up, 0, (task){.operation = OP_COMMIT, .argument = size});
    uploads_await(u, 0);
    for (upload *up = u->list; up < u->list + u->count; up++)
        up->committed |= up->round == round && !up->failed;
}

size_t uploads_failures(const uploads *u) {
    size_t failures = 0;
    for (size_t i = 0; i < u->count; i++)
        failures += u->list[i].failed;
    return failures;
}
