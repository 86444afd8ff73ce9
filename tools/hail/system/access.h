/* Who may read a file that takes the place of another. */
#ifndef HAIL_ACCESS_H
#define HAIL_ACCESS_H

#include <stdbool.h>

/* Gives a private file the owner, group, ACL and mode of the file at `path`, or the mode 0600 if
 * there is none. The last three mean something only together: if one cannot be had, the file stays
 * private, and the result is false. */
bool inherit_access(int fd, const char *path);

#endif
