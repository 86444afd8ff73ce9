/* A directory as a tar archive, which a thread writes into a pipe. Each function says why it
 * failed. Without libarchive, no_tar.c stands in and refuses. */
#ifndef HAIL_TAR_H
#define HAIL_TAR_H

#include <sys/stat.h>

#include "protocol/share.h"

typedef struct tar_source {
    int directory;
    const char *title;   /* the directory, as the user named it */
    const char *root;    /* its name in the archive */
    struct stat record;  /* which is left out */
    uint8_t id[ID_SIZE]; /* of the file being stored, whose parts must not be met */
} tar_source;

typedef struct tar tar;

bool tar_is_available(const char *title);

/* Sets *fd to the end to read from. NULL if it cannot start. */
tar *tar_start(const tar_source *source, int *fd);

/* Once *fd has ended or been closed. Frees it, and tells whether everything was read whole. */
bool tar_finish(tar *t);

#endif
