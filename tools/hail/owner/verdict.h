/* What the state of the shares says about each provider, and about the file. */
#ifndef HAIL_VERDICT_H
#define HAIL_VERDICT_H

#include "owner/roster.h"

typedef enum {
    VERDICT_OK,
    VERDICT_UNVERIFIED,
    VERDICT_DAMAGED,
    VERDICT_MISSING,
    VERDICT_UNREACHABLE
} verdict;

verdict verdict_on(const roster *r, const provider *p);

/* One line on standard output. */
void print_verdict(const char *word, const provider *p);
const char *verdict_word(verdict v);

/* The columns with a share in which nothing wrong has been found. */
column_set unblemished_columns(const roster *r);

/* How many columns have an unblemished share on a provider of their own. */
unsigned count_separate_shares(const roster *r);

/* Says so unless every column has an unblemished share on a provider of its own. */
bool is_spread_out(const roster *r);

/* Says so if fewer columns are claimed than any recovery needs. */
bool has_enough_shares(const roster *r);

#endif
