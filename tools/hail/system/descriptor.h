/* Paths that stand for an open descriptor, such as /dev/stdout and /proc/self/fd/3. */
#ifndef HAIL_DESCRIPTOR_H
#define HAIL_DESCRIPTOR_H

/* Its number, however the path is spelt and through any links; or -1 if the path is no such thing.
 * The descriptor may be closed, or another process's. */
int descriptor_behind(const char *path);

/* A new descriptor that writes where that one does, or -1 with the reason in errno. */
int open_descriptor(const char *path, int number);

#endif
