#include "erasure/coder.h"

static void weigh_entries(const gf2n_cauchy *m, uint8_t *entries, gf2n_point_list outputs,
                          gf2n_point_list sources) {
    enum { CHUNK = 64 };
    const gf2n_field *f = m->points.field;
    const size_t size = f->element_size;
    uint8_t weights[CHUNK * GF2N_MAX_SYMBOL_SIZE];
    for (size_t column = 0; column < sources.count; column += CHUNK) {
        const size_t count = GF2N_MIN(CHUNK, sources.count - column);
        for (size_t i = 0; i < count; i++)
            store_symbol(weights + i * size, size, weight_of(m, point_at(sources, column + i)));
        for (size_t row = 0; row < outputs.count; row++) {
            uint8_t *part = entries + (row * sources.count + column) * size;
            gf2n_mul(f, part, part, weights, count);
        }
    }
    for (size_t row = 0; row < outputs.count; row++, entries += sources.count * size)
        gf2n_scale(f, entries, m->weights + point_at(outputs, row) * size, entries, sources.count);
}

void gf2n_cauchy_entries(const void *context, uint8_t *dst, size_t row, size_t rows, size_t column,
                         size_t columns) {
    const gf2n_cauchy *m = context;
    const gf2n_field *f = m->points.field;
    const gf2n_point_list outputs = part_of_list(m->outputs, row, rows);
    const gf2n_point_list sources = part_of_list(m->sources, column, columns);
    for (size_t i = 0; i < rows; i++)
        pack_points(dst + i * columns * f->element_size, &m->points, sources,
                    point_value(&m->points, point_at(outputs, i)));
    gf2n_inv(f, dst, dst, rows * columns);
    if (m->weights != NULL)
        weigh_entries(m, dst, outputs, sources);
}

static uint64_t entry_count(const gf2n_coder *c) {
    return (uint64_t)c->matrix.outputs.count * c->matrix.sources.count;
}

void gf2n_coder_add_direct(gf2n_coder *c) {
    const gf2n_cauchy *m = &c->matrix;
    c->has_direct = true;
    c->direct = gf2n_region_matrix_of(
        m->points.field, (gf2n_tile){.rows = m->outputs.count, .columns = m->sources.count});
    c->direct.make_entries = gf2n_cauchy_entries;
    c->direct.context = m;
}

/* Entries are stored if they are few, or if no transform will stand in for them. */
bool gf2n_coder_speed_up_direct(gf2n_coder *c, gf2n_pool *pool) {
    gf2n_tile *all = &c->direct.entries;
    const size_t size = c->direct.field->element_size;
    const bool is_thin = GF2N_MIN(all->rows, all->columns) <= GF2N_NARROW;
    if (entry_count(c) <= (is_thin || !c->matrix.points.is_linear ? GF2N_MAX_ENTRIES : 1 << 18)) {
        uint8_t *entries = gf2n_pool_take(pool, entry_count(c), size);
        if (entries == NULL)
            return false;
        gf2n_cauchy_entries(&c->matrix, entries, 0, all->rows, 0, all->columns);
        all->first = entries;
        all->row_stride = all->columns * size;
        c->direct.make_entries = NULL;
    }
    return gf2n_region_matrix_cache(&c->direct, pool);
}

/* A fused kernel's product is cheaper than a butterfly's: it shares its loads, and one that is
 * carry-less also shares its reduction and half its multiplications. */
bool gf2n_coder_prefers_wide(const gf2n_coder *c, const gf2n_wide *w, bool is_prepared,
                             size_t size) {
    const gf2n_field *f = c->matrix.points.field;
    const bool has_planes = gf2n_has_plane_rows(f);
    const double product_cost = has_planes ? 0.65 : f->vector->region_kernel != NULL ? 0.3 : 1;
    const double preparing = is_prepared ? 0 : has_planes ? 400 : 8 * (double)f->element_size;
    return gf2n_wide_cost(w, size) <
           (double)entry_count(c) * (product_cost * (double)GF2N_MAX(size, 64) + preparing);
}

static bool goes_wide(const gf2n_coder *c, size_t size) {
    return c->wide != NULL &&
           (!c->has_direct || gf2n_coder_prefers_wide(c, c->wide, c->direct.slots != NULL, size));
}

/* Only in Leopard's layout is a point not its shard's number. */
GF2N_INLINE bool have_buffers(const gf2n_coder *c, gf2n_point_list list, uint8_t *const *pointers,
                              size_t first) {
    for (size_t i = 0; pointers != NULL && i < list.count; i++) {
        const size_t point = point_at(list, i);
        if (pointers[(c->layout.leopard != NULL ? shard_of_point(&c->layout, point) : point) -
                     first] == NULL)
            return false;
    }
    return true;
}

gf2n_status gf2n_coder_check(const gf2n_coder *c, const gf2n_stripe *stripe, size_t size) {
    if (!stripe_is_given(stripe) ||
        (size > 0 &&
         !(have_buffers(c, c->matrix.outputs, stripe->out.pointers, stripe->first_out) &&
           have_buffers(c, c->matrix.sources, stripe->in.pointers, 0))))
        return GF2N_ERR_ARGUMENT;
    return check_shard_size(c, size);
}

size_t gf2n_coder_scratch_size(const gf2n_coder *c, size_t size) {
    return goes_wide(c, size) ? gf2n_wide_scratch_size(c->wide, size) : 0;
}

/* Wherever there is a direct method, a point is its shard's number. `all` starts at shard `first`.
 */
GF2N_INLINE gf2n_regions regions_of(gf2n_point_list list, const gf2n_regions *all, size_t first) {
    GF2N_REQUIRE(list.listed == NULL || first == 0);
    const size_t skipped = list.listed == NULL ? list.first - first : 0;
    if (all->pointers != NULL)
        return (gf2n_regions){.pointers = all->pointers + skipped, .index = list.listed};
    return (gf2n_regions){
        .index = list.listed, .first = all->first + skipped * all->stride, .stride = all->stride};
}

static uint64_t run_direct(const gf2n_coder *c, const gf2n_stripe *stripe, size_t size,
                           gf2n_output_mode mode) {
    const gf2n_regions outputs = regions_of(c->matrix.outputs, &stripe->out, stripe->first_out);
    const gf2n_regions sources = regions_of(c->matrix.sources, &stripe->in, 0);
    if (mode == GF2N_COMPARE)
        return gf2n_region_matrix_differs(&c->direct, &outputs, &sources, size);
    gf2n_region_matrix_apply(&c->direct, &outputs, &sources, size, false);
    return 0;
}

static gf2n_status verdict(uint64_t differs) {
    return (gf2n_status)(secret_mask(differs) & GF2N_ERR_CORRUPT);
}

gf2n_status gf2n_coder_run(const gf2n_coder *c, const gf2n_stripe *stripe, size_t size,
                           const gf2n_scratch *scratch, gf2n_output_mode mode) {
    if (scratch != NULL && scratch->bytes == NULL && scratch->size > 0)
        return GF2N_ERR_ARGUMENT;
    if (size == 0 || c->matrix.outputs.count == 0)
        return GF2N_OK;
    if (!goes_wide(c, size))
        return verdict(run_direct(c, stripe, size, mode));

    const size_t needed = gf2n_wide_scratch_size(c->wide, size);
    if (scratch != NULL && scratch->size < needed)
        return GF2N_ERR_SIZE;
    if (scratch != NULL || needed == 0)
        return verdict(
            gf2n_wide_run(c->wide, stripe, size, scratch != NULL ? scratch->bytes : NULL, mode));

    uint8_t *own = malloc(needed);
    if (own == NULL)
        return c->has_direct && entry_count(c) <= GF2N_MAX_ENTRIES
                   ? verdict(run_direct(c, stripe, size, mode))
                   : GF2N_ERR_MEMORY;
    const uint64_t differs = gf2n_wide_run(c->wide, stripe, size, own, mode);
    wipe_and_free(own, needed);
    return verdict(differs);
}
