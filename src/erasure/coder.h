/* A coder makes some shards of a stripe from others. A code's encoder is one, and so is a plan.
 *
 * It has up to two methods, which give the same bytes: the direct one applies a matrix, and the
 * wide one goes by the transform. Each call takes whichever is cheaper for its size.
 */
#ifndef GF2N_ERASURE_CODER_H
#define GF2N_ERASURE_CODER_H

#include "erasure/wide.h"
#include "region/matrix.h"

/* The most entries of a matrix that is stored, or that is applied for want of memory. */
enum { GF2N_MAX_ENTRIES = 1 << 24 };

/* It must not move once it has a method. */
typedef struct gf2n_coder {
    gf2n_layout layout;
    gf2n_cauchy matrix; /* of any other matrix, only the field and the lists */
    bool has_direct;
    gf2n_region_matrix direct;
    const gf2n_wide *wide; /* or NULL */
} gf2n_coder;

/* The entry maker whose context is a gf2n_cauchy. */
gf2n_entry_maker gf2n_cauchy_entries;

/* Gives it the direct method for its Cauchy matrix, with entries that come on demand. */
void gf2n_coder_add_direct(gf2n_coder *c);

/* Spends memory on making that quicker. Returns false if there is none. */
bool gf2n_coder_speed_up_direct(gf2n_coder *c, gf2n_pool *pool);

/* Whether the wide method is cheaper than a direct one for the coder's lists, where `is_prepared`
 * tells whether that has its tiles ready. */
bool gf2n_coder_prefers_wide(const gf2n_coder *c, const gf2n_wide *w, bool is_prepared,
                             size_t size);

/* ARGUMENT or SIZE, unless a call may go ahead. */
gf2n_status gf2n_coder_check(const gf2n_coder *c, const gf2n_stripe *stripe, size_t size);

static inline gf2n_status check_shard_size(const gf2n_coder *c, size_t size) {
    const gf2n_status status = check_region_size(c->matrix.points.field, size);
    return status == GF2N_OK && c->layout.leopard != NULL && size % GF2N_LEOPARD_BLOCK != 0
               ? GF2N_ERR_SIZE
               : status;
}

size_t gf2n_coder_scratch_size(const gf2n_coder *c, size_t size);

typedef struct gf2n_scratch {
    void *bytes;
    size_t size;
} gf2n_scratch;

/* Sets the outputs, or with GF2N_COMPARE is CORRUPT unless they are right. It takes scratch from
 * the heap if `scratch` is NULL. */
gf2n_status gf2n_coder_run(const gf2n_coder *c, const gf2n_stripe *stripe, size_t size,
                           const gf2n_scratch *scratch, gf2n_output_mode mode);

#endif
