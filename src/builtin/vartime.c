/* One field's inversion with multi-squaring tables, on one instruction set.
 *
 * The tables are built on first use. A call that finds another thread building them, or no memory
 * for them, does not wait: it takes the way that needs none. */
#include "arith/invert.h"
#include "base/once.h"
#include "base/pages.h"
#include "builtin/typed_block.h"
#include "cpu/cpu.h"

extern const scalar_ops INSTANCE_NAME(scalar, GF2N_ISA);
#define SCALAR INSTANCE_NAME(scalar, GF2N_ISA)

#define TABLE_WORDS (GF2N_TABLE_COUNT * LINEAR_TABLE_WORDS(GF2N_DEGREE, GF2N_DIGIT_BITS))

static uint64_t subfield_inverses[256][GF2N_WORDS];
static gf2n_once tables_built;

#if GF2N_DEGREE <= 128 || GF2N_TABLE_COUNT == 0

static _Alignas(64) uint64_t table_words[TABLE_WORDS + 1]; /* C has no empty arrays */

static bool find_memory(void) {
    return true;
}

#else

static uint64_t *table_words;

static bool find_memory(void) {
    table_words = gf2n_lasting_pages(TABLE_WORDS * sizeof *table_words);
    return table_words != NULL;
}

#endif

#define TABLES ((inversion_tables){table_words, GF2N_DIGIT_BITS, subfield_inverses})

static GF2N_NOINLINE void build_tables(void) {
    if (!once_begin(&tables_built))
        return;
    if (!find_memory()) {
        once_abandon(&tables_built);
        return;
    }
    for (int i = 0; i < GF2N_TABLE_COUNT; i++)
        build_squaring_table(SPEC, squaring_table(SPEC, TABLES, i), GF2N_DIGIT_BITS,
                             SPEC->table_squarings[i]);
    if (SPEC->tabled_chain.over_subfield)
        build_subfield_inverses(SPEC, TABLES);
    once_finish(&tables_built);
}

static GF2N_COLD TYPED_UNARY(inv_before_tables) {
    build_tables();
    RETURN_CALL(SCALAR.inv, a);
}

static TYPED_UNARY(inv_with_tables) {
    word x[GF2N_WORDS];
    block_from_typed(x, OPERAND(a));
    invert_by_chain(SPEC, x, &SPEC->tabled_chain, TABLES);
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
