/* Which point each shard has. Data and parity each take a run of points. A shard's point is its own
 * number, except in Leopard's code, where the parity comes first. */
#ifndef GF2N_ERASURE_LAYOUT_H
#define GF2N_ERASURE_LAYOUT_H

#include "fft/points.h"
#include "fft/rows.h"

/* With no more data shards than this, or no more parity shards, coding never allocates. */
enum { GF2N_NARROW = 16 };

typedef struct gf2n_layout {
    gf2n_point_list data, parity;
    const gf2n_basis_16 *leopard; /* that code's basis, or else NULL */
} gf2n_layout;

static inline bool is_data_point(const gf2n_layout *layout, size_t point) {
    return point - layout->data.first < layout->data.count;
}

static inline size_t shard_of_point(const gf2n_layout *layout, size_t point) {
    return is_data_point(layout, point) ? point - layout->data.first
                                        : layout->data.count + point - layout->parity.first;
}

static inline bool is_narrow(const gf2n_layout *layout) {
    return GF2N_MIN(layout->data.count, layout->parity.count) <= GF2N_NARROW;
}

/* The part of a list that lies within a run. */
static inline gf2n_point_list list_within(gf2n_point_list list, gf2n_point_list run) {
    const size_t from = count_below(list, run.first);
    return part_of_list(list, from, count_below(list, run.first + run.count) - from);
}

#endif
