#include "system/child.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "protocol/wire.h"
#include "system/death.h"
#include "system/files.h"
#include "system/server.h"

enum { READ_END, WRITE_END };
enum { MILLISECONDS_TO_DIE = 100 };

static child *youngest;

const char *provider_command(const char *name) {
    return strncmp(name, "exec:", 5) == 0 ? name + 5 : NULL;
}

provider_kind provider_kind_of(const char *name) {
    if (provider_command(name) != NULL)
        return PROVIDER_COMMAND;
    return strncmp(name, S3_PREFIX, strlen(S3_PREFIX)) == 0 ? PROVIDER_S3 : PROVIDER_DIRECTORY;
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
    return fcntl(*ours, F_SETFL, O_NONBLOCK) == 0 && fcntl(*ours, F_SETFD, FD_CLOEXEC) == 0;
}

static int run_command(const char *command) {
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    perror("/bin/sh");
    return STATUS_FAILED;
}

static int run_server(const char *name, double timeout, traffic *t) {
    /* These end the owner. The server then meets the end of its input, and removes its parts. */
    signal(SIGINT, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    signal(SIGQUIT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    if (t != NULL) {
        char reason[MAX_REASON + 1];
        const exit_status status = serve_bucket(name, timeout, t, reason);
        fputs(reason, stderr);
        return (int)status;
    }
    const int directory = open_directory(name);
    if (directory >= 0)
        return (int)serve(directory);
    perror("cannot open the directory");
    return STATUS_FAILED;
}

static bool redirect(int from, int to) {
    return from < 0 || dup2(from, to) >= 0;
}

_Noreturn static void become(const char *text, double timeout, child *streams) {
    /* A copy of another child's input would keep that child from ever seeing its end. */
    for (child *c = youngest; c != NULL; c = c->older)
        close_ends(c);
    youngest = NULL; /* they are not this process's to kill */
    if (!redirect(streams->input, STDIN_FILENO) || !redirect(streams->output, STDOUT_FILENO) ||
        !redirect(streams->errors, STDERR_FILENO))
        _exit(STATUS_FAILED);
    close_ends(streams);
    _exit(streams->is_command ? run_command(text) : run_server(text, timeout, streams->traffic));
}

/* Outside the terminal's foreground group, a command such as ssh could not ask a question. */
static bool has_terminal(void) {
    const int terminal = open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (terminal >= 0)
        close(terminal);
    return terminal >= 0;
}

static void kill_child(const child *c) {
    if (c->leads_group)
        kill(-c->pid, SIGKILL);
    kill(c->pid, SIGKILL);
}

/* A directory's or a bucket's server is spared, to remove its parts. */
static void kill_commands(void) {
    for (const child *c = youngest; c != NULL; c = c->older)
        if (c->is_command && c->pid > 0)
            kill_child(c);
}

static bool share_traffic(child *c) {
    void *memory =
        mmap(NULL, sizeof *c->traffic, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    c->traffic = memory != MAP_FAILED ? memory : NULL;
    return c->traffic != NULL;
}

/* `text` is a command, or the name of any other provider. */
static bool start(child *c, const char *text, provider_kind kind, double timeout,
                  bool pipes_output_alone) {
    *c = (child){.pid = -1, .input = -1, .output = -1, .errors = -1};
    if (kind == PROVIDER_S3 && !share_traffic(c))
        return false;
    c->is_command = kind == PROVIDER_COMMAND;
    c->leads_group = c->is_command && !has_terminal();
    on_death(kill_commands);
    child theirs = *c;
    c->older = youngest;
    youngest = c;
    if (make_pipe(&c->output, &theirs.output, READ_END, true) &&
        (pipes_output_alone || (make_pipe(&c->input, &theirs.input, WRITE_END, true) &&
                                make_pipe(&c->errors, &theirs.errors, READ_END, false))))
        c->pid = fork();
    if (c->pid >= 0 && c->leads_group)
        setpgid(c->pid, c->pid); /* in both processes, since either may run first */
    if (c->pid == 0)
        become(text, timeout, &theirs);
    const int error = errno;
    close_ends(&theirs);
    errno = error;
    return c->pid > 0;
}

bool child_start(child *c, const char *name, double timeout) {
    const char *command = provider_command(name);
    return start(c, command != NULL ? command : name, provider_kind_of(name), timeout, false);
}

bool child_start_source(child *c, const char *command) {
    return start(c, command, PROVIDER_COMMAND, 0, true);
}

bool child_await(const child *c, siginfo_t *end) {
    while (waitid(P_PID, (id_t)c->pid, end, WEXITED | WNOWAIT) != 0)
        if (errno != EINTR)
            return false;
    return true;
}

void child_dismiss(child *c) {
    close_once(&c->input);
}

/* Leaves it a zombie, so that its number cannot pass to another process or group. */
static void await_exit(pid_t pid, int milliseconds) {
    for (; milliseconds > 0; milliseconds--) {
        siginfo_t exited = {0};
        if (waitid(P_PID, (id_t)pid, &exited, WEXITED | WNOHANG | WNOWAIT) != 0 ||
            exited.si_pid != 0)
            return;
        poll(NULL, 0, 1);
    }
}

void child_reap(child *c, int milliseconds) {
    child_dismiss(c);
    if (c->pid > 0) {
        await_exit(c->pid, milliseconds);
        kill_child(c);
        await_exit(c->pid, MILLISECONDS_TO_DIE); /* one that is stuck in the kernel does not */
    }
    close_ends(c);
    if (c->traffic != NULL)
        munmap(c->traffic, sizeof *c->traffic);
    c->traffic = NULL;
    child **link = &youngest;
    while (*link != c)
        link = &(*link)->older;
    *link = c->older;
    if (c->pid > 0)
        waitpid(c->pid, NULL, WNOHANG);
}
