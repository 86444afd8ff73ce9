/* The trace, and the roots of z^2 + z = a. Both are linear in a. */
#include "arith/linear_map.h"
#include "base/dead_stack.h"
#include "core/ops.h"

int gf2n_trace(const gf2n_field *f, const void *a) {
    uint64_t x[GF2N_MAX_WORDS];
    unpack_element(f->spec, x, a);
    const int trace = linear_form_apply(f->spec, f->spec->trace_mask, x);
    wipe(x, f->spec->words * sizeof *x);
    return trace;
}

static GF2N_NOINLINE gf2n_status solve(const gf2n_field *f, void *z, const void *a) {
    uint64_t x[GF2N_MAX_WORDS];
    uint64_t root[GF2N_MAX_WORDS] = {0};
    uint8_t packed[GF2N_MAX_ELEMENT_SIZE] = {0};
    unpack_element(f->spec, x, a);
    if (f->scalar->quadratic_root != NULL)
        f->scalar->quadratic_root(f, root, x);
    else
        linear_map_apply(f->spec, root, f->spec->quadratic_roots, x);
    pack_element(f->spec, packed, root);

    /* With trace 1 there is no root and z keeps its bytes. No branch tells which case this was. */
    const uint64_t trace = (uint64_t)linear_form_apply(f->spec, f->spec->trace_mask, x);
    const uint64_t unsolved = secret_mask(trace);
    const uint64_t solved = secret_mask(trace ^ 1);
    uint8_t *out = z;
    for (size_t i = 0; i < f->element_size; i++)
        out[i] = (uint8_t)((packed[i] & solved) | (out[i] & unsolved));
    return (gf2n_status)(unsolved & GF2N_ERR_NO_SOLUTION);
}

gf2n_status gf2n_solve_quadratic(const gf2n_field *f, void *z, const void *a) {
    if (f == NULL || z == NULL || a == NULL)
        return GF2N_ERR_ARGUMENT;
    const gf2n_status status = solve(f, z, a);
    wipe_dead_stack(4 * sizeof(unpacked_element) + f->scalar->stack.quadratic_roots);
    return status;
}
