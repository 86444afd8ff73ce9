/* A sum needs no product, so one kernel serves every field and backend. */
#include "arith/select.h"
#include "base/dead_stack.h"
#include "core/ops.h"
#include "cpu/dispatch.h"
#include "isa_list.h"

#define DECLARE(isa) extern const gf2n_select_ops gf2n_select_ops_##isa;
#define ADDRESS(isa) &gf2n_select_ops_##isa,

GF2N_EACH_PLANE_ISA(DECLARE)
DEFINE_DISPATCH(best_ops, gf2n_select_ops, GF2N_EACH_PLANE_ISA(ADDRESS))

enum { KERNEL_STACK = 1024 };

void gf2n_dot_bits(const gf2n_field *f, void *sum, const uint8_t *bits, const void *a,
                   size_t count) {
    const gf2n_select_ops *ops =
        f->backend == GF2N_BACKEND_PORTABLE ? &gf2n_select_ops_portable : best_ops();
    select_room room;
    ops->sum(sum, bits, a, f->element_size, count, &room);
    ((uint8_t *)sum)[f->element_size - 1] &= (uint8_t)(0xFF >> (0 - f->spec->degree) % 8);
    wipe(room.sums, 8 * f->element_size + SELECT_PADDING);
    wipe_dead_stack(KERNEL_STACK);
}
