/* Reading every share from end to end, and recovering each segment. Whole columns are fetched,
 * since reading only the rows of one stripe would show a provider which they are. */
#ifndef HAIL_SCAN_H
#define HAIL_SCAN_H

#include "owner/roster.h"
#include "protocol/recover.h"

typedef struct scan_goal {
    bool (*after_segment)(void *context, const grid *g); /* may be NULL; false stops the scan */
    void *context;
} scan_goal;

/* Regenerates the shares, compares every claim with them, and marks those that differ. Returns
 * DONE; FAILED if it was stopped; or LOST, after saying so. */
exit_status scan_file(roster *r, scan_goal goal);

/* A scan that only compares, with its own meter. */
exit_status check_in_full(roster *r);

/* For a segment that the likeliest claims did not give: reads it from the other combinations, if
 * there are any, starting at *proven. That is set to the one that works. */
bool recover_from_rivals(roster *r, const grid *g, sink *out, choice *proven);

void tell_of_lost_segment(const roster *r, uint64_t number);

#endif
