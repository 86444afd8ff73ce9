/* Clearing up when the program ends early. */
#ifndef HAIL_DEATH_H
#define HAIL_DEATH_H

/* Calls `tidy` at exit, and before dying of SIGHUP, SIGINT or SIGTERM, so it must be safe in a
 * signal handler. Giving the same function again does nothing. */
void on_death(void (*tidy)(void));

#endif
