/* Finding the good columns of a data row that has exactly l, so that only the AEAD can tell. */
#ifndef HAIL_TRIAL_H
#define HAIL_TRIAL_H

#include "protocol/codec.h"

/* Offers `accept` the bases that could give an authentic row, until it takes one. `received` has
 * the present columns, with the pads off. `row` counts through the whole share. */
bool try_every_basis(codec *c, uint64_t row, size_t length, column_set present,
                     const uint8_t *received, bool (*accept)(void *context, column_set basis),
                     void *context);

#endif
