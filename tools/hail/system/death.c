#include "system/death.h"

#include <signal.h>
#include <stdlib.h>

enum { MAX_TIDIERS = 2 };

static void (*volatile tidiers[MAX_TIDIERS])(void);

static void die_tidily(int signal_number) {
    for (size_t i = 0; i < MAX_TIDIERS && tidiers[i] != NULL; i++)
        tidiers[i]();
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void catch_signals(void) {
    static const int signals[] = {SIGHUP, SIGINT, SIGTERM};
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
