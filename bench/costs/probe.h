/* The steps of an inversion in one field, to be timed by themselves. */
#ifndef GF2N_BENCH_COSTS_PROBE_H
#define GF2N_BENCH_COSTS_PROBE_H

#include "core/spec.h"

#ifdef __cplusplus
extern "C" {
#endif

#define EACH_BLOCK_SIZE(X) X(4) X(6) X(8) X(10) X(12)

typedef enum probe_kind { BY_SQUARING, BY_TABLE, BY_SUBFIELD } probe_kind;

/* Each step is something of this kind and then a multiplication, and waits for the one before. */
typedef struct probe_steps {
    probe_kind kind;
    unsigned count;      /* of squarings in a step, or of tables that the steps take in turn */
    unsigned block_bits; /* of those */
    uint64_t *tables;    /* random words will do, since only the time matters */
    size_t steps;
} probe_steps;

typedef struct cost_probe {
    const gf2n_spec *spec;
    unsigned table_count, block_bits; /* of the spec's tabled chain */
    void (*run)(uint64_t *value, const uint64_t *factor, const probe_steps *job);
} cost_probe;

#ifdef __cplusplus
}
#endif

#endif
