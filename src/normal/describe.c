/* Describes a type II optimal normal basis.
 *
 * Let p = 2m + 1 be prime, g a p-th root of unity, and e_k = g^k + g^-k. Squaring doubles k, and
 * e_k depends only on k's distance from a multiple of p. So the conjugates of beta = e_1 are a
 * basis exactly when the powers of 2 reach all m distances.
 */
#include <stdlib.h>

#include "core/run_time_spec.h"
#include "normal/benes_setup.h"
#include "runtime/choice.h"
#include "runtime/default_modulus.h"
#include "runtime/describe.h"
#include "runtime/primes.h"

/* For a k below 2m + 1. */
static unsigned distance(unsigned m, unsigned k) {
    return k <= m ? k : 2 * m + 1 - k;
}

static bool has_type_two_basis(unsigned m) {
    unsigned reached = 1;
    for (unsigned k = distance(m, 2); k != 1; k = distance(m, 2 * k))
        reached++;
    return reached == m && is_prime(2 * m + 1);
}

/* In these two the scratch has two entries for each bit of the network. */

static void set_switches(uint64_t *switches, unsigned m, unsigned words, uint16_t *scratch) {
    for (unsigned i = 0, k = 1; i < 64 * words; i++, k = distance(m, 2 * k))
        scratch[i] = (uint16_t)(i < m ? k - 1 : i);
    gf2n_benes_setup(switches, words, scratch);
}

/* beta * e_k = e_(k-1) + e_(k+1), and the matrix has the same ones. */
static void list_columns(uint16_t *columns, unsigned m, uint16_t *scratch) {
    uint16_t *bit_of = scratch;
    for (unsigned i = 0, k = 1; i < m; i++, k = distance(m, 2 * k))
        bit_of[k] = (uint16_t)i;
    for (unsigned row = 1, k = 2; row <= m / 2; row++, k = distance(m, 2 * k)) {
        *columns++ = bit_of[k - 1];
        *columns++ = bit_of[distance(m, k + 1)];
    }
}

static gf2n_normal_basis *describe(unsigned m, bool by_rows) {
    const unsigned w = words_for(m);
    unsigned benes_words = 2;
    while (benes_words < w)
        benes_words *= 2;
    const size_t table_size = by_rows
                                  ? m * sizeof(uint16_t)
                                  : stage_count(benes_words) * benes_words / 2 * sizeof(uint64_t);
    gf2n_normal_basis *basis = calloc(sizeof *basis + 2 * w * sizeof(uint64_t) + table_size, 1);
    uint16_t *scratch = calloc(2 * 64 * benes_words, sizeof *scratch);
    if (basis == NULL || scratch == NULL) {
        free(basis);
        free(scratch);
        return NULL;
    }

    uint64_t *trace_mask = basis->storage; /* every element of the basis has trace 1 */
    uint64_t *default_modulus = trace_mask + w;
    void *table = default_modulus + w;
    memset(trace_mask, 0xFF, w * sizeof *trace_mask);
    gf2n_default_modulus(m, default_modulus);
    basis->spec = (gf2n_spec){.degree = m,
                              .words = w,
                              .modulus = "",
                              .default_modulus = default_modulus,
                              .trace_mask = trace_mask};
    if (by_rows) {
        list_columns(table, m, scratch);
        basis->columns = table;
    } else {
        set_switches(table, m, benes_words, scratch);
        basis->benes_words = benes_words;
        basis->switches = table;
    }
    free(scratch);
    return basis;
}

gf2n_status gf2n_describe_normal(gf2n_field *f, unsigned degree, gf2n_backend backend) {
    *f = gf2n_choose_ops(degree, GF2N_BASIS_NORMAL, backend);
    if (f->vector == NULL || !has_type_two_basis(degree))
        return GF2N_ERR_UNSUPPORTED;
    gf2n_normal_basis *basis = describe(degree, backend == GF2N_BACKEND_REYHANI ||
                                                    backend == GF2N_BACKEND_REYHANI_MODIFIED);
    if (basis == NULL)
        return GF2N_ERR_MEMORY;
    f->spec = &basis->spec;
    f->tables = basis;
    return GF2N_OK;
}
