#include "region/choice.h"

#include "cpu/dispatch.h"
#include "isa_list.h"

#define DECLARE(isa) extern const gf2n_plane_ops gf2n_planes_##isa;
#define ADDRESS(isa) &gf2n_planes_##isa,

GF2N_EACH_PLANE_ISA(DECLARE)
DEFINE_DISPATCH(best_planes, gf2n_plane_ops, GF2N_EACH_PLANE_ISA(ADDRESS))

const gf2n_plane_ops *gf2n_plane_ops_of(const gf2n_field *f) {
    return f->backend == GF2N_BACKEND_PORTABLE ? &gf2n_planes_portable : best_planes();
}

const gf2n_region_kernel *gf2n_plane_kernel(const gf2n_field *f) {
    const unsigned degree = f->spec->degree;
    if ((degree != 8 && degree != 16 && degree != 32) || names_an_algorithm(f))
        return NULL;
    const gf2n_region_kernel *kernel = &gf2n_plane_ops_of(f)->kernels[degree / 16];
    return kernel->run != NULL ? kernel : NULL;
}

/* For a backend with no fused kernel: one scaling for each coefficient. */

enum { UNFUSED_COEFFICIENT_SIZE = 16 };

static void unfused_prepare(const gf2n_field *f, void *prepared, gf2n_tile tile) {
    uint8_t *c = prepared;
    for (size_t column = 0; column < tile.columns; column++)
        for (size_t row = 0; row < tile.rows; row++, c += UNFUSED_COEFFICIENT_SIZE)
            memcpy(c, tile.first + row * tile.row_stride + column * f->element_size,
                   f->element_size);
}

static void unfused_run(const gf2n_field *f, const gf2n_region_job *job) {
    const gf2n_prepared_tile *tile = &job->tile;
    require_valid_job(job, f->element_size);
    for (size_t row = 0; row < tile->rows; row++)
        for (size_t column = 0; column < tile->columns; column++)
            (column > 0 || job->add ? gf2n_scale_add : gf2n_scale)(
                f, job->outputs[row],
                tile->first + row * tile->row_stride + column * tile->column_stride,
                job->sources[column] + job->source_offset, job->size / f->element_size);
}

const gf2n_region_kernel *gf2n_best_region_kernel(const gf2n_field *f) {
    static const gf2n_region_kernel unfused = {.name = "unfused",
                                               .coefficient_size = UNFUSED_COEFFICIENT_SIZE,
                                               .prepare = unfused_prepare,
                                               .run = unfused_run};
    const gf2n_region_kernel *planes = gf2n_plane_kernel(f);
    if (planes != NULL)
        return planes;
    return f->vector->region_kernel != NULL ? f->vector->region_kernel : &unfused;
}
