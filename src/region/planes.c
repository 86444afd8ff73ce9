/* The fused kernels for 1-, 2- and 4-byte elements, on one instruction set. They do not depend on
 * the modulus, so they are not compiled per field. */
#include "region/planes.h"

#include "cpu/cpu.h"

#define DEFINE_KERNEL(size)                                                                        \
    static void prepare_##size(const gf2n_field *f, void *prepared, gf2n_tile tile) {              \
        planes_prepare(f, prepared, tile, size);                                                   \
    }                                                                                              \
    static void run_##size(const gf2n_field *f GF2N_UNUSED, const gf2n_region_job *job) {          \
        WITH_CONSTANT_UP_TO_4(job->rows, planes_rows, job, size);                                  \
    }

#define KERNEL(size)                                                                               \
    {                                                                                              \
        .name = "planes", .needs = GF2N_ISA_NEEDS, .step = PLANE_STEP(size),                       \
        .coefficient_size = sizeof(byte_map) * (size) * (size), .prepare = prepare_##size,         \
        .run = run_##size                                                                          \
    }

_Static_assert(PLANE_STEP(1) <= GF2N_MAX_STEP && PLANE_STEP(MAX_PLANES) <= GF2N_MAX_STEP,
               "the padded copies of matrix.c hold one step");
_Static_assert(sizeof(byte_map) * MAX_PLANES * MAX_PLANES <= GF2N_MAX_COEFFICIENT_SIZE,
               "the buffers of matrix.c and field/scale.c hold prepared coefficients");

DEFINE_KERNEL(1)
#if GF2N_VECTOR_BYTES > 8
DEFINE_KERNEL(2)
DEFINE_KERNEL(4)
#endif

/* Indexed by half the element size. */
const gf2n_region_kernel GF2N_PASTE(gf2n_, planes, _, GF2N_ISA)[3] = {
    KERNEL(1),
#if GF2N_VECTOR_BYTES > 8
    KERNEL(2),
    KERNEL(4),
#endif
};
