/* Preloaded into the real gf2n-hail. Of the allocations that the owner's process makes, those of
 * the libraries included, it refuses the FAULT_STEP-th, and then creates the file FAULT_LOG. */
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

static pid_t owner;
static long failing_step;
static const char *log_path;
static _Atomic long steps;

__attribute__((constructor)) static void start(void) {
    const char *step = getenv("FAULT_STEP");
    failing_step = step != NULL ? strtol(step, NULL, 10) : 0;
    log_path = getenv("FAULT_LOG");
    owner = getpid();
}

static bool grant(void) {
    if (getpid() != owner || log_path == NULL || ++steps != failing_step)
        return true;
    close(open(log_path, O_WRONLY | O_CREAT, 0600));
    errno = ENOMEM;
    return false;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): glibc's names */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved */
void *malloc(size_t size) {
    return grant() ? __libc_malloc(size) : NULL;
}

void *calloc(size_t count, size_t size) {
    return grant() ? __libc_calloc(count, size) : NULL;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
