/* One field's inversion with multi-squaring tables, on one instruction set.
 *
 * The tables are built on first use. A thread that finds another building them does not wait: it
 * takes the way that needs none. */
#include "backend/typed_block.h"
#include "base/once.h"
#include "cpu/cpu.h"
#include "kernel/invert.h"

extern const scalar_ops INSTANCE_NAME(scalar, GF2N_ISA);
#define SCALAR INSTANCE_NAME(scalar, GF2N_ISA)

static _Alignas(64) uint64_t
    table_words[GF2N_MAX(GF2N_TABLE_COUNT, 1) * LINEAR_TABLE_WORDS(GF2N_DEGREE, GF2N_DIGIT_BITS)];
static uint64_t subfield_inverses[256][GF2N_WORDS];
static const inversion_tables tables = {table_words, GF2N_DIGIT_BITS, subfield_inverses};
static gf2n_once tables_built;

static GF2N_COLD TYPED_UNARY(inv_before_tables) {
    if (once_begin(&tables_built)) {
        build_squaring_tables(SPEC, tables);
        if (SPEC->subfield.generator != NULL)
            build_subfield_inverses(SPEC, tables);
        once_finish(&tables_built);
    }
    RETURN_CALL(SCALAR.inv, a);
}

static TYPED_UNARY(inv_with_tables) {
    word x[GF2N_WORDS];
    block_from_typed(x, OPERAND(a));
    block_invert_vartime(SPEC, x, tables);
    RETURN_ELEMENT(typed_from_block(x));
}

static GF2N_NOINLINE TYPED_UNARY(vartime_inv) {
    if (once_is_done(&tables_built))
        RETURN_CALL(inv_with_tables, a);
    else
        RETURN_CALL(inv_before_tables, a);
}

static TYPED_BINARY(vartime_div) {
    RETURN_QUOTIENT(SCALAR.mul, vartime_inv, a, b);
}

const vartime_ops INSTANCE_NAME(vartime, GF2N_ISA) = {
    .needs = GF2N_ISA_NEEDS,
    .div = vartime_div,
    .inv = vartime_inv,
};
