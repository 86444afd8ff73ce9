/* The kernel that only adds: the XOR of any number of regions. */
#ifndef GF2N_REGION_SUM_H
#define GF2N_REGION_SUM_H

#include "region/planes.h"

enum { SUMMED_VECTORS = 4 };

GF2N_INLINE void add_sources(bytes *sums, const running_job *job, size_t at, plane_step step) {
    const uint8_t *const *source = job->sources;
    GF2N_UNROLLED_FOR (size_t v = 0; v < step.sets; v++)
        sums[v] = (bytes){0};
    do {
        GF2N_UNROLLED_FOR (size_t v = 0; v < step.sets; v++)
            sums[v] ^= load_vector(*source + (job->source_offset + at), v, step);
    } while (++source < job->sources_end);
}

/* Every load comes before any store, so the output may be a source. */
GF2N_INLINE void run_sum_step(const running_job *job, size_t at, plane_step step) {
    plane_sums sums;
    add_sources(sums[0], job, at, step);
    if (step.sets == SUMMED_VECTORS && GF2N_UNLIKELY(job->stages != NULL))
        stream_step(job, 0, at, sums[0], step_size(step));
    else
        write_sums(job->outputs, at, sums, job->add, step);
}

/* Without masks, the end goes in pieces whose sizes are constants. */
GF2N_INLINE void sum_from(const running_job *job, size_t at, size_t size) {
    plane_step step = {.size = 1, .sets = SUMMED_VECTORS, .rows = 1, .is_whole = true};
    for (; size - at >= step_size(step); at += step_size(step))
        run_sum_step(job, at, step);
    step.sets = 1;
    for (; size - at >= step_size(step); at += step_size(step))
        run_sum_step(job, at, step);
    if (at == size)
        return;
    step.is_whole = false;
    if (ISA_MASKS_BYTES) {
        step.length = size - at;
        run_sum_step(job, at, step);
        return;
    }
    GF2N_UNROLLED_FOR (size_t halvings = 1; sizeof(bytes) >> halvings > 0; halvings++) {
        step.length = sizeof(bytes) >> halvings;
        if ((size - at) & step.length) {
            run_sum_step(job, at, step);
            at += step.length;
        }
    }
}

#endif
