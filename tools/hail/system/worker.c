#include "system/worker.h"

#include <stdlib.h>

#include "protocol/base.h"
#include "system/clock.h"
#include "system/message.h"

enum { STACK_SIZE = 1 << 20 };

static void *work(void *context) {
    worker *w = context;
    pthread_mutex_lock(&w->lock);
    while (w->queue != NULL || !w->stopping) {
        job *j = w->queue;
        if (j == NULL) {
            pthread_cond_wait(&w->changed, &w->lock);
            continue;
        }
        pthread_mutex_unlock(&w->lock);
        j->run(j->context);
        pthread_mutex_lock(&w->lock);
        w->queue = j->next;
        j->pending = false;
        pthread_cond_broadcast(&w->changed);
    }
    pthread_mutex_unlock(&w->lock);
    return NULL;
}

void worker_start(worker *w) {
    *w = (worker){.queue = NULL};
    pthread_attr_t attributes;
    if (pthread_mutex_init(&w->lock, NULL) != 0 || pthread_cond_init(&w->changed, NULL) != 0 ||
        pthread_attr_init(&attributes) != 0 ||
        pthread_attr_setstacksize(&attributes, STACK_SIZE) != 0 ||
        pthread_create(&w->thread, &attributes, work, w) != 0) {
        complain("cannot start a thread");
        exit(STATUS_FAILED);
    }
    pthread_attr_destroy(&attributes);
}

void worker_stop(worker *w) {
    pthread_mutex_lock(&w->lock);
    w->stopping = true;
    pthread_cond_broadcast(&w->changed);
    pthread_mutex_unlock(&w->lock);
    pthread_join(w->thread, NULL);
    pthread_cond_destroy(&w->changed);
    pthread_mutex_destroy(&w->lock);
}

void worker_submit(worker *w, job *j, void (*run)(void *context), void *context) {
    *j = (job){.run = run, .context = context, .pending = true};
    pthread_mutex_lock(&w->lock);
    job **end = &w->queue;
    while (*end != NULL)
        end = &(*end)->next;
    *end = j;
    pthread_cond_broadcast(&w->changed);
    pthread_mutex_unlock(&w->lock);
}

void worker_await(worker *w, const job *j) {
    pthread_mutex_lock(&w->lock);
    while (j->pending)
        pthread_cond_wait(&w->changed, &w->lock);
    pthread_mutex_unlock(&w->lock);
}

bool worker_has_done(worker *w, const job *j) {
    pthread_mutex_lock(&w->lock);
    const bool done = !j->pending;
    pthread_mutex_unlock(&w->lock);
    return done;
}

bool worker_await_briefly(worker *w, const job *j) {
    const struct timespec end = after_part_of_second(BRIEF_WAITS_A_SECOND);
    pthread_mutex_lock(&w->lock);
    for (int error = 0; j->pending && error == 0;)
        error = pthread_cond_timedwait(&w->changed, &w->lock, &end);
    const bool done = !j->pending;
    pthread_mutex_unlock(&w->lock);
    return done;
}
