/* Rows of byte planes, on one instruction set. A step is one vector of each plane. Elements are
 * split into planes only on their way in, and joined on their way out. */
#include "cpu/cpu.h"
#include "fft/plane_passes.h"

GF2N_INLINE void scale_loop(const coefficient *c, uint8_t *dst, const uint8_t *a, size_t length,
                            bool add, size_t size) {
    for (size_t at = 0; at < length; at += size * sizeof(bytes)) {
        planes x;
        planes sum = {0};
        load_step(x, a + at, size);
        if (add)
            load_step(sum, dst + at, size);
        add_multiple(sum, c, x, size);
        store_step(dst + at, sum, size);
    }
}

GF2N_INLINE void pair_loop(const coefficient *w, uint8_t *runs, size_t length, bool is_zero,
                           bool is_inverse, size_t size) {
    for (uint8_t *p = runs; p < runs + length; p += size * sizeof(bytes)) {
        planes low;
        planes high;
        load_step(low, p, size);
        load_step(high, p + length, size);
        butterfly(low, high, w, is_zero, is_inverse, size);
        store_step(p, low, size);
        store_step(p + length, high, size);
    }
}

GF2N_INLINE void quad_loop(const coefficient *w, uint8_t *runs, size_t length, bool is_first,
                           bool is_inverse, size_t size) {
    for (uint8_t *p = runs; p < runs + length; p += size * sizeof(bytes)) {
        planes x[4];
        GF2N_UNROLLED_FOR (size_t i = 0; i < 4; i++)
            load_step(x[i], p + i * length, size);
        quad_step(x, w, is_first, is_inverse, size);
        GF2N_UNROLLED_FOR (size_t i = 0; i < 4; i++)
            store_step(p + i * length, x[i], size);
    }
}

GF2N_INLINE void pair(const gf2n_rows *r, uint8_t *runs, size_t length, symbol value,
                      bool is_inverse, size_t size) {
    coefficient w;
    look_up(r, w.maps, value, size);
    if (value.first == 0)
        pair_loop(&w, runs, length, true, false, size);
    else if (is_inverse)
        pair_loop(&w, runs, length, false, true, size);
    else
        pair_loop(&w, runs, length, false, false, size);
}

GF2N_INLINE void quad(const gf2n_rows *r, uint8_t *runs, size_t length, const symbol values[3],
                      bool is_inverse, size_t size) {
    coefficient w[3];
    for (size_t i = 0; i < 3; i++)
        look_up(r, w[i].maps, values[i], size);
    const bool is_first = (values[0].first | values[1].first) == 0;
    if (is_first && is_inverse)
        quad_loop(w, runs, length, true, true, size);
    else if (is_first)
        quad_loop(w, runs, length, true, false, size);
    else if (is_inverse)
        quad_loop(w, runs, length, false, true, size);
    else
        quad_loop(w, runs, length, false, false, size);
}

GF2N_INLINE void move_step(uint8_t *dst, const uint8_t *source, bool is_load, plane_step step) {
    planes x;
    if (is_load) {
        load_planes(x, source, step);
        store_step(dst, x, step.size);
        return;
    }
    load_step(x, source, step.size);
    join_planes(x, step.size);
    GF2N_UNROLLED_FOR (size_t i = 0; i < step.size; i++)
        store_vector(dst, i, x[i], step);
}

GF2N_INLINE void move_packed(uint8_t *dst, const uint8_t *source, size_t length, bool is_load,
                             size_t size) {
    plane_step step = {.size = size, .sets = 1, .is_whole = true};
    size_t at = 0;
    for (; at + step_size(step) <= length; at += step_size(step))
        move_step(dst + at, source + at, is_load, step);
    step.is_whole = false;
    step.length = length - at;
    if (at < length)
        move_step(dst + at, source + at, is_load, step);
}

/* Leopard's regions are planes already, of another width. */
GF2N_INLINE void move_leopard(uint8_t *dst, const uint8_t *source, size_t length, bool is_load) {
    enum { HALF = GF2N_LEOPARD_BLOCK / 2, PIECE = GF2N_MIN(HALF, GF2N_VECTOR_BYTES) };
    for (size_t i = 0; i < length / 2; i += PIECE) {
        GF2N_UNROLLED_FOR (size_t plane = 0; plane < 2; plane++) {
            const size_t in_region = (i / HALF * 2 + plane) * HALF + i % HALF;
            const size_t in_row =
                (i / sizeof(bytes) * 2 + plane) * sizeof(bytes) + i % sizeof(bytes);
            memcpy(dst + (is_load ? in_row : in_region), source + (is_load ? in_region : in_row),
                   PIECE);
        }
    }
}

static void load_leopard(const gf2n_rows *r GF2N_UNUSED, uint8_t *row, const uint8_t *region,
                         size_t length) {
    const size_t in_last_step = length % (2 * sizeof(bytes));
    if (in_last_step > 0)
        memset(row + length - in_last_step, 0, 2 * sizeof(bytes));
    move_leopard(row, region, length, true);
}

static void store_leopard(const gf2n_rows *r GF2N_UNUSED, uint8_t *region, const uint8_t *row,
                          size_t length) {
    move_leopard(region, row, length, false);
}

#define DEFINE_ARITHMETIC(size)                                                                    \
    static void prepare_##size(void *prepared, const uint8_t *images) {                            \
        maps_from_images(prepared, images, size);                                                  \
    }                                                                                              \
    static void scale_##size(const gf2n_rows *r, uint8_t *dst, symbol value, const uint8_t *a,     \
                             size_t length, bool add) {                                            \
        coefficient c;                                                                             \
        look_up(r, c.maps, value, size);                                                           \
        if (add)                                                                                   \
            scale_loop(&c, dst, a, length, true, size);                                            \
        else                                                                                       \
            scale_loop(&c, dst, a, length, false, size);                                           \
    }                                                                                              \
    static void pair_##size(const gf2n_rows *r, uint8_t *runs, size_t length, symbol w,            \
                            bool is_inverse) {                                                     \
        pair(r, runs, length, w, is_inverse, size);                                                \
    }                                                                                              \
    static void quad_##size(const gf2n_rows *r, uint8_t *runs, size_t length, const symbol w[3],   \
                            bool is_inverse) {                                                     \
        quad(r, runs, length, w, is_inverse, size);                                                \
    }

#define DEFINE_MOVES(size)                                                                         \
    static void load_##size(const gf2n_rows *r GF2N_UNUSED, uint8_t *row, const uint8_t *region,   \
                            size_t length) {                                                       \
        move_packed(row, region, length, true, size);                                              \
    }                                                                                              \
    static void store_##size(const gf2n_rows *r GF2N_UNUSED, uint8_t *region, const uint8_t *row,  \
                             size_t length) {                                                      \
        move_packed(region, row, length, false, size);                                             \
    }

#define DEFINE_FUSED(size)                                                                         \
    static void enter_##size(const gf2n_rows *r, uint8_t *rows, size_t width,                      \
                             const gf2n_leaf *leaf) {                                              \
        run_leaf(r, rows, width, leaf, true, size);                                                \
    }                                                                                              \
    static void leave_##size(const gf2n_rows *r, uint8_t *rows, size_t width,                      \
                             const gf2n_leaf *leaf) {                                              \
        run_leaf(r, rows, width, leaf, false, size);                                               \
    }                                                                                              \
    static void mix_##size(const gf2n_rows *r, uint8_t *dst, gf2n_tile factors, const uint8_t *a,  \
                           size_t length, bool add) {                                              \
        mix(r, dst, factors, a, length, add, size);                                                \
    }

#define OPS(size, layout, least_step)                                                              \
    .step = GF2N_MAX((size)*GF2N_VECTOR_BYTES, least_step),                                        \
    .coefficient_size = sizeof(byte_map) * (size) * (size), .load = load_##layout,                 \
    .store = store_##layout, .scale = scale_##size, .pair = pair_##size, .quad = quad_##size,      \
    .prepare = prepare_##size
#define FUSED_OPS(size) .enter = enter_##size, .leave = leave_##size, .mix = mix_##size

DEFINE_ARITHMETIC(1)
DEFINE_MOVES(1)
DEFINE_ARITHMETIC(2)
#if GF2N_VECTOR_BYTES > 8
DEFINE_FUSED(1)
DEFINE_MOVES(2)
DEFINE_FUSED(2)
DEFINE_ARITHMETIC(4)
DEFINE_MOVES(4)
#endif

const gf2n_plane_rows GF2N_PASTE(gf2n_, plane_rows, _, GF2N_ISA) = {
    .needs = GF2N_ISA_NEEDS,
#if GF2N_VECTOR_BYTES > 8
    .packed = {{OPS(1, 1, 0), FUSED_OPS(1)}, {OPS(2, 2, 0), FUSED_OPS(2)}, {OPS(4, 4, 0)}},
    .leopard = {OPS(2, leopard, GF2N_LEOPARD_BLOCK), .mix = mix_2},
#else
    .packed = {{OPS(1, 1, 0)}},
    .leopard = {OPS(2, leopard, GF2N_LEOPARD_BLOCK)},
#endif
};
