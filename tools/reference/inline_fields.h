/* The functions of <gf2n/inline.h> in the form of typed_fields.h.
 * Those that the header lacks are NULL. */
#ifndef GF2N_REFERENCE_INLINE_FIELDS_H
#define GF2N_REFERENCE_INLINE_FIELDS_H

#include <string.h>

#include "reference/typed_fields.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct inline_fields {
    const char *code_path;
    const typed_field *fields;
    int count;
} inline_fields;

/* Compiled without and with this architecture's multiplier. */
extern const inline_fields portable_inline_fields, hardware_inline_fields;

/* Whichever suits the features in use. */
static inline const inline_fields *usable_inline_fields(void) {
    return strstr(gf2n_cpu_features(), hardware_inline_fields.code_path) != NULL
               ? &hardware_inline_fields
               : &portable_inline_fields;
}

#ifdef __cplusplus
}
#endif

#endif
