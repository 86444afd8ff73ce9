/* Every built-in field's typed functions behind one signature, so that tests can loop over them.
 * A `void *` here points to the field's own gf2nN_t. */
#ifndef GF2N_REFERENCE_TYPED_FIELDS_H
#define GF2N_REFERENCE_TYPED_FIELDS_H

#include <gf2n/gf2n.h>

#include "reference/reference.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Room for any gf2nN_t. */
typedef union typed_value {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t w[MAX_ELEMENT_SIZE / 8];
} typed_value;

typedef void typed_unary(void *r, const void *a);
typedef void typed_binary(void *r, const void *a, const void *b);

typedef struct typed_field {
    const char *id; /* "64" */
    unsigned degree;
    const char *modulus;
    size_t type_size;
    const gf2n_field *(*field)(void);
    typed_binary *add, *mul, *div, *div_vartime;
    typed_unary *sqr, *sqrt, *inv, *inv_vartime;
    int (*trace)(const void *a);
    bool (*is_zero)(const void *a);
    void (*load)(void *r, const void *bytes);
    void (*store)(void *bytes, const void *a);
    /* NULL up to degree 128. */
    void (*swap_if)(void *a, void *b, bool swap);
    gf2n_status (*solve_quadratic)(void *z, const void *a);
} typed_field;

extern const typed_field typed_fields[];
extern const int typed_field_count;

#ifdef __cplusplus
}
#endif

#endif
