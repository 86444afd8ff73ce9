#include "system/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "protocol/wire.h"
#include "system/files.h"
#include "system/server.h"

enum { READ_END, WRITE_END };
enum { MILLISECONDS_TO_DIE = 100 };

static child *youngest;

const char *provider_command(const char *name) {
    return strncmp(name, "exec:", 5) == 0 ? name + 5 : NULL;
}

static void close_once(int *fd) {
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static void close_ends(child *c) {
    close_once(&c->input);
    close_once(&c->output);
    close_once(&c->errors);
}

static bool make_pipe(int *ours, int *theirs, int our_end, bool bulk) {
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    *ours = ends[our_end];
    *theirs = ends[1 - our_end];
#ifdef F_SETPIPE_SZ
    if (bulk) /* for speed alone, so a refusal does not matter */
        fcntl(*ours, F_SETPIPE_SZ, MAX_PAYLOAD);
#else
    (void)bulk;
#endif
    return fcntl(*ours, F_SETFL, O_NONBLOCK) == 0;
}

static int run_command(const char *command) {
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    perror("/bin/sh");
    return STATUS_FAILED;
}

static int run_directory(const char *path) {
    /* These end the owner. The server then meets the end of its input, and removes its parts. */
    signal(SIGINT, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    const int directory = open_directory(path);
    if (directory >= 0)
        return (int)serve(directory);
    perror("cannot open the directory");
    return STATUS_FAILED;
}

_Noreturn static void become(const char *name, child *streams) {
    /* A copy of another child's input would keep that child from ever seeing its end. */
    for (child *c = youngest; c != NULL; c = c->older)
        close_ends(c);
    if (dup2(streams->input, STDIN_FILENO) < 0 || dup2(streams->output, STDOUT_FILENO) < 0 ||
        dup2(streams->errors, STDERR_FILENO) < 0)
        _exit(STATUS_FAILED);
    close_ends(streams);
    const char *command = provider_command(name);
    _exit(command != NULL ? run_command(command) : run_directory(name));
}

bool child_start(child *c, const char *name) {
    *c = (child){.pid = -1, .input = -1, .output = -1, .errors = -1};
    child theirs = *c;
    c->older = youngest;
    youngest = c;
    if (make_pipe(&c->input, &theirs.input, WRITE_END, true) &&
        make_pipe(&c->output, &theirs.output, READ_END, true) &&
        make_pipe(&c->errors, &theirs.errors, READ_END, false))
        c->pid = fork();
    if (c->pid == 0)
        become(name, &theirs);
    const int error = errno;
    close_ends(&theirs);
    errno = error;
    return c->pid > 0;
}

void child_dismiss(child *c) {
    close_once(&c->input);
}

static bool exits_within(pid_t pid, int milliseconds) {
    for (; waitpid(pid, NULL, WNOHANG) == 0; milliseconds--) {
        if (milliseconds == 0)
            return false;
        poll(NULL, 0, 1);
    }
    return true;
}

void child_reap(child *c, int milliseconds) {
    child_dismiss(c);
    if (c->pid > 0 && !exits_within(c->pid, milliseconds)) {
        kill(c->pid, SIGKILL);
        exits_within(c->pid, MILLISECONDS_TO_DIE); /* one that is stuck in the kernel does not */
    }
    close_ends(c);
    child **link = &youngest;
    while (*link != c)
        link = &(*link)->older;
    *link = c->older;
}
