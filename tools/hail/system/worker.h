/* A thread that does jobs in the order given. */
#ifndef HAIL_WORKER_H
#define HAIL_WORKER_H

#include <pthread.h>
#include <stdbool.h>

/* It belongs to the worker from worker_submit until worker_await returns. */
typedef struct job {
    void (*run)(void *context);
    void *context;
    bool pending;
    struct job *next;
} job;

typedef struct worker {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    job *queue;
    bool stopping;
} worker;

void worker_start(worker *w);

/* Finishes the jobs first. */
void worker_stop(worker *w);

void worker_submit(worker *w, job *j, void (*run)(void *context), void *context);

/* Returns at once for a zeroed job. */
void worker_await(worker *w, const job *j);

enum { BRIEF_WAITS_A_SECOND = 10 };

bool worker_has_done(worker *w, const job *j);

/* As worker_await, for one brief wait. Tells whether the job is done. */
bool worker_await_briefly(worker *w, const job *j);

#endif
