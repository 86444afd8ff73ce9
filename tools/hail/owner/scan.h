/* Reading every share from end to end, and recovering each segment. Whole columns are fetched,
 * since reading only the rows of one stripe would show a provider which they are. */
#ifndef HAIL_SCAN_H
#define HAIL_SCAN_H

#include "owner/roster.h"
#include "protocol/recover.h"

typedef struct scan_goal {
    sink *content; /* NULL to regenerate the shares instead, and compare every claim with them */
    bool (*after_segment)(void *context, const grid *g); /* may be NULL; false stops the scan */
    void *context;
} scan_goal;

/* Marks the shares that it finds damaged. Returns DONE; FAILED if it was stopped; or LOST, after
 * saying so. */
exit_status scan_file(roster *r, scan_goal goal);

/* A scan that only compares, with its own meter. */
exit_status check_in_full(roster *r);

#endif
