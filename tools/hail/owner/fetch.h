/* Reading the file from as few shares as will do. A segment comes from l columns, and from more
 * only while those are damaged or slow. Whole columns are fetched, for the reason in scan.h. */
#ifndef HAIL_FETCH_H
#define HAIL_FETCH_H

#include "owner/roster.h"
#include "protocol/recover.h"

typedef struct fetch fetch;

fetch *fetch_new(roster *r);

/* Passes on one segment, which must be the next, and marks the shares that it finds damaged. False,
 * after saying so, if the segment is lost. */
bool fetch_segment(fetch *f, uint64_t number, sink *out);

/* Whether another provider did its work because it was late with it. */
bool fetch_passed_over(const fetch *f, const provider *p);

/* Abandons the providers that are still reading. */
void fetch_free(fetch *f);

#endif
