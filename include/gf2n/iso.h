/* Isomorphisms: converting elements between two fields of one degree, whatever their bases and
 * moduli. The rules for every function are in gf2n.h. */
#ifndef GF2N_ISO_H
#define GF2N_ISO_H

#include <gf2n/field.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gf2n_iso gf2n_iso;

/* Makes the map from one field to the other that preserves sums and products, and sends the least
 * root, as an integer, of the degree's default modulus to the least root. So the map never changes,
 * the one from `to` to `from` undoes it, and going by way of a third field gives the same result.
 * ARGUMENT if the degrees differ, and LIMIT if they are above 1024. Variable time. */
GF2N_API gf2n_status gf2n_iso_new(gf2n_iso **out, const gf2n_field *from, const gf2n_field *to);

/* Converts count packed elements. Variable time. */
GF2N_API void gf2n_iso_apply(const gf2n_iso *iso, void *dst, const void *src, size_t count);

GF2N_API void gf2n_iso_free(gf2n_iso *iso);

#ifdef __cplusplus
}
#endif

#endif
