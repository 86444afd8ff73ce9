/* What is left when the program ends early. */
#ifndef HAIL_DEATH_H
#define HAIL_DEATH_H

#include <stdbool.h>

/* Calls `tidy` at exit, and before dying of SIGHUP, SIGINT, SIGQUIT or SIGTERM, so it must be safe
 * in a signal handler. Giving the same function again does nothing. */
void on_death(void (*tidy)(void));

/* A dump would hold the key and plain text. On failure errno has the reason. */
bool forbid_core_dumps(void);

#endif
