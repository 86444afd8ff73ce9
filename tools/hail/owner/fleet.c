#include "owner/fleet.h"

#include "system/message.h"

bool fleet_ask(fleet *f, operation op, uint64_t argument) {
    task tasks[MAX_PROVIDERS];
    const size_t count = f->count;
    for (size_t i = 0; i < count; i++)
        task_submit(&tasks[i],
                    (task){.provider = f->providers[i], .operation = op, .argument = argument});
    bool all = true;
    for (size_t i = 0; i < count; i++)
        all &= task_await(&tasks[i]);
    return all;
}

bool fleet_has_failures(const fleet *f) {
    for (size_t i = 0; i < f->count; i++)
        if (f->providers[i]->failed)
            return true;
    return false;
}

/* Device and inode mean something only on this machine: two hosts can have the same. */
static bool is_local(const provider *p) {
    return provider_command(p->name) == NULL && !p->failed;
}

static bool are_the_same(const provider *a, const provider *b) {
    return strcmp(a->name, b->name) == 0 ||
           (is_local(a) && is_local(b) && a->listing.device == b->listing.device &&
            a->listing.inode == b->listing.inode);
}

static void drop(fleet *f, size_t index) {
    provider_dismiss(f->providers[index]);
    provider_free(f->providers[index]);
    for (f->count--; index < f->count; index++)
        f->providers[index] = f->providers[index + 1];
}

static bool merge_repeats(fleet *f) {
    for (size_t later = f->count; later-- > 0;) {
        const provider *b = f->providers[later];
        for (size_t earlier = 0; earlier < later; earlier++) {
            provider *a = f->providers[earlier];
            if (!are_the_same(a, b))
                continue;
            if (a->takes_missing == b->takes_missing)
                return complain("%s and %s are the same provider", a->name, b->name);
            a->takes_missing = true;
            drop(f, later);
            break;
        }
    }
    return true;
}

bool fleet_open(fleet *f, const provider_list *list, const uint8_t id[ID_SIZE]) {
    f->count = list->count;
    for (size_t i = 0; i < f->count; i++) {
        f->providers[i] = provider_start(list->names[i], id, list->timeout);
        f->providers[i]->takes_missing = list->takes_missing[i];
    }
    for (size_t i = 0; i < f->count; i++)
        provider_run(f->providers[i]);
    fleet_ask(f, OP_LIST, 0);
    if (merge_repeats(f))
        return true;
    fleet_close(f);
    return false;
}

void fleet_close(fleet *f) {
    for (size_t i = 0; i < f->count; i++)
        provider_dismiss(f->providers[i]);
    for (size_t i = 0; i < f->count; i++)
        provider_free(f->providers[i]);
}
