/* Plans, and rebuilding by one. */
#include "base/secret.h"
#include "erasure/solve.h"

/* One allocation: this, then the outputs' and the sources' indices, then the matrix. */
struct gf2n_erasure_plan {
    size_t allocated_size;
    size_t shard_count;
    gf2n_region_matrix rebuilder;
    uint32_t *outputs, *sources;
};

/* Which shards a plan is for: those marked, or else those that have a buffer. */
typedef struct wish {
    const bool *marked;
    uint8_t *const *buffers;
} wish;

static bool is_wished(wish w, size_t shard) {
    return w.marked != NULL ? w.marked[shard] : w.buffers[shard] != NULL;
}

/* A column of zeros is a shard that need not be fetched. Returns how many columns are left. */
static size_t drop_unneeded_sources(gf2n_erasure_plan *plan, uint8_t *rows, size_t row_count,
                                    size_t k, size_t size) {
    size_t kept = 0;
    for (size_t column = 0; column < k; column++) {
        uint64_t bits = 0;
        for (size_t row = 0; row < row_count; row++) {
            const symbol entry = load_symbol(rows + (row * k + column) * size, size);
            bits |= entry.first | entry.last;
        }
        if (declassify(bits == 0))
            continue;
        for (size_t row = 0; row < row_count && kept < column; row++)
            memcpy(rows + (row * k + kept) * size, rows + (row * k + column) * size, size);
        plan->sources[kept++] = plan->sources[column];
    }
    return kept;
}

static gf2n_status make_plan(gf2n_erasure_plan **out, const gf2n_erasure *code,
                             const bool present[], wish wanted) {
    const size_t k = code->k;
    const size_t size = code->field->element_size;
    size_t present_count = 0;
    size_t row_count = 0;
    for (size_t shard = 0; shard < k + code->m; shard++) {
        present_count += present[shard];
        row_count += !present[shard] && is_wished(wanted, shard);
    }
    if (present_count < k)
        return GF2N_ERR_TOO_FEW;

    const size_t total = sizeof **out + (row_count + k) * sizeof(uint32_t) + row_count * k * size;
    gf2n_erasure_plan *plan = malloc(total);
    if (plan == NULL)
        return GF2N_ERR_MEMORY;
    *plan = (gf2n_erasure_plan){.allocated_size = total, .shard_count = k + code->m};
    plan->outputs = (uint32_t *)(plan + 1);
    plan->sources = plan->outputs + row_count;
    uint8_t *rows = (uint8_t *)(plan->sources + k);
    for (size_t shard = 0, row = 0; row < row_count; shard++)
        if (!present[shard] && is_wished(wanted, shard))
            plan->outputs[row++] = (uint32_t)shard;

    gf2n_status status = GF2N_OK;
    if (row_count > 0)
        status =
            gf2n_solve_for_shards(code, present, plan->outputs, row_count, rows, plan->sources);
    if (status == GF2N_OK) {
        const size_t columns = drop_unneeded_sources(plan, rows, row_count, k, size);
        plan->rebuilder =
            gf2n_region_matrix_of(code->field, (gf2n_tile){rows, k * size, row_count, columns});
        status = gf2n_region_matrix_cache(&plan->rebuilder);
    }
    if (status == GF2N_OK)
        *out = plan;
    else
        gf2n_erasure_plan_free(plan);
    return status;
}

gf2n_status gf2n_erasure_plan_new(gf2n_erasure_plan **out, const gf2n_erasure *code,
                                  const bool present[], const bool wanted[]) {
    if (out == NULL)
        return GF2N_ERR_ARGUMENT;
    *out = NULL;
    if (code == NULL || present == NULL || wanted == NULL)
        return GF2N_ERR_ARGUMENT;
    return make_plan(out, code, present, (wish){.marked = wanted});
}

void gf2n_erasure_plan_needs(const gf2n_erasure_plan *plan, bool needed[]) {
    memset(needed, 0, plan->shard_count * sizeof *needed);
    for (size_t i = 0; i < plan->rebuilder.entries.columns; i++)
        needed[plan->sources[i]] = true;
}

gf2n_status gf2n_erasure_plan_run(const gf2n_erasure_plan *plan, uint8_t *const shards[],
                                  size_t size) {
    if (plan == NULL || shards == NULL)
        return GF2N_ERR_ARGUMENT;
    const gf2n_region_matrix *t = &plan->rebuilder;
    const gf2n_regions outputs = {.pointers = shards, .index = plan->outputs};
    const gf2n_regions sources = {.pointers = shards, .index = plan->sources};
    if (!regions_exist(outputs, t->entries.rows, size) ||
        !regions_exist(sources, t->entries.columns, size))
        return GF2N_ERR_ARGUMENT;
    const gf2n_status status = check_region_size(t->field, size);
    if (status == GF2N_OK)
        gf2n_region_matrix_apply(t, &outputs, &sources, size, false);
    return status;
}

void gf2n_erasure_plan_free(gf2n_erasure_plan *plan) {
    if (plan == NULL)
        return;
    gf2n_region_matrix_release(&plan->rebuilder);
    wipe_and_free(plan, plan->allocated_size);
}

gf2n_status gf2n_plan_rebuild(gf2n_erasure_plan **out, const gf2n_erasure *code,
                              uint8_t *const shards[], const bool present[], size_t size) {
    *out = NULL;
    if (code == NULL || shards == NULL || present == NULL)
        return GF2N_ERR_ARGUMENT;
    for (size_t shard = 0; shard < code->k + code->m && size > 0; shard++)
        if (present[shard] && shards[shard] == NULL)
            return GF2N_ERR_ARGUMENT;
    const gf2n_status status = check_region_size(code->field, size);
    return status == GF2N_OK ? make_plan(out, code, present, (wish){.buffers = shards}) : status;
}

gf2n_status gf2n_erasure_rebuild(const gf2n_erasure *code, uint8_t *const shards[],
                                 const bool present[], size_t size) {
    gf2n_erasure_plan *plan = NULL;
    gf2n_status status = gf2n_plan_rebuild(&plan, code, shards, present, size);
    if (status == GF2N_OK)
        status = gf2n_erasure_plan_run(plan, shards, size);
    gf2n_erasure_plan_free(plan);
    return status;
}
