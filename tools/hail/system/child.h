/* The process behind a provider, or behind put's --command. A directory or a bucket gets one too,
 * which runs the same server as `serve`: a thread that is stuck on a dead mount cannot be left
 * behind, and a process can. */
#ifndef HAIL_CHILD_H
#define HAIL_CHILD_H

#include <signal.h>
#include <stdbool.h>
#include <sys/types.h>

#include "s3/s3.h"

/* The descriptors are our ends of its standard streams, and do not block. */
typedef struct child {
    pid_t pid;
    bool is_command, leads_group;
    int input, output, errors;
    traffic *traffic; /* shared with a bucket's server, or else NULL */
    struct child *older;
} child;

typedef enum { PROVIDER_DIRECTORY, PROVIDER_COMMAND, PROVIDER_S3 } provider_kind;

provider_kind provider_kind_of(const char *name);

/* The command of an exec: provider, or NULL for any other. */
const char *provider_command(const char *name);

/* Call it before any thread starts. On failure errno has the reason. */
bool child_start(child *c, const char *name, double timeout);

/* A command that shares our standard input and error. It goes straight to exec, so there may be
 * threads. */
bool child_start_source(child *c, const char *command);

/* Waits for as long as it runs, and tells how it ended. It must still be reaped. */
bool child_await(const child *c, siginfo_t *end);

/* Closes its input, at which a server clears up and exits. */
void child_dismiss(child *c);

/* Gives it that long to exit, and then kills it, with its process group if it has one. */
void child_reap(child *c, int milliseconds);

#endif
