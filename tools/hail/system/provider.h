/* The owner's side of the wire protocol. Each provider has a thread, so they work side by side. */
#ifndef HAIL_PROVIDER_H
#define HAIL_PROVIDER_H

#include <stdatomic.h>

#include "protocol/challenge.h"
#include "protocol/wire.h"
#include "system/channel.h"
#include "system/worker.h"

typedef struct provider {
    const char *name;
    uint8_t id[ID_SIZE]; /* of the file in hand */
    channel channel;
    worker worker;
    atomic_uint unfinished; /* tasks */
    bool greeted;
    bool called_slow;   /* the user has been told that it holds the rest up */
    atomic_bool broken; /* nothing more can be asked of it */
    atomic_bool failed; /* it is broken or has refused something, and the user has been told */
    listing listing;    /* from its last OP_LIST */
    bool takes_missing; /* it was named with --onto */
} provider;

/* One operation, of any size. */
typedef struct task {
    provider *provider;
    operation operation;
    unsigned column;
    uint64_t argument;
    uint8_t *bytes; /* what is read or appended, or an audit's response */
    size_t size;
    const challenge *challenge;

    size_t received; /* how much of a read arrived */
    bool succeeded;
    job job;
} task;

/* Says why not, without quoting a name that may have a secret in it. */
bool provider_name_is_valid(const char *name);

/* What a bucket has been asked so far, or NULL for any other provider. */
static inline const traffic *provider_traffic(const provider *p) {
    return p->channel.child.traffic;
}

/* Start every provider before running any: no server may be forked once there are threads. */
provider *provider_start(const char *name, const uint8_t id[ID_SIZE], double timeout);
void provider_run(provider *p);

/* Dismiss them all before freeing any, so that they exit side by side. */
void provider_dismiss(provider *p);
void provider_free(provider *p);

/* Copies `what` into `t`, which must stay in place until it has been awaited. */
void task_submit(task *t, task what);

/* Tells whether it succeeded. A zeroed task counts as a success. */
bool task_await(task *t);

bool task_is_done(task *t);

/* Returns the seconds that it waited, less any for which the program was suspended. */
double task_await_briefly(task *t);

/* Tells the user, once, that it holds the rest up. */
void provider_call_slow(provider *p);

/* Makes its tasks fail at once, and says nothing. */
void provider_abandon(provider *p);

#endif
