/* For a build without the libraries that S3 needs. */
#include <stdio.h>

#include "s3/s3.h"

const char *s3_name_fault(const char *name) {
    (void)name;
    return "this gf2n-hail was built without S3. Install libcurl 7.87 or later and Expat (on Debian, "
           "libcurl4-openssl-dev and libexpat1-dev), and build it again";
}

store *s3_open(const char *name, double timeout, traffic *t, char reason[MAX_REASON + 1]) {
    (void)timeout, (void)t;
    snprintf(reason, MAX_REASON + 1, "%s", s3_name_fault(name));
    return NULL;
}
