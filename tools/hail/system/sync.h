/* Getting what was written onto the disk. What fails leaves the reason in errno. */
#ifndef HAIL_SYNC_H
#define HAIL_SYNC_H

#include <stdbool.h>

/* Fails on a file system that has no such operation, unless that has been allowed. */
bool sync_file(int fd);
void allow_unsynced_files(void);

/* For a directory, a pipe or a device, which often have no such operation. */
bool sync_if_possible(int fd);

/* strerror, for an errno that sync_file may have set. */
const char *describe_error(int error);

#endif
