#include "system/access.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>

static bool is_absent(int error) {
    return error == ENODATA || error == ENOTSUP;
}

/* An ACL includes the mode. Where there is none, the one that the new file took from its directory
 * must go first, or the mode's group bits would bring its entries to life. */
static bool copy_permissions(int fd, const char *path, mode_t mode) {
    static const char *const kinds[] = {"system.posix_acl_access", "system.nfs4_acl"};
    char acl[XATTR_SIZE_MAX];
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        const ssize_t size = getxattr(path, kinds[i], acl, sizeof acl);
        if (size > 0)
            return fsetxattr(fd, kinds[i], acl, (size_t)size, 0) == 0;
        if (size < 0 && !is_absent(errno))
            return false;
    }
    return (fremovexattr(fd, kinds[0]) == 0 || is_absent(errno)) && fchmod(fd, mode) == 0;
}
#else
/* An ACL, which is not read here, may deny what the mode seems to give to others. */
static bool copy_permissions(int fd, const char *path, mode_t mode) {
    (void)path;
    return fchmod(fd, mode & S_IRWXU) == 0 && (mode & (S_IRWXG | S_IRWXO)) == 0;
}
#endif

/* Only root can give a file away. Anyone else keeps it, and has the plain text already. */
static bool copy_owner_and_group(int fd, const struct stat *old) {
    struct stat ours;
    return fchown(fd, old->st_uid, old->st_gid) == 0 ||
           (fstat(fd, &ours) == 0 && ours.st_gid == old->st_gid) ||
           fchown(fd, (uid_t)-1, old->st_gid) == 0;
}

bool inherit_access(int fd, const char *path) {
    struct stat old;
    fchmod(fd, S_IRUSR | S_IWUSR); /* whatever the umask */
    if (stat(path, &old) != 0)
        return errno == ENOENT;
    return copy_owner_and_group(fd, &old) && copy_permissions(fd, path, old.st_mode & 0777);
}
