/* gf2n-hail's syncing on a system that has F_FULLFSYNC. */
#include "full_sync.h"

#include <errno.h>

#include "support/test.h"
#include "system/sync.h"

enum { FILE_NUMBER = 7 };

typedef enum { SYNCED, UNSUPPORTED, FAILED } outcome;

static const struct mount {
    int full_error, plain_error;
    unsigned plain_calls;
    outcome outcome;
} mounts[] = {{0, 0, 0, SYNCED},         {ENOTSUP, 0, 1, SYNCED},
              {ENOTTY, 0, 1, SYNCED},    {EINVAL, 0, 1, SYNCED},
              {EIO, 0, 0, FAILED}, /* an fsync that then succeeded would hide the loss */
              {ENOTSUP, EIO, 1, FAILED}, {ENOTSUP, EINVAL, 1, UNSUPPORTED}};

static const struct mount *mount;
static unsigned full_calls, plain_calls;

static int answer(int fd, int error) {
    EXPECT(fd == FILE_NUMBER, "descriptor %d", fd);
    errno = error;
    return error == 0 ? 0 : -1;
}

int stand_in_fcntl(int fd, int command) {
    full_calls += command == F_FULLFSYNC;
    return answer(fd, mount->full_error);
}

int stand_in_fsync(int fd) {
    plain_calls++;
    return answer(fd, mount->plain_error);
}

/* Returns the errno that it left. */
static int check_sync(bool (*sync_with)(int fd), bool succeeds) {
    full_calls = plain_calls = 0;
    const bool succeeded = sync_with(FILE_NUMBER);
    const int error = errno;
    EXPECT(succeeded == succeeds, "it returned %d", succeeded);
    EXPECT(full_calls == 1 && plain_calls == mount->plain_calls, "%u full syncs and %u plain",
           full_calls, plain_calls);
    return error;
}

START_TEST(fsync_serves_only_where_there_is_no_full_sync) {
    mount = &mounts[_i];
    check_sync(sync_if_possible, mount->outcome != FAILED);
    const int error = check_sync(sync_file, mount->outcome == SYNCED);
    if (mount->outcome == FAILED)
        EXPECT(error == EIO, "error %d", error);
    if (mount->outcome == UNSUPPORTED)
        EXPECT(strstr(describe_error(error), "--no-sync") != NULL, "%s", describe_error(error));
}
END_TEST

void add_tests(Suite *suite) {
    tcase_add_loop_test(add_case(suite, "full-sync"), fsync_serves_only_where_there_is_no_full_sync,
                        0, COUNT(mounts));
}
