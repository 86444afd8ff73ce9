/* How a kernel streams its outputs.
 *
 * Streaming stores take only whole, aligned lines, while each output has an alignment of its own.
 * So a step leaves its results in a stage, and the next step loads whole lines from there. Loaded
 * any sooner, a line would wait for the two stores that it straddles.
 */
#ifndef GF2N_REGION_STAGE_H
#define GF2N_REGION_STAGE_H

#include "region/kernel.h"

#if ISA_STREAMS && !defined(GF2N_SCALAR)

#include "isa/byte_lanes.h"

/* A plain memcpy may go in shorter pieces, which a load of a whole vector must then wait for. */
GF2N_INLINE void copy_vectors(uint8_t *dst, const uint8_t *source, size_t size) {
    GF2N_UNROLLED_FOR (size_t i = 0; i < size; i += sizeof(bytes))
        bytes_store(dst + i, bytes_load(source + i));
}

/* Streams all whole lines of an output that end before `at`, and stages the step from there. */
GF2N_INLINE void stream_step(const running_job *job, size_t row, size_t at, const void *step,
                             size_t size) {
    GF2N_REQUIRE(size % GF2N_LINE_SIZE == 0 && GF2N_LONGEST_STEP % size == 0);
    uint8_t *end = job->stages[row].latest + sizeof job->stages[row].latest;
    uint8_t *output = job->outputs[row] + at;
    const size_t behind = size + (uintptr_t)output % GF2N_LINE_SIZE;
    GF2N_UNROLLED_FOR (size_t i = 0; i < size; i += sizeof(bytes))
        bytes_stream(output - behind + i, bytes_load(end - behind + i));
    copy_vectors(end - size - GF2N_LINE_SIZE, end - GF2N_LINE_SIZE, GF2N_LINE_SIZE);
    copy_vectors(end - size, step, size);
}

#else
#define stream_step(job, row, at, step, size) ((void)(job), (void)(at), (void)(step))
#endif

#endif
