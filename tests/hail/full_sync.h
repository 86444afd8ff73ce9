/* Stands in for macOS's F_FULLFSYNC. The host's own headers come first, before the names change. */
#ifndef HAIL_TEST_FULL_SYNC_H
#define HAIL_TEST_FULL_SYNC_H

#include <fcntl.h>
#include <unistd.h>

int stand_in_fcntl(int fd, int command);
int stand_in_fsync(int fd);

#define F_FULLFSYNC 51
#define fcntl stand_in_fcntl /* NOLINT(readability-identifier-naming) */
#define fsync stand_in_fsync /* NOLINT(readability-identifier-naming) */

#endif
