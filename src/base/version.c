#include <gf2n/core.h>

#define QUOTE(number) #number
#define DOTTED(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

const char *gf2n_version(void) {
    return DOTTED(GF2N_VERSION_MAJOR, GF2N_VERSION_MINOR, GF2N_VERSION_PATCH);
}
