/* The fused kernel for elements of 1, 2 or 4 bytes.
 *
 * Multiplying by a constant is linear over GF(2), so each byte of the product is a sum of linear
 * maps, one from each byte of the operand. The instruction set applies such a map to a whole
 * vector of bytes in registers, with no memory indexed by data. For that the elements are split
 * into planes, each holding the same byte of all of them, and joined again before the store.
 *
 * A prepared coefficient is a byte_map for each product byte and operand byte, in that order.
 */
#ifndef GF2N_REGION_PLANES_H
#define GF2N_REGION_PLANES_H

#include "gf256/columns.h"
#include "gf256/ops.h"
#include "isa/byte_lanes.h"
#include "region/stage.h"

enum { MAX_PLANES = 4 };

/* From the packed images of every bit of an element. */
GF2N_INLINE void maps_from_images(byte_map *maps, const uint8_t *images, size_t size) {
    const size_t bits = 8 * size;
    /* Plane after plane, each 8 bytes are then the columns of one map. */
    uint8_t planes[8 * MAX_PLANES * MAX_PLANES];
    for (size_t bit = 0; bit < bits; bit++)
        GF2N_UNROLLED_FOR (size_t to = 0; to < size; to++)
            planes[to * bits + bit] = images[bit * size + to];
    for (size_t i = 0; i < size * size; i++)
        maps[i] = byte_map_from(load_le(planes + 8 * i, 8));
}

GF2N_INLINE void prepare_coefficient(const gf2n_field *f, byte_map *maps, const uint8_t *c,
                                     const uint8_t *basis, size_t size) {
    if (size == 1) {
        *maps = byte_map_from(scaling_columns_of(8, byte_modulus(f), *c));
        return;
    }
    uint8_t images[8 * MAX_PLANES * MAX_PLANES];
    f->vector->scale(f, images, c, basis, 8 * size);
    maps_from_images(maps, images, size);
}

GF2N_INLINE void planes_prepare(const gf2n_field *f, byte_map *maps, gf2n_tile tile, size_t size) {
    uint8_t basis[8 * MAX_PLANES * MAX_PLANES] = {0};
    GF2N_UNROLLED_FOR (size_t bit = 0; bit < 8 * size; bit++)
        basis[bit * size + bit / 8] = (uint8_t)(1U << bit % 8);
    for (size_t column = 0; column < tile.columns; column++)
        for (size_t row = 0; row < tile.rows; row++, maps += size * size)
            prepare_coefficient(f, maps, tile.first + row * tile.row_stride + column * size, basis,
                                size);
}

#if GF2N_VECTOR_BYTES > 8

GF2N_INLINE void zip(bytes *pair, bytes a, bytes b, size_t piece_size) {
    pair[0] = bytes_zip_low(a, b, piece_size);
    pair[1] = bytes_zip_high(a, b, piece_size);
}

/* A perfect shuffle of the vectors' pieces rotates the bits of each piece's index by one place, so
 * log2(count) rounds bring the low bits of a position into the vector's index, or the reverse. */
GF2N_INLINE void shuffle_rounds(bytes *v, size_t count, size_t piece_size) {
    if (count == 2)
        zip(v, v[0], v[1], piece_size);
    if (count == 4) {
        bytes halfway[4];
        zip(halfway, v[0], v[2], piece_size);
        zip(halfway + 2, v[1], v[3], piece_size);
        zip(v, halfway[0], halfway[2], piece_size);
        zip(v + 2, halfway[1], halfway[3], piece_size);
    }
}

GF2N_INLINE void split_into_planes(bytes *v, size_t size) {
    static const uint8_t by_plane[2][16] = {{0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15},
                                            {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15}};
    if (size == 1)
        return;
    GF2N_UNROLLED_FOR (size_t i = 0; i < size; i++)
        v[i] = bytes_shuffle(v[i], bytes_repeat(by_plane[size / 4]));
    shuffle_rounds(v, size, 16 / size);
}

GF2N_INLINE void join_planes(bytes *v, size_t size) {
    shuffle_rounds(v, size, 1);
}

#else /* plain C has only one-byte elements, which are their own plane */
#define split_into_planes(v, size) ((void)0)
#define join_planes(v, size) ((void)0)
#endif

/* What is constant in one copy of the kernel's loop. A step takes `sets` times `size` vectors of
 * each region. If it is not whole, only the first `length` bytes of those exist. */
typedef struct plane_step {
    size_t size, sets, rows;
    size_t row_stride, column_stride;
    bool is_whole, skips_prefetch, streams;
    bool is_split; /* the regions are planes already, and stay so */
    size_t length;
} plane_step;

/* How many sets of planes a long step works on. Small elements take several, to share each map's
 * load. */
GF2N_INLINE size_t most_sets(size_t size, size_t rows) {
    if (size == 1)
        return rows == 1 && GF2N_VECTOR_BYTES < 64 ? 4 : 2;
    return size == 2 ? 2 : 1;
}

typedef bytes plane_sums[GF2N_MOST_RUNNING_ROWS][MAX_PLANES];

GF2N_INLINE size_t step_size(plane_step step) {
    return step.sets * step.size * sizeof(bytes);
}

GF2N_INLINE bytes load_vector(const uint8_t *p, size_t i, plane_step step) {
    return step.is_whole ? bytes_load(p + i * sizeof(bytes))
                         : (bytes)word_load_within(p, step.length, i);
}

GF2N_INLINE void load_planes(bytes *x, const uint8_t *source, plane_step step) {
    GF2N_UNROLLED_FOR (size_t v = 0; v < step.sets * step.size; v++)
        x[v] = load_vector(source, v, step);
    GF2N_UNROLLED_FOR (size_t set = 0; set < step.sets; set++)
        if (!step.is_split)
            split_into_planes(x + set * step.size, step.size);
}

GF2N_INLINE void store_vector(uint8_t *p, size_t i, bytes a, plane_step step) {
    if (step.is_whole)
        bytes_store(p + i * sizeof(bytes), a);
    else
        word_store_within(p, step.length, i, (word)a);
}

/* Every load comes before any store. Shards often lie a multiple of 4 KiB apart, and a load then
 * waits for an earlier store that merely looks the same. */
GF2N_INLINE void write_sums(uint8_t *const *outputs, size_t at, plane_sums sums, bool add,
                            plane_step step) {
    const size_t vectors = step.sets * step.size;
    if (GF2N_UNLIKELY(add)) {
        GF2N_UNROLLED_FOR (size_t i = 0; i < step.rows * vectors; i++)
            sums[i / vectors][i % vectors] ^=
                load_vector(outputs[i / vectors] + at, i % vectors, step);
    }
    GF2N_UNROLLED_FOR (size_t i = 0; i < step.rows * vectors; i++)
        store_vector(outputs[i / vectors] + at, i % vectors, sums[i / vectors][i % vectors], step);
}

/* Adds one map's image to a plane of the sums, in every set, after so many earlier images.
 *
 * The compiler would sooner work out every term first, and spill them, so a barrier follows each
 * three-way XOR. Clang reloads a map after a barrier, so none comes between the sets. Where 16
 * registers must hold so many sums and 4 nibbles, the map goes term by term, to take only one. */
GF2N_INLINE void add_image(bytes *sum, const byte_map *map, const bytes *x, size_t earlier,
                           plane_step step) {
    const bool by_terms = !ISA_ADDS_THREE && BYTE_MAP_TERMS == 2 && step.sets > 1 && step.rows > 2;
    const size_t passes = by_terms ? BYTE_MAP_TERMS : 1;
    GF2N_UNROLLED_FOR (size_t term = 0; term < passes; term++) {
        GF2N_UNROLLED_FOR (size_t at = 0; at < step.sets * step.size; at += step.size)
            sum[at] ^= by_terms ? byte_map_term(map, x[at], term) : byte_map_apply(map, x[at]);
        GF2N_UNROLLED_FOR (size_t at = 0; at < step.sets * step.size; at += step.size)
            if ((earlier + 1) * BYTE_MAP_TERMS % 2 == 0)
                GF2N_VECTOR_BARRIER(sum[at]);
    }
}

GF2N_INLINE void add_columns(plane_sums sums, const running_job *job, const uint8_t *c,
                             const uint8_t *const *sources, size_t at, plane_step step,
                             size_t columns) {
    const size_t size = step.size;
    bytes x[2][MAX_PLANES];
    GF2N_UNROLLED_FOR (size_t i = 0; i < columns; i++) {
        const uint8_t *source = sources[i] + (job->source_offset + at);
        if (step.is_whole && !step.skips_prefetch)
            prefetch_ahead(source, step_size(step), step.streams);
        load_planes(x[i], source, step);
    }
    GF2N_UNROLLED_FOR (size_t sum = 0; sum < step.rows * size; sum++) {
        const size_t row = sum / size;
        const size_t to = sum % size;
        GF2N_UNROLLED_FOR (size_t image = 0; image < columns * size; image++) {
            const size_t i = image / size;
            const size_t from = image % size;
            const byte_map *maps =
                (const void *)(c + i * step.column_stride + row * step.row_stride);
            add_image(&sums[row][to], &maps[to * size + from], &x[i][from], image, step);
        }
    }
}

GF2N_INLINE void run_plane_step(const running_job *job, size_t at, plane_step step) {
    const size_t vectors = step.sets * step.size;
    plane_sums sums;
    GF2N_UNROLLED_FOR (size_t i = 0; i < step.rows * vectors; i++)
        sums[i / vectors][i % vectors] = (bytes){0};

    /* Where a column gives each sum one term, two columns give a three-way XOR its two. */
    const bool in_pairs = ISA_ADDS_THREE && step.size * BYTE_MAP_TERMS == 1;
    const uint8_t *c = job->coefficients;
    const uint8_t *const *sources = job->sources;
    if (in_pairs) {
        for (; sources < job->sources_end - 1; sources += 2, c += 2 * step.column_stride)
            add_columns(sums, job, c, sources, at, step, 2);
        if (sources < job->sources_end)
            add_columns(sums, job, c, sources, at, step, 1);
    } else {
        do {
            add_columns(sums, job, c, sources, at, step, 1);
            c += step.column_stride;
        } while (++sources < job->sources_end);
    }

    GF2N_UNROLLED_FOR (size_t row = 0; row < step.rows; row++) {
        if (step.is_whole && !step.skips_prefetch && !step.streams)
            prefetch_ahead(job->outputs[row] + at, step_size(step), false);
        GF2N_UNROLLED_FOR (size_t set = 0; set < step.sets; set++)
            if (!step.is_split)
                join_planes(sums[row] + set * step.size, step.size);
        if (step.streams)
            stream_step(job, row, at, sums[row], step_size(step));
    }
    if (!step.streams)
        write_sums(job->outputs, at, sums, job->add, step);
}

/* The tile is packed, so the strides are constants, which leaves registers for the rest. */
GF2N_INLINE plane_step short_step(const gf2n_region_job *job, size_t size, size_t rows) {
    const size_t coefficient_size = size * size * sizeof(byte_map);
    require_valid_job(job, size);
    GF2N_REQUIRE(is_packed_tile(&job->tile, coefficient_size));
    return (plane_step){.size = size,
                        .sets = 1,
                        .rows = rows,
                        .row_stride = coefficient_size,
                        .column_stride = rows * coefficient_size,
                        .is_whole = true};
}

/* Takes the job's first `length` bytes, which are whole long steps. */
GF2N_INLINE void planes_rows(const gf2n_region_job *job, size_t length, size_t size, bool streams,
                             size_t rows) {
    plane_step step = short_step(job, size, rows);
    step.streams = streams;
    step.sets = most_sets(size, rows);
    GF2N_REQUIRE(length % step_size(step) == 0);
    running_job running;
    start_job(&running, job, rows);
    for (size_t at = 0; at < length; at += step_size(step))
        run_plane_step(&running, at, step);
}

/* Takes the rest. */
GF2N_INLINE void planes_end(const gf2n_region_job *job, size_t at, size_t size, size_t rows) {
    const size_t length = job->size;
    plane_step step = short_step(job, size, rows);
    step.skips_prefetch = true;
    running_job running;
    start_job(&running, job, rows);
    if (size == 1) {
        /* A vector that ends with the region is quicker than a part of one, where the outputs
         * can be written twice. */
        const bool may_overlap = !ISA_MASKS_BYTES && !job->add && job->tile.columns > 1;
        const size_t least = may_overlap && length >= sizeof(bytes) ? 1 : sizeof(bytes);
        for (; at + least <= length; at += sizeof(bytes))
            run_plane_step(&running, GF2N_MIN(at, length - sizeof(bytes)), step);
    }
    step.is_whole = false;
    for (; at < length; at += step_size(step)) {
        step.length = GF2N_MIN(length - at, step_size(step));
        run_plane_step(&running, at, step);
    }
}

GF2N_INLINE void update_rows(plane_sums sums, uint8_t *const *outputs, const byte_map *maps,
                             const uint8_t *source, size_t at, plane_step step) {
    const bytes x = load_vector(source + at, 0, step);
    GF2N_UNROLLED_FOR (size_t row = 0; row < step.rows; row++)
        sums[row][0] = byte_map_apply(&maps[row], x) ^ load_vector(outputs[row] + at, 0, step);
}

/* One column of bytes, as an update has. Its maps and pointers all stay in registers. */
GF2N_INLINE void add_byte_column_to_rows(const uint8_t *column, size_t row_stride,
                                         const uint8_t *source, uint8_t *const *regions,
                                         size_t size, size_t rows) {
    byte_map maps[GF2N_MOST_RUNNING_ROWS];
    uint8_t *outputs[GF2N_MOST_RUNNING_ROWS];
    GF2N_UNROLLED_FOR (size_t row = 0; row < rows; row++) {
        memcpy(&maps[row], column + row * row_stride, sizeof maps[row]);
        outputs[row] = regions[row];
    }
    plane_step step = {.size = 1, .sets = 1, .rows = rows, .is_whole = true};
    plane_sums sums;
    /* Without masks, the last vector overlaps the one before. So it is worked out first. */
    const bool overlaps = !ISA_MASKS_BYTES && size >= sizeof(bytes);
    plane_sums last = {0};
    if (overlaps)
        update_rows(last, outputs, maps, source, size - sizeof(bytes), step);
    size_t at = 0;
    for (; at + sizeof(bytes) + !ISA_MASKS_BYTES <= size; at += sizeof(bytes)) {
        update_rows(sums, outputs, maps, source, at, step);
        write_sums(outputs, at, sums, false, step);
    }
    if (overlaps) {
        write_sums(outputs, size - sizeof(bytes), last, false, step);
    } else if (at < size) {
        step.is_whole = false;
        step.length = size - at;
        update_rows(sums, outputs, maps, source, at, step);
        write_sums(outputs, at, sums, false, step);
    }
}

#endif
