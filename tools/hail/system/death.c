#include "system/death.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

enum { MAX_TIDIERS = 2 };

static void (*volatile tidiers[MAX_TIDIERS])(void);

static void die_tidily(int signal_number) {
    for (size_t i = 0; i < MAX_TIDIERS && tidiers[i] != NULL; i++)
        tidiers[i]();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void catch_signals(void) {
    static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    const struct sigaction action = {.sa_handler = die_tidily};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction old;
        if (sigaction(signals[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN) /* as by nohup */
            sigaction(signals[i], &action, NULL);
    }
}

void on_death(void (*tidy)(void)) {
    for (size_t i = 0; i < MAX_TIDIERS; i++) {
        if (tidiers[i] == tidy)
            return;
        if (tidiers[i] == NULL) {
            tidiers[i] = tidy;
            atexit(tidy);
            catch_signals();
            return;
        }
    }
    abort();
}

bool forbid_core_dumps(void) {
#ifdef __linux__
    /* Linux ignores the limit when it pipes dumps to a program, such as systemd's. */
    if (prctl(PR_SET_DUMPABLE, 0L, 0L, 0L, 0L) != 0)
        return false;
#endif
    return setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}) == 0;
}
