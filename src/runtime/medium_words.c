/* Any modulus of degree 129 to 576, on one instruction set that has a multiplier. */
#define GF2N_WORDS 9

#include "cpu/cpu.h"
#include "runtime/by_element.h"
#include "runtime/medium_width.h"

_Static_assert(GF2N_WORDS == MOST_MEDIUM_WORDS, "blocks must hold the widest element");

#define FOR_EACH_BLOCK(at, f, count)                                                               \
    for (size_t at = (REQUIRE_WHOLE_BLOCKS(count), 0); (at) < (count) * (f)->element_size;         \
         (at) += LANES * (f)->element_size)

GF2N_INLINE void load(const gf2n_field *f, word *r, const uint8_t *p) {
    steps_of(f)->load(f->spec->degree, r, p);
}

GF2N_INLINE void store(const gf2n_field *f, uint8_t *p, const word *a, bool add) {
    steps_of(f)->store(f->spec->degree, p, a, add);
}

/* a = a * b, or a * a where b is NULL. */
GF2N_INLINE void multiply(const gf2n_field *f, word *a, const word *b) {
    const width_steps *steps = steps_of(f);
    medium_product p;
    if (b == NULL)
        steps->square(p, a);
    else
        steps->multiply(p, a, b);
    steps->reduce(polynomial_basis_of(f), a, p);
}

/* NOLINTBEGIN(clang-analyzer-core.*): the analyzer loses track of the count of words */
static void from_words(const gf2n_field *f, word *r, const uint64_t *a) {
    for (unsigned i = 0; i < f->spec->words; i++)
        r[i] = word_from(a[i]);
}

/* The sum of the lanes. */
static void to_words(const gf2n_field *f, uint64_t *r, const word *a) {
    for (unsigned i = 0; i < f->spec->words; i++) {
        r[i] = 0;
        GF2N_UNROLLED_FOR (unsigned lane = 0; lane < LANES; lane++)
            r[i] ^= word_lane(a[i], lane);
    }
}

GF2N_INLINE void add_to(word *sum, const word *a, unsigned words) {
    for (unsigned i = 0; i < words; i++)
        sum[i] ^= a[i];
}
/* NOLINTEND(clang-analyzer-core.*) */

static void broadcast(const gf2n_field *f, word *r, const uint8_t *packed) {
    uint64_t words[GF2N_WORDS];
    unpack_element(f->spec, words, packed);
    from_words(f, r, words);
}

static void op_mul(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                   size_t count) {
    FOR_EACH_BLOCK (at, f, count) {
        medium_block x;
        medium_block y;
        load(f, x, a + at);
        load(f, y, b + at);
        multiply(f, x, y);
        store(f, dst + at, x, false);
    }
}

static void op_sqr(const gf2n_field *f, uint8_t *dst, const uint8_t *a, size_t count) {
    FOR_EACH_BLOCK (at, f, count) {
        medium_block x;
        load(f, x, a + at);
        multiply(f, x, NULL);
        store(f, dst + at, x, false);
    }
}

static GF2N_NOINLINE void scale(const gf2n_field *f, uint8_t *dst, const uint8_t *c,
                                const uint8_t *a, size_t count, bool add) {
    medium_block factor;
    broadcast(f, factor, c);
    FOR_EACH_BLOCK (at, f, count) {
        medium_block x;
        load(f, x, a + at);
        multiply(f, x, factor);
        store(f, dst + at, x, add);
    }
}

static void op_scale(const gf2n_field *f, uint8_t *dst, const uint8_t *c, const uint8_t *a,
                     size_t count) {
    scale(f, dst, c, a, count, false);
}

static void op_scale_add(const gf2n_field *f, uint8_t *dst, const uint8_t *c, const uint8_t *a,
                         size_t count) {
    scale(f, dst, c, a, count, true);
}

/* Reduces once, after the last product. */
static void op_dot_add(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                       size_t count) {
    medium_block x;
    medium_block y;
    medium_product sum;
    memset(sum, 0, 2 * sizeof(word) * f->spec->words);
    FOR_EACH_BLOCK (at, f, count) {
        medium_product p;
        load(f, x, a + at);
        load(f, y, b + at);
        steps_of(f)->multiply(p, x, y);
        add_to(sum, p, 2 * f->spec->words);
    }
    steps_of(f)->reduce(polynomial_basis_of(f), x, sum);

    uint64_t total[GF2N_WORDS];
    uint64_t before[GF2N_WORDS];
    to_words(f, total, x);
    unpack_element(f->spec, before, dst);
    add_words(f, total, before);
    pack_element(f->spec, dst, total);
}

static void op_horner(const gf2n_field *f, uint8_t *dst, const uint8_t *y, const uint8_t *a,
                      size_t count) {
    medium_block factor;
    medium_block state;
    broadcast(f, factor, y);
    load(f, state, dst);
    FOR_EACH_BLOCK (at, f, count) {
        medium_block e;
        load(f, e, a + at);
        multiply(f, state, factor);
        add_to(state, e, f->spec->words);
    }
    store(f, dst, state, false);
}

#if LANES == 1

static void method_mul(const gf2n_field *f, uint64_t *r, const uint64_t *a, const uint64_t *b) {
    medium_block x;
    medium_block y;
    from_words(f, x, a);
    from_words(f, y, b);
    multiply(f, x, y);
    to_words(f, r, x);
}

static void method_square(const gf2n_field *f, uint64_t *a, unsigned times) {
    medium_block x;
    from_words(f, x, a);
    for (unsigned i = 0; i < times; i++)
        multiply(f, x, NULL);
    to_words(f, a, x);
}

static const gf2n_method method = {.mul = method_mul, .square = method_square};

#endif

/* A root goes by the handle's scalar method, which under a dense modulus is that of many_words.c.
 */
enum {
    PRODUCT_STACK = 512 + (LANES == 1 ? 20 : 28) * sizeof(medium_block),
    ROOT_STACK = LANES == 1 ? 7 << 10 : 10 << 10,
    CHAIN_STACK = LANES == 1 ? 7 << 10 : PRODUCT_STACK
};

const gf2n_ops GF2N_PASTE(gf2n_run_time_, medium, _, GF2N_ISA) = {
    .name = "run-time-" GF2N_ISA_NAME,
    .needs = GF2N_ISA_NEEDS,
    .lanes = LANES,
    .stack = {.products = PRODUCT_STACK,
              .squares = PRODUCT_STACK,
              .roots = ROOT_STACK,
              .quadratic_roots = 13 << 10,
              .chains = CHAIN_STACK},
    .add = gf2n_each_add,
    .mul = op_mul,
    .sqr = op_sqr,
    .sqrt = gf2n_each_polynomial_sqrt,
    .scale = op_scale,
    .scale_add = op_scale_add,
    .dot_add = op_dot_add,
    .horner = op_horner,
    .replace_zeros = gf2n_each_replace_zeros,
    .restore_zeros = gf2n_each_restore_zeros,
#if LANES == 1
    .inv = gf2n_chain_inv,
    .method = &method,
    .quadratic_root = gf2n_chain_quadratic_root,
#endif
};
