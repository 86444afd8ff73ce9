/* Multiplication of an array by one element. */
#include <string.h>

#include "field/blocks.h"
#include "region/choice.h"

/* Below this, preparing the byte maps takes longer than they save. */
enum { FEWEST_FOR_PLANES = 128 };

/* Returns how many elements it has done, from the start. */
static size_t scale_by_planes(const gf2n_field *f, uint8_t *dst, const uint8_t *c, const uint8_t *a,
                              size_t count, bool add) {
    const gf2n_region_kernel *planes = gf2n_plane_kernel(f);
    if (planes == NULL)
        return 0;
    _Alignas(GF2N_PREPARED_ALIGNMENT) uint8_t prepared[2 * GF2N_MAX_COEFFICIENT_SIZE];
    _Static_assert(sizeof prepared % GF2N_PREPARED_ALIGNMENT == 0, "prepared_size rounds up");
    GF2N_REQUIRE(prepared_size(planes, 1, 1) <= sizeof prepared);
    const size_t size = count * f->element_size & ~(planes->step - 1);
    planes->prepare(f, prepared, (gf2n_tile){.first = c, .rows = 1, .columns = 1});
    planes->run(f, &(gf2n_region_job){.prepared = prepared,
                                      .rows = 1,
                                      .columns = 1,
                                      .sources = &a,
                                      .outputs = &dst,
                                      .size = size,
                                      .add = add});
    return size / f->element_size;
}

static void scale(const gf2n_field *f, uint8_t *dst, const uint8_t *c, const uint8_t *a,
                  size_t count, bool add) {
    const size_t size = f->element_size;
    const size_t whole = in_whole_blocks(f, count);
    uint8_t copy[GF2N_MAX_ELEMENT_SIZE];
    if (whole > 0) /* c may lie in the part of dst that is written first */
        c = memcpy(copy, c, size);

    const size_t done = count >= FEWEST_FOR_PLANES ? scale_by_planes(f, dst, c, a, count, add) : 0;
    if (done < whole)
        (add ? f->vector->scale_add : f->vector->scale)(f, dst + done * size, c, a + done * size,
                                                        whole - done);
    if (whole < count)
        (add ? f->scalar->scale_add : f->scalar->scale)(f, dst + whole * size, c, a + whole * size,
                                                        count - whole);
}

void gf2n_scale(const gf2n_field *f, void *dst, const void *c, const void *a, size_t count) {
    scale(f, dst, c, a, count, false);
}

void gf2n_scale_add(const gf2n_field *f, void *dst, const void *c, const void *a, size_t count) {
    scale(f, dst, c, a, count, true);
}
