/* One built-in field's handles. They are constants, so getting one neither allocates nor locks. */
#include <gf2n/typed.h>

#include "builtin/builtin.h"
#include "core/instance.h"
#include "gf256/choice.h"
#include "isa_list.h"
#include "region/choice.h"

#define DECLARE(isa, scalar_isa) extern const gf2n_ops INSTANCE_NAME(array, isa);
GF2N_EACH_ARRAY_ISA(DECLARE)

#define HANDLE(isa, scalar_isa)                                                                    \
    {.spec = SPEC,                                                                                 \
     .vector = &INSTANCE_NAME(array, isa),                                                         \
     .scalar = &INSTANCE_NAME(array, scalar_isa),                                                  \
     .element_size = (GF2N_DEGREE + 7) / 8,                                                        \
     .backend = GF2N_BACKEND_AUTO,                                                                 \
     .byte_ops = GF2N_DEGREE <= 8 ? gf2n_byte_ops_of : NULL,                                       \
     .plane_kernel = GF2N_DEGREE <= 32 ? gf2n_plane_kernel : NULL},

static const gf2n_field handles[] = {GF2N_EACH_ARRAY_ISA(HANDLE)};

const gf2n_builtin INSTANCE_NAME(builtin, field) = {
    .is_default = GF2N_IS_DEFAULT,
    .handles = handles,
    .handle_count = GF2N_COUNT(handles),
};

const gf2n_field *GF2N_PASTE(gf2n, GF2N_FIELD_ID, _, field)(void) {
    return gf2n_builtin_best(&INSTANCE_NAME(builtin, field));
}
