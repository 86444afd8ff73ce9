/* The length of a file whose record is pending, and so lacks it. */
#ifndef HAIL_LENGTH_H
#define HAIL_LENGTH_H

#include "owner/roster.h"

/* Sets the length and the block size in the roster's record, if l shares have the row that ends the
 * file, and otherwise says so. A share's size only says where to look: the length is one that the
 * AEAD has accepted. */
bool find_length(roster *r, const char *record_path);

#endif
