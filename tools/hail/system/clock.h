/* Measuring and bounding waits. */
#ifndef HAIL_CLOCK_H
#define HAIL_CLOCK_H

#include <time.h>

/* On a clock that is never set. */
double seconds_now(void);

/* The end of one of `count` equal parts of a second from now, for pthread_cond_timedwait. */
struct timespec after_part_of_second(int count);

#endif
