#include "s3/multipart.h"

/* S3 allows parts of 5 MiB to 5 GiB. These run from 8 MiB to 4 GiB, and make 7.8 TiB in all. */
uint64_t part_size(unsigned part) {
    return (uint64_t)SPOOL_MEMORY << (part / 1000);
}
