#include "isal_release.h"

#include <dlfcn.h>
#include <isa-l.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* From 2.31, on a CPU with AVX2 and GFNI, ISA-L gives ec_encode_data its GFNI code, and makes the
 * same choice for ec_init_tables: a coefficient then becomes a matrix of bits, and not two tables
 * of nibbles. So the table for 1 tells, even of a build whose assembler lacked GFNI. */
static bool uses_gfni(void) {
    static const unsigned char identity[] = {0x80, 0x40, 0x20, 0x10, 8, 4, 2, 1};
    unsigned char one = 1;
    _Alignas(32) unsigned char table[32] = {0};
    ec_init_tables(1, 1, &one, table);
    return memcmp(table, identity, sizeof identity) == 0;
}

static void write_version(char *text, size_t size) {
    void *symbol = dlsym(RTLD_DEFAULT, "isal_get_version");
    if (symbol != NULL) {
        unsigned (*get_version)(void);
        memcpy(&get_version, &symbol, sizeof get_version);
        const unsigned version = get_version();
        snprintf(text, size, "%u.%u.%u", version >> 16, version >> 8 & 0xFF, version & 0xFF);
        return;
    }

    /* Older releases cannot be asked, but the file of 2.30 is libisal.so.2.0.30. */
    static const char stem[] = "libisal.so.2.0.";
    Dl_info library;
    char path[PATH_MAX];
    symbol = dlsym(RTLD_DEFAULT, "ec_init_tables");
    const bool is_shared = symbol != NULL && dladdr(symbol, &library) != 0 &&
                           realpath(library.dli_fname, path) != NULL;
    const char *name = is_shared ? strstr(path, stem) : NULL;
    if (name != NULL)
        snprintf(text, size, "2.%.8s", name + strlen(stem));
    else
        snprintf(text, size, "%d.%d.%d", ISAL_MAJOR_VERSION, ISAL_MINOR_VERSION,
                 ISAL_PATCH_VERSION);
}

const char *isal_release(void) {
    static char text[64];
    char version[32];
    write_version(version, sizeof version);
    snprintf(text, sizeof text, "ISA-L %s %s GFNI", version, uses_gfni() ? "with" : "without");
    return text;
}
