#include "core/instance.h"

#include "arith/invert.h"
#include "costs/probe.h"

#define THROUGH_TABLE(bits)                                                                        \
    if (job->block_bits == (bits))                                                                 \
        multi_square(SPEC, a, 0, table, (inversion_tables){job->tables, bits, NULL});

GF2N_INLINE void look_up(word *a, const probe_steps *job, int table) {
    if (job->kind == BY_SUBFIELD) {
        const inversion_tables tables = {.subfield_inverses = (uint64_t(*)[GF2N_WORDS])job->tables};
        block_from_words(SPEC, a, subfield_inverse(SPEC, tables, a));
    } else if (job->tables != NULL && table >= 0) {
        EACH_BLOCK_SIZE(THROUGH_TABLE)
    }
}

static void run(uint64_t *value, const uint64_t *factor, const probe_steps *job) {
    word a[GF2N_WORDS];
    word b[GF2N_WORDS];
    block_from_words(SPEC, a, value);
    block_from_words(SPEC, b, factor);
    int table = 0;
    for (size_t i = 0; i < job->steps; i++) {
        if (job->kind == BY_SQUARING)
            square_repeatedly(SPEC, a, job->count);
        else
            look_up(a, job, table);
        block_mul(SPEC, a, a, b, FOR_LATENCY);
        table = table + 1 < (int)job->count ? table + 1 : 0;
    }
    block_lane_to_words(SPEC, value, a, 0);
}

const cost_probe INSTANCE_NAME(probe, GF2N_ISA) = {SPEC, GF2N_TABLE_COUNT, GF2N_DIGIT_BITS, run};
