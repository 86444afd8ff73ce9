#include "gf256/choice.h"

#include "cpu/dispatch.h"
#include "isa_list.h"

#define DECLARE(isa) extern const gf2n_byte_ops gf2n_byte_ops_##isa;
#define ADDRESS(isa) &gf2n_byte_ops_##isa,

GF2N_EACH_PLANE_ISA(DECLARE)
DEFINE_DISPATCH(best_ops, gf2n_byte_ops, GF2N_EACH_PLANE_ISA(ADDRESS))

const gf2n_byte_ops *gf2n_byte_ops_of(const gf2n_field *f) {
    return f->backend == GF2N_BACKEND_PORTABLE ? &gf2n_byte_ops_portable : best_ops();
}
