/* The fields of the manifest. */
#ifndef GF2N_BUILTIN_BUILTIN_H
#define GF2N_BUILTIN_BUILTIN_H

#include "core/ops.h"
#include "cpu/cpu.h"

typedef struct gf2n_builtin {
    bool is_default; /* its modulus is the default for its degree */
    /* A ready-made handle for each instruction set, best first. The last is the portable one. */
    const gf2n_field *handles;
    size_t handle_count;
} gf2n_builtin;

/* The field whose modulus is x^degree + tail, or the degree's default where tail is NULL. NULL if
 * the manifest has none. */
const gf2n_builtin *gf2n_builtin_find(unsigned degree, const uint64_t *tail);

/* The best of its handles that this CPU can run. */
static inline const gf2n_field *gf2n_builtin_best(const gf2n_builtin *builtin) {
    const unsigned features = gf2n_cpu();
    const gf2n_field *f = builtin->handles;
    while ((f->vector->needs & ~features) != 0)
        f++;
    return f;
}

#endif
