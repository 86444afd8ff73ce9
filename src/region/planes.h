/* The fused kernel for elements of 1, 2 or 4 bytes.
 *
 * Multiplying by a constant is linear over GF(2), so each byte of the product is a sum of linear
 * maps, one from each byte of the operand. The instruction set applies such a map to a whole
 * vector of bytes in registers, with no memory indexed by data. For that the elements are split
 * into planes, each holding the same byte of all of them, and joined again before the store.
 *
 * A prepared tile is a byte_map for each column, row, product byte and operand byte, in that order.
 */
#ifndef GF2N_REGION_PLANES_H
#define GF2N_REGION_PLANES_H

#include "core/ops.h"
#include "isa/byte_map.h"
#include "region/kernel.h"

/* How many sets of planes one step works on. Small elements take two, to share each map's load. */
#define PLANE_SETS(size) ((size) == 1 ? 2 : 1)
#define PLANE_STEP(size) ((size_t)PLANE_SETS(size) * (size)*GF2N_VECTOR_BYTES)

enum { MAX_PLANES = 4 };

GF2N_INLINE void planes_prepare(const gf2n_field *f, byte_map *maps, gf2n_tile tile, size_t size) {
    const size_t bits = 8 * size;
    uint8_t basis[8 * MAX_PLANES * MAX_PLANES] = {0};
    uint8_t images[sizeof basis];
    GF2N_UNROLLED_FOR (size_t bit = 0; bit < bits; bit++)
        basis[bit * size + bit / 8] = (uint8_t)(1U << bit % 8);

    for (size_t column = 0; column < tile.columns; column++) {
        for (size_t row = 0; row < tile.rows; row++) {
            f->vector->scale(f, images, tile.first + row * tile.row_stride + column * size, basis,
                             bits);
            /* Plane after plane, each 8 bytes are then the columns of one map. */
            uint8_t planes[sizeof images];
            for (size_t bit = 0; bit < bits; bit++)
                GF2N_UNROLLED_FOR (size_t to = 0; to < size; to++)
                    planes[to * bits + bit] = images[bit * size + to];
            for (size_t i = 0; i < size * size; i++)
                *maps++ = byte_map_from(load_le(planes + 8 * i, 8));
        }
    }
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

/* Adds the image of each of the operand's planes to one plane of a sum, in every set. The compiler
 * would sooner work out every image first, and spill them, so a barrier follows each
 * three-way XOR. Clang reloads a map after a barrier, so none comes between the sets. */
GF2N_INLINE void add_images(bytes *sums, const byte_map *maps, const bytes *planes, size_t size) {
    const size_t sets = PLANE_SETS(size);
    GF2N_UNROLLED_FOR (size_t from = 0; from < size; from++) {
        GF2N_UNROLLED_FOR (size_t set = 0; set < sets; set++)
            sums[set * size] ^= byte_map_apply(&maps[from], planes[set * size + from]);
        GF2N_UNROLLED_FOR (size_t set = 0; set < sets; set++)
            if ((from + 1) * BYTE_MAP_TERMS % 2 == 0)
                GF2N_VECTOR_BARRIER(sums[set * size]);
    }
}

GF2N_INLINE void planes_rows(const gf2n_region_job *job, size_t size, size_t rows) {
    const gf2n_region_job j = *job; /* a copy, which the stores below cannot alias */
    require_valid_job(job, PLANE_STEP(size));
    const size_t vectors = PLANE_SETS(size) * size;

    for (size_t at = 0; at < j.size; at += PLANE_STEP(size)) {
        bytes sums[GF2N_TILE_MAX_ROWS][MAX_PLANES];
        GF2N_UNROLLED_FOR (size_t i = 0; i < rows * vectors; i++)
            sums[i / vectors][i % vectors] = (bytes){0};

        const byte_map *map = j.prepared;
        for (size_t column = 0; column < j.columns; column++) {
            const uint8_t *source = j.sources[column] + at;
            bytes x[MAX_PLANES];
            prefetch_ahead(source, PLANE_STEP(size));
            GF2N_UNROLLED_FOR (size_t v = 0; v < vectors; v++)
                memcpy(&x[v], source + v * sizeof(bytes), sizeof(bytes));
            split_into_planes(x, size);
            GF2N_UNROLLED_FOR (size_t i = 0; i < rows * size; i++, map += size)
                add_images(&sums[i / size][i % size], map, x, size);
        }

        GF2N_UNROLLED_FOR (size_t row = 0; row < rows; row++) {
            uint8_t *output = j.outputs[row] + at;
            prefetch_ahead(output, PLANE_STEP(size));
            join_planes(sums[row], size);
            GF2N_UNROLLED_FOR (size_t v = 0; v < vectors; v++) {
                bytes old = {0};
                if (j.add)
                    memcpy(&old, output + v * sizeof(bytes), sizeof(bytes));
                old ^= sums[row][v];
                memcpy(output + v * sizeof(bytes), &old, sizeof(bytes));
            }
        }
    }
}

#endif
