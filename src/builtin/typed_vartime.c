/* One field's _vartime functions. They stand apart so that a static link takes their tables only
 * if it calls them. */
#include "builtin/typed_ops.h"
#include "cpu/dispatch.h"
#include "isa_list.h"

#define DECLARE(isa) extern const vartime_ops INSTANCE_NAME(vartime, isa);
#define ADDRESS(isa) &INSTANCE_NAME(vartime, isa),

GF2N_EACH_SCALAR_ISA(DECLARE)
DEFINE_DISPATCH(vartime, vartime_ops, GF2N_EACH_SCALAR_ISA(ADDRESS))

TYPED_UNARY(TYPED(inv_vartime)) {
    RETURN_CALL(vartime()->inv, a);
}

TYPED_BINARY(TYPED(div_vartime)) {
    RETURN_CALL(vartime()->div, a, b);
}
