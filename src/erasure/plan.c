/* Plans, and rebuilding by one. */
#include "erasure/plan.h"

#include "erasure/closed_form.h"
#include "erasure/solve.h"

static bool is_output(const bool present[], gf2n_wish w, size_t shard) {
    return !present[shard] &&
           (w.marked != NULL ? w.marked[shard] : shard_out(w.buffers, shard) != NULL);
}

static void list_outputs(uint32_t *points, const gf2n_layout *layout, const bool present[],
                         gf2n_wish wanted) {
    for (int side = 0; side < 2; side++) {
        const gf2n_point_list run =
            (side == 0) == (layout->data.first == 0) ? layout->data : layout->parity;
        for (size_t point = run.first; point < run.first + run.count; point++)
            if (is_output(present, wanted, shard_of_point(layout, point)))
                *points++ = (uint32_t)point;
    }
}

gf2n_status gf2n_make_plan(gf2n_erasure_plan *plan, gf2n_pool *work, const gf2n_erasure *code,
                           const bool present[], gf2n_wish wanted, size_t size) {
    size_t output_count = 0;
    for (size_t shard = 0; shard < code->k + code->m; shard++)
        output_count += is_output(present, wanted, shard);
    /* In a Cauchy code, fewer than k shards tell nothing about another. */
    const bool are_few = count_present(code, present) < code->k;
    if (are_few && output_count > 0 && code->kind == GF2N_CAUCHY_CODE)
        return GF2N_ERR_TOO_FEW;

    gf2n_coder *c = &plan->rebuilder;
    *c = (gf2n_coder){.layout = code->encoder.layout, .matrix.points.field = code->field};
    if (output_count == 0)
        return GF2N_OK;
    gf2n_pool_rewind(&plan->pool);
    gf2n_pool_rewind(work);
    uint32_t *outputs = gf2n_pool_take(&plan->pool, output_count, sizeof *outputs);
    if (outputs == NULL)
        return GF2N_ERR_MEMORY;
    list_outputs(outputs, &c->layout, present, wanted);
    c->matrix.outputs = (gf2n_point_list){.listed = outputs, .count = output_count};
    if (code->kind != GF2N_CAUCHY_CODE) {
        const gf2n_status status = gf2n_solve_any_matrix(c, &plan->pool, work, code, present);
        return status == GF2N_ERR_SINGULAR && are_few ? GF2N_ERR_TOO_FEW : status;
    }
    return gf2n_solve_in_closed_form(c, &plan->pool, work, code, present, size) ? GF2N_OK
                                                                                : GF2N_ERR_MEMORY;
}

static gf2n_status make_once(gf2n_erasure_plan *plan, const gf2n_erasure *code,
                             const bool present[], gf2n_wish wanted, size_t size) {
    gf2n_pool work = {0};
    const gf2n_status status = gf2n_make_plan(plan, &work, code, present, wanted, size);
    gf2n_pool_release(&work);
    return status;
}

gf2n_status gf2n_erasure_plan_new(gf2n_erasure_plan **out, const gf2n_erasure *code,
                                  const bool present[], const bool wanted[]) {
    if (out == NULL)
        return GF2N_ERR_ARGUMENT;
    *out = NULL;
    if (code == NULL || present == NULL || wanted == NULL)
        return GF2N_ERR_ARGUMENT;
    gf2n_erasure_plan *plan = calloc(1, sizeof *plan);
    const gf2n_status status =
        plan != NULL ? make_once(plan, code, present, (gf2n_wish){.marked = wanted}, 0)
                     : GF2N_ERR_MEMORY;
    if (status == GF2N_OK)
        *out = plan;
    else
        gf2n_erasure_plan_free(plan);
    return status;
}

void gf2n_erasure_plan_needs(const gf2n_erasure_plan *plan, bool needed[]) {
    const gf2n_coder *c = &plan->rebuilder;
    memset(needed, 0, (c->layout.data.count + c->layout.parity.count) * sizeof *needed);
    for (size_t i = 0; i < c->matrix.sources.count; i++)
        needed[shard_of_point(&c->layout, point_at(c->matrix.sources, i))] = true;
}

static gf2n_status run(const gf2n_erasure_plan *plan, const gf2n_stripe *stripe, size_t size,
                       const gf2n_scratch *scratch) {
    const gf2n_status status =
        plan != NULL ? gf2n_coder_check(&plan->rebuilder, stripe, size) : GF2N_ERR_ARGUMENT;
    return status == GF2N_OK ? gf2n_coder_run(&plan->rebuilder, stripe, size, scratch, GF2N_SET)
                             : status;
}

gf2n_status gf2n_erasure_plan_run(const gf2n_erasure_plan *plan, uint8_t *const shards[],
                                  size_t size) {
    return run(plan, LISTED_STRIPE(shards), size, NULL);
}

gf2n_status gf2n_erasure_plan_run_const(const gf2n_erasure_plan *plan, const uint8_t *const in[],
                                        uint8_t *const out[], size_t size) {
    return run(plan, STRIPE_OF(read_only_regions(in), (gf2n_regions){.pointers = out}, 0), size,
               NULL);
}

gf2n_status gf2n_erasure_plan_run_strided(const gf2n_erasure_plan *plan, uint8_t *shards,
                                          size_t stride, size_t size) {
    if (plan == NULL)
        return GF2N_ERR_ARGUMENT;
    const gf2n_layout *layout = &plan->rebuilder.layout;
    const size_t count = layout->data.count + layout->parity.count;
    const gf2n_regions all = strided_regions(shards, stride, count, size);
    return run(plan, STRIPE_OF(all, all, 0), size, NULL);
}

size_t gf2n_erasure_plan_scratch_size(const gf2n_erasure_plan *plan, size_t size) {
    return gf2n_coder_scratch_size(&plan->rebuilder, size);
}

gf2n_status gf2n_erasure_plan_run_with_scratch(const gf2n_erasure_plan *plan,
                                               uint8_t *const shards[], size_t size, void *scratch,
                                               size_t scratch_size) {
    return run(plan, LISTED_STRIPE(shards), size, &(gf2n_scratch){scratch, scratch_size});
}

void gf2n_erasure_plan_free(gf2n_erasure_plan *plan) {
    if (plan == NULL)
        return;
    gf2n_pool_release(&plan->pool);
    wipe_and_free(plan, sizeof *plan);
}

gf2n_status gf2n_plan_rebuild(gf2n_erasure_plan *plan, const gf2n_erasure *code,
                              const gf2n_stripe *stripe, const bool present[], size_t size) {
    if (code == NULL || !stripe_is_given(stripe) || present == NULL)
        return GF2N_ERR_ARGUMENT;
    for (size_t shard = 0; shard < code->k + code->m && size > 0; shard++)
        if (present[shard] && shard_in(stripe, shard) == NULL)
            return GF2N_ERR_ARGUMENT;
    const gf2n_status status = check_shard_size(&code->encoder, size);
    return status == GF2N_OK
               ? make_once(plan, code, present, (gf2n_wish){.buffers = stripe}, GF2N_MAX(size, 1))
               : status;
}

static gf2n_status rebuild(const gf2n_erasure *code, const gf2n_stripe *stripe,
                           const bool present[], size_t size) {
    gf2n_erasure_plan plan = {0};
    gf2n_status status = gf2n_plan_rebuild(&plan, code, stripe, present, size);
    if (status == GF2N_OK)
        status = gf2n_coder_run(&plan.rebuilder, stripe, size, NULL, GF2N_SET);
    gf2n_pool_release(&plan.pool);
    return status;
}

gf2n_status gf2n_erasure_rebuild(const gf2n_erasure *code, uint8_t *const shards[],
                                 const bool present[], size_t size) {
    return rebuild(code, LISTED_STRIPE(shards), present, size);
}

gf2n_status gf2n_erasure_rebuild_const(const gf2n_erasure *code, const uint8_t *const in[],
                                       uint8_t *const out[], const bool present[], size_t size) {
    return rebuild(code, STRIPE_OF(read_only_regions(in), (gf2n_regions){.pointers = out}, 0),
                   present, size);
}

gf2n_status gf2n_erasure_rebuild_strided(const gf2n_erasure *code, uint8_t *shards, size_t stride,
                                         const bool present[], size_t size) {
    const gf2n_regions all = strided_shards(code, shards, stride, size);
    return rebuild(code, STRIPE_OF(all, all, 0), present, size);
}
