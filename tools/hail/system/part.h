/* A part is a file that is still being written, under the name STEM + RANDOM + ".part". It takes
 * its real name only once it is whole and on the disk. What fails leaves the reason in errno,
 * for describe_error. */
#ifndef HAIL_PART_H
#define HAIL_PART_H

#include <sys/types.h>

#include "protocol/share.h"

typedef struct part {
    bool exists;
    int directory, fd;
    char name[NAME_SIZE];
} part;

bool part_create(part *p, int directory, const char *stem, mode_t mode);

/* Replaces any file of that name. */
bool part_commit(part *p, const char *name);

/* Fails with EEXIST if there is one. */
bool part_commit_new(part *p, const char *name);

/* Does nothing to a zeroed or committed part, and keeps errno. */
void part_discard(part *p);

bool is_part_of(const char *name, const char *stem);

#endif
