/* An audit by challenge and response. */
#ifndef HAIL_SAMPLE_H
#define HAIL_SAMPLE_H

#include "owner/roster.h"

/* If l + 1 responses agree, it marks every share that answered as verified, and those that disagree
 * as damaged. Otherwise it marks nothing, and returns false. */
bool sample_shares(roster *r, size_t samples);

/* The same, with a challenge that is fresh. */
bool challenge_shares(roster *r, const challenge *c);

/* Before its samples, a share costs a bucket two listings, its header and its last byte. */
enum { REQUESTS_BEFORE_SAMPLES = 4 };

/* A fresh one that costs each share at most that many requests, unless that is 0. */
challenge challenge_within(const record *file, size_t samples, uint64_t max_requests);

/* Before a scan, which can afford to try few choices: if a column has several claims, it moves
 * those that pass an audit to the front. It has its own meter. */
void rank_rival_claims(roster *r);

#endif
