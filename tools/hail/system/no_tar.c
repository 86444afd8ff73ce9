#include "system/message.h"
#include "system/tar.h"

bool tar_is_available(const char *title) {
    return complain("the input %s is a directory, and this gf2n-hail was built without libarchive. "
                    "Write --command 'tar -c DIRECTORY' in place of its name",
                    title);
}

tar *tar_start(const tar_source *source, int *fd) {
    *fd = -1;
    tar_is_available(source->title);
    return NULL;
}

bool tar_finish(tar *t) {
    return t != NULL;
}
