#include "erasure/wide.h"

enum {
    NARROW_LEVELS = 4,
    NARROW_SCRATCH_SIZE = 32 << 10,
    /* Each twiddle is prepared once for a strip, and each shard is visited once, so strips should
     * be long. But the rows should stay in the second-level cache, or at least in the third. */
    MOST_WIDTH = 2048,
    NEAR_CACHE_SIZE = 256 << 10,
    USUAL_WIDTH = 1024,
    FAR_CACHE_SIZE = 4 << 20,
    LEAST_WIDTH = 256,
    ALIGNMENT = 64
};

_Static_assert(1 << NARROW_LEVELS == GF2N_NARROW, "one coset holds the narrow side");

gf2n_wide gf2n_wide_of(const gf2n_layout *layout, const gf2n_cauchy *generator,
                       gf2n_point_list outputs, gf2n_point_list sources, gf2n_point_list lost) {
    const unsigned levels = is_narrow(layout) ? NARROW_LEVELS : GF2N_MAX_POINT_BITS;
    const gf2n_point_list wanted_data = list_within(outputs, layout->data);
    gf2n_wide w = {.layout = *layout};
    gf2n_cauchy step = *generator;

    step.outputs = list_within(outputs, layout->parity);
    w.encode = gf2n_product_of(step, levels, !is_narrow(layout));
    w.keeps_unwanted = step.outputs.count > 0 && wanted_data.count < lost.count;

    step.outputs = list_within(sources, layout->parity);
    step.sources = list_within(sources, layout->data);
    w.remove_present = gf2n_product_of(step, levels, !is_narrow(layout));

    step.sources = step.outputs;
    step.outputs = w.keeps_unwanted ? lost : wanted_data;
    w.solve = gf2n_product_of(step, levels, !is_narrow(layout));
    return w;
}

static size_t moved_rows(const gf2n_cauchy_product *p) {
    return p->cost > 0 ? p->matrix.outputs.count + p->matrix.sources.count : 0;
}

/* Each row that moves brings about one twiddle to prepare. */
double gf2n_wide_cost(const gf2n_wide *w, size_t size) {
    enum { TWIDDLE_COST = 256 };
    const size_t moved =
        moved_rows(&w->remove_present) + moved_rows(&w->solve) + moved_rows(&w->encode);
    const uint64_t products = w->remove_present.cost + w->solve.cost + w->encode.cost;
    const size_t weighed = w->solve.matrix.weights == NULL ? moved_rows(&w->solve) : 0;
    return (double)(products + weighed) * (double)GF2N_MAX(size, 64) +
           (double)moved * (double)TWIDDLE_COST;
}

/* The places of data that is not among the kept strips. */
enum { IN_SOURCE = INT32_MAX, IN_OUTPUT = INT32_MAX - 1 };

static const uint32_t *find_places(const gf2n_wide *w, gf2n_pool *pool, gf2n_point_list outputs) {
    const gf2n_point_list data = w->layout.data;
    const gf2n_point_list lost = w->solve.matrix.outputs;
    const gf2n_point_list wanted = list_within(outputs, data);
    uint32_t *places = gf2n_pool_take(pool, data.count, sizeof *places);
    if (places == NULL)
        return NULL;
    for (size_t i = 0; i < data.count; i++)
        places[i] = IN_SOURCE;
    for (size_t i = 0; i < lost.count; i++)
        places[point_at(lost, i) - data.first] = (uint32_t)i;
    for (size_t i = 0; i < wanted.count; i++)
        places[point_at(wanted, i) - data.first] = IN_OUTPUT;
    return places;
}

const gf2n_wide *gf2n_wide_prepare(const gf2n_wide *w, gf2n_pool *pool, gf2n_point_list outputs) {
    const gf2n_points *points = &w->encode.matrix.points;
    gf2n_wide *ready = gf2n_pool_take(pool, 1, sizeof *ready);
    const gf2n_subspaces *s = gf2n_subspaces_new(pool, points);
    if (pool->has_failed)
        return NULL;
    *ready = *w;
    ready->subspaces = s;
    const bool encodes_lost_data =
        w->encode.matrix.outputs.count > 0 && w->solve.matrix.outputs.count > 0;
    ready->places = encodes_lost_data ? find_places(w, pool, outputs) : NULL;
    return gf2n_rows_init(&ready->rows, pool, points->field, w->layout.leopard) &&
                   gf2n_product_prepare(&ready->remove_present, pool, s) &&
                   gf2n_product_prepare(&ready->solve, pool, s) &&
                   gf2n_product_prepare(&ready->encode, pool, s) && !pool->has_failed
               ? ready
               : NULL;
}

/* Scratch holds the rows, a spare strip, and the kept strips. Those hold step 1's results, and then
 * the lost data that was not wanted. */
typedef struct scratch_shape {
    size_t rows, kept;
    size_t length, width; /* of the longest strip, and of its row */
} scratch_shape;

static size_t best_width(size_t strips) {
    if (strips <= NEAR_CACHE_SIZE / MOST_WIDTH)
        return MOST_WIDTH;
    return GF2N_MAX(GF2N_MIN(FAR_CACHE_SIZE / strips, USUAL_WIDTH), LEAST_WIDTH);
}

static scratch_shape shape_scratch(const gf2n_wide *w, size_t size) {
    scratch_shape s = {.rows = gf2n_product_rows(&w->encode)};
    s.rows = GF2N_MAX(
        s.rows, GF2N_MAX(gf2n_product_rows(&w->remove_present), gf2n_product_rows(&w->solve)));
    s.kept = w->remove_present.cost > 0 || w->keeps_unwanted ? w->solve.matrix.sources.count : 0;
    const size_t strips = s.rows + 1 + s.kept;
    const size_t most =
        is_narrow(&w->layout) ? (NARROW_SCRATCH_SIZE - ALIGNMENT) / strips : best_width(strips - 1);
    const size_t step = w->rows.step;
    GF2N_REQUIRE(most >= step);
    const size_t count = (size - 1) / (most / step * step) + 1;
    s.width = row_width(&w->rows, (size - 1) / count + 1);
    s.length = GF2N_MIN(s.width, size);
    return s;
}

size_t gf2n_wide_scratch_size(const gf2n_wide *w, size_t size) {
    if (size == 0 || is_narrow(&w->layout))
        return 0;
    const scratch_shape s = shape_scratch(w, size);
    const uint64_t total =
        (uint64_t)(s.rows + 1) * s.width + (uint64_t)s.kept * s.length + ALIGNMENT;
    return (size_t)GF2N_MIN(total, SIZE_MAX);
}

typedef struct strips {
    const gf2n_wide *wide;
    const gf2n_stripe *stripe;
    size_t offset, length;
    uint8_t *kept;
} strips;

static uint8_t *in_source(const void *context, size_t i GF2N_UNUSED, size_t point) {
    const strips *s = context;
    return shard_in(s->stripe, shard_of_point(&s->wide->layout, point)) + s->offset;
}

static uint8_t *in_output(const void *context, size_t i GF2N_UNUSED, size_t point) {
    const strips *s = context;
    return shard_out(s->stripe, shard_of_point(&s->wide->layout, point)) + s->offset;
}

static uint8_t *in_kept(const void *context, size_t i, size_t point GF2N_UNUSED) {
    const strips *s = context;
    return s->kept + i * s->length;
}

static uint8_t *data_at_its_place(const void *context, size_t i, size_t point) {
    const gf2n_wide *w = ((const strips *)context)->wide;
    const uint32_t place = w->places[point - w->layout.data.first];
    if (place == IN_SOURCE)
        return in_source(context, i, point);
    return place == IN_OUTPUT ? in_output(context, i, point) : in_kept(context, place, point);
}

static void run_strip(const strips *s, gf2n_transform *t, uint8_t *rows, gf2n_output_mode mode) {
    const gf2n_wide *w = s->wide;
    const gf2n_point_list parity = w->remove_present.matrix.outputs;
    const bool has_present_data = w->remove_present.cost > 0;
    const bool has_places = w->places != NULL;
    for (size_t i = 0; has_present_data && i < parity.count; i++)
        memcpy(in_kept(s, i, 0), in_source(s, i, point_at(parity, i)), s->length);
    gf2n_product_run(&w->remove_present, t, rows, in_kept, in_source, GF2N_ADD);
    gf2n_product_run(&w->solve, t, rows, has_places ? data_at_its_place : in_output,
                     has_present_data ? in_kept : in_source, GF2N_SET);
    gf2n_product_run(&w->encode, t, rows, in_output, has_places ? data_at_its_place : in_source,
                     mode);
}

static uint64_t run_in(const gf2n_wide *w, const gf2n_stripe *stripe, size_t size, uint8_t *scratch,
                       gf2n_output_mode mode) {
    const scratch_shape shape = shape_scratch(w, size);
    uint8_t *rows = aligned_within(scratch, ALIGNMENT);
    uint8_t *spare = rows + shape.rows * shape.width;
    strips s = {.wide = w, .stripe = stripe, .kept = spare + shape.width};
    gf2n_transform t = {.subspaces = w->subspaces, .rows = &w->rows, .context = &s, .spare = spare};
    for (; s.offset < size; s.offset += s.length) {
        t.length = s.length = GF2N_MIN(shape.length, size - s.offset);
        t.width = row_width(&w->rows, s.length);
        run_strip(&s, &t, rows, mode);
    }
    return is_nonzero(t.difference);
}

static GF2N_NOINLINE uint64_t run_on_stack(const gf2n_wide *w, const gf2n_stripe *stripe,
                                           size_t size, gf2n_output_mode mode) {
    uint8_t scratch[NARROW_SCRATCH_SIZE];
    return run_in(w, stripe, size, scratch, mode);
}

uint64_t gf2n_wide_run(const gf2n_wide *w, const gf2n_stripe *stripe, size_t size, uint8_t *scratch,
                       gf2n_output_mode mode) {
    return is_narrow(&w->layout) ? run_on_stack(w, stripe, size, mode)
                                 : run_in(w, stripe, size, scratch, mode);
}
