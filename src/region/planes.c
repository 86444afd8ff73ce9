/* The region kernels for 1-, 2- and 4-byte elements, on one instruction set. They do not depend on
 * the modulus, so they are not compiled per field. */
#include "region/planes.h"

#include "cpu/cpu.h"
#include "region/sum.h"

_Static_assert(sizeof(byte_map) * MAX_PLANES * MAX_PLANES <= GF2N_MAX_COEFFICIENT_SIZE,
               "the buffers of matrix.c and field/scale.c hold prepared coefficients");

static GF2N_NOINLINE void add_byte_column(const gf2n_region_job *job) {
    require_valid_job(job, 1);
    WITH_CONSTANT_UP_TO_4(job->tile.rows, add_byte_column_to_rows, job->tile.first,
                          job->tile.row_stride, job->sources[0] + job->source_offset, job->outputs,
                          job->size);
}

/* The main loop has a function to itself, or GCC keeps its pointers in vector registers. */
#define DEFINE_RUN(name, bytes_in_element)                                                         \
    static GF2N_NOINLINE void name##_rows(const gf2n_region_job *job, size_t length) {             \
        WITH_CONSTANT_UP_TO_4(job->tile.rows, planes_rows, job, length, bytes_in_element, false);  \
    }                                                                                              \
    static GF2N_NOINLINE void name##_streamed(const gf2n_region_job *job) {                        \
        WITH_CONSTANT_UP_TO_4(job->tile.rows, planes_rows, job, job->size, bytes_in_element,       \
                              true);                                                               \
    }                                                                                              \
    static GF2N_NOINLINE void name##_end(const gf2n_region_job *job, size_t at) {                  \
        WITH_CONSTANT_UP_TO_4(job->tile.rows, planes_end, job, at, bytes_in_element);              \
    }                                                                                              \
    GF2N_INLINE void name(const gf2n_region_job *job) {                                            \
        const size_t step =                                                                        \
            most_sets(bytes_in_element, job->tile.rows) * (bytes_in_element) * sizeof(bytes);      \
        const size_t length = job->size & ~(step - 1);                                             \
        if (length > 0)                                                                            \
            name##_rows(job, length);                                                              \
        if (length < job->size)                                                                    \
            name##_end(job, length);                                                               \
    }

#define DEFINE_KERNEL(size)                                                                        \
    static void prepare_##size(const gf2n_field *f, void *prepared, gf2n_tile tile) {              \
        planes_prepare(f, prepared, tile, size);                                                   \
    }                                                                                              \
    DEFINE_RUN(run_packed_##size, size)                                                            \
    static void run_##size(const gf2n_field *f GF2N_UNUSED, const gf2n_region_job *job) {          \
        if ((size) == 1 && job->tile.columns == 1 && job->add)                                     \
            add_byte_column(job);                                                                  \
        else if (ISA_COMPUTES_IN_BYTES && GF2N_UNLIKELY(job->stages != NULL))                      \
            run_packed_##size##_streamed(job);                                                     \
        else                                                                                       \
            run_packed_##size(job);                                                                \
    }

static void run_sum(const gf2n_field *f GF2N_UNUSED, const gf2n_region_job *job) {
    running_job running;
    GF2N_REQUIRE(job->tile.rows == 1 && job->tile.columns >= 1);
    start_job(&running, job, 1);
    sum_from(&running, 0, job->size);
}

static void prepare_nothing(const gf2n_field *f GF2N_UNUSED, void *prepared GF2N_UNUSED,
                            gf2n_tile tile GF2N_UNUSED) {}

/* Shuffles are no quicker than memory, and streaming gains them nothing. */
enum {
    STREAMED_ROW_BYTES = ISA_COMPUTES_IN_BYTES * GF2N_MAX_STREAMED_ROWS * GF2N_VECTOR_BYTES / 64
};

#define KERNEL(size)                                                                               \
    {                                                                                              \
        .name = "planes", .coefficient_size = sizeof(byte_map) * (size) * (size),                  \
        .most_streamed_rows = STREAMED_ROW_BYTES / (size), .prepare = prepare_##size,              \
        .run = run_##size                                                                          \
    }

DEFINE_KERNEL(1)
#if GF2N_VECTOR_BYTES > 8
DEFINE_KERNEL(2)
DEFINE_KERNEL(4)
#endif

#if ISA_STREAMS
static void finish(void) {
    finish_streaming();
}
#endif

const gf2n_plane_ops GF2N_PASTE(gf2n_, planes, _, GF2N_ISA) = {
    .needs = GF2N_ISA_NEEDS,
#if GF2N_VECTOR_BYTES > 8
    .kernels = {KERNEL(1), KERNEL(2), KERNEL(4)},
#else
    .kernels = {KERNEL(1)},
#endif
    .sum = {.name = "sum",
            .coefficient_size = 1,
            .most_streamed_rows = ISA_STREAMS,
            .prepare = prepare_nothing,
            .run = run_sum},
#if ISA_STREAMS
    .finish_streaming = finish,
#endif
};
