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

bool fleet_has_from_record(const fleet *f, const provider_list *list, const provider *p) {
    size_t i = 0;
    while (f->named[i] != p)
        i++;
    return i >= list->count - list->listed;
}

static bool merge_repeats(fleet *f, const provider_list *list) {
    for (size_t later = f->count; later-- > 0;) {
        const provider *b = f->providers[later];
        for (size_t earlier = 0; earlier < later; earlier++) {
            provider *a = f->providers[earlier];
            if (!are_the_same(a, b))
                continue;
            if (a->takes_missing == b->takes_missing && !fleet_has_from_record(f, list, b))
                return complain("%s and %s are the same provider", a->name, b->name);
            a->takes_missing |= b->takes_missing;
            for (size_t i = 0; i < MAX_PROVIDERS; i++)
                f->named[i] = f->named[i] == b ? a : f->named[i];
            drop(f, later);
            break;
        }
    }
    return true;
}

static void start_providers(fleet *f, const provider_list *list, const uint8_t id[ID_SIZE]) {
    *f = (fleet){.count = list->count};
    for (size_t i = 0; i < f->count; i++) {
        f->named[i] = f->providers[i] = provider_start(list->names[i], id, list->timeout);
        f->providers[i]->takes_missing = list->takes_missing[i];
    }
    for (size_t i = 0; i < f->count; i++)
        provider_run(f->providers[i]);
}

static bool finish_opening(fleet *f, const provider_list *list) {
    if (merge_repeats(f, list))
        return true;
    fleet_close(f);
    return false;
}

bool fleet_open(fleet *f, const provider_list *list, const uint8_t id[ID_SIZE]) {
    start_providers(f, list, id);
    fleet_ask(f, OP_LIST, 0);
    return finish_opening(f, list);
}

/* It asks for the header once the listing has come. */
static bool is_ready(latecomer *l) {
    if (!task_is_done(&l->task))
        return false;
    const column_set shares = l->provider->listing.shares;
    if (l->task.operation == OP_READ || shares == 0)
        return true;
    task_submit(&l->task, (task){.provider = l->provider,
                                 .operation = OP_READ,
                                 .column = (unsigned)__builtin_ctz(shares),
                                 .bytes = l->header,
                                 .size = sizeof l->header});
    return false;
}

void fleet_admit(fleet *f) {
    for (latecomer *l = f->late; l < f->late + MAX_PROVIDERS; l++) {
        if (l->provider != NULL && is_ready(l)) {
            f->providers[f->count++] = l->provider;
            l->provider = NULL;
        }
    }
}

task *fleet_awaited(fleet *f) {
    for (latecomer *l = f->late; l < f->late + MAX_PROVIDERS; l++)
        if (l->provider != NULL)
            return &l->task;
    return NULL;
}

/* The rest get as long again as it took to find enough, and a little more. */
static void await_enough(fleet *f, size_t count, unsigned needed) {
    for (double waited = 0, until_enough = 0; waited <= 2 * until_enough + SECONDS_OF_PATIENCE;) {
        task *unready = NULL;
        column_set offered = 0;
        for (latecomer *l = f->late; l < f->late + count; l++) {
            if (!is_ready(l))
                unready = &l->task;
            else if (l->task.succeeded)
                offered |= l->provider->listing.shares;
        }
        if (unready == NULL)
            return;
        waited += task_await_briefly(unready);
        until_enough = count_columns(offered) < needed ? waited : until_enough;
    }
}

bool fleet_open_hastily(fleet *f, const provider_list *list, const uint8_t id[ID_SIZE],
                        unsigned needed) {
    start_providers(f, list, id);
    for (size_t i = 0; i < list->count; i++) {
        f->late[i].provider = f->providers[i];
        task_submit(&f->late[i].task, (task){.provider = f->providers[i], .operation = OP_LIST});
    }
    f->count = 0;
    await_enough(f, list->count, needed);
    fleet_admit(f);
    return finish_opening(f, list);
}

void fleet_close(fleet *f) {
    for (latecomer *l = f->late; l < f->late + MAX_PROVIDERS; l++) {
        if (l->provider != NULL) {
            provider_abandon(l->provider);
            f->providers[f->count++] = l->provider;
        }
    }
    for (size_t i = 0; i < f->count; i++)
        provider_dismiss(f->providers[i]);
    for (size_t i = 0; i < f->count; i++)
        provider_free(f->providers[i]);
}
