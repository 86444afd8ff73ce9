/* Giving each column a provider of its own. */
#ifndef HAIL_MATCHING_H
#define HAIL_MATCHING_H

#include "owner/fleet.h"

/* As many columns as can each be given a provider of its own, from those that each holds. */
column_set separate_columns(const column_set held[MAX_PROVIDERS]);

#endif
