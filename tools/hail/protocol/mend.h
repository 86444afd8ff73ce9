/* Recovering, through the server code, the data rows that could not be settled on their own. */
#ifndef HAIL_MEND_H
#define HAIL_MEND_H

#include "protocol/rows.h"

/* Whether every data row is settled afterwards. */
bool mend_segment(rows *r);

#endif
