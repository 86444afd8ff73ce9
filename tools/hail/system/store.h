/* The store that is a directory. Every name that it makes is from an identifier's hexadecimal
 * digits and a column, and no symbolic link is followed, so no request can reach outside it.
 *
 * Where no file has a share's name, one that has the share's header stands in for it. Anything but
 * a regular file reads as empty, so that it counts as damaged and can be replaced. */
#ifndef HAIL_STORE_H
#define HAIL_STORE_H

#include "protocol/store.h"

/* The descriptor stays the caller's. */
store *store_in_directory(int directory);

#endif
