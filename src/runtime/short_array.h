/* Products of packed arrays, modulo an f of one or two words that is known only at run time. */
#ifndef GF2N_RUNTIME_SHORT_ARRAY_H
#define GF2N_RUNTIME_SHORT_ARRAY_H

#include "base/dead_stack.h"
#include "runtime/overreach.h"
#include "runtime/short_reduce.h"

/* r = a * b, or a * a where b is NULL. */
GF2N_INLINE void short_mul(const short_modulus *m, word *r, const word *a, const word *b) {
    const gf2n_spec layout = {.degree = is_half_word(m) ? 32 : 64 * GF2N_WORDS,
                              .words = GF2N_WORDS};
    word p[2 * GF2N_WORDS];
    if (b == NULL)
        whole_square(&layout, p, a);
    else
        whole_product(&layout, p, a, b);
    short_reduce(m, r, p);
}

typedef enum second_factor { ARRAY, SELF, ONE_ELEMENT } second_factor;

/* dst = a * b + addend, over `size` bytes. Only with ONE_ELEMENT may there be an addend. */
typedef struct product_job {
    uint8_t *dst;
    const uint8_t *a, *b, *addend; /* NULL where there is no such array */
    const uint64_t *element;
    size_t size;
} product_job;

GF2N_INLINE void multiply_blocks(size_t size, short_modulus m, short_method method,
                                 second_factor kind, product_job job) {
    const packing layout = packing_of(size);
    const size_t step = LANES * size;
    m.method = method;
    word x[GF2N_WORDS];
    word y[GF2N_WORDS];
    GF2N_UNROLLED_FOR (unsigned i = 0; i < GF2N_WORDS; i++)
        y[i] = word_from(kind == ONE_ELEMENT ? job.element[i] : 0);

    for (size_t at = 0; at < job.size; at += step) {
        overreaching_load(&layout, x, job.a + at);
        x[TOP] &= m.top_mask;
        if (kind == ARRAY) {
            overreaching_load(&layout, y, job.b + at);
            y[TOP] &= m.top_mask;
        }
        short_mul(&m, x, x, kind == SELF ? NULL : y);
        if (kind == ONE_ELEMENT && job.addend != NULL) {
            word old[GF2N_WORDS];
            overreaching_load(&layout, old, job.addend + at);
            GF2N_UNROLLED_FOR (unsigned i = 0; i < GF2N_WORDS; i++)
                x[i] ^= i == TOP ? old[i] & m.top_mask : old[i];
        }
        overreaching_store(&layout, job.dst + at, x);
    }
}

/* Reads and writes up to OVERREACH past the arrays, unless the elements are whole words. On
 * vectors each way to reduce has its own loop, as the constants of all overflow the registers. */
GF2N_INLINE void multiply_overreaching(const gf2n_field *f, second_factor kind, product_job job) {
    const short_modulus m = short_modulus_of(polynomial_basis_of(f));
    if (LANES == 1)
        multiply_blocks(f->element_size, m, m.method, kind, job);
    else if (GF2N_WORDS == 1 && m.method == WITHIN_WORD)
        multiply_blocks(f->element_size, m, WITHIN_WORD, kind, job);
    else if (m.method == DENSE)
        multiply_blocks(f->element_size, m, DENSE, kind, job);
    else
        multiply_blocks(f->element_size, m, SPARSE, kind, job);
}

typedef void overreaching_function(const gf2n_field *f, const product_job *job);

enum {
    CHUNK_BLOCKS = 1024 / (LANES * 8 * GF2N_WORDS),
    MOST_PADDING = LANES * 8 * GF2N_WORDS + OVERREACH
};

typedef uint8_t chunk_copy[CHUNK_BLOCKS * LANES * 8 * GF2N_WORDS + (MOST_PADDING + 63) / 64 * 64];

GF2N_INLINE bool overreaches(const gf2n_field *f) {
    return LANES > 1 && f->element_size < 8 * GF2N_WORDS;
}

/* A part of an input, or a copy of it if it ends too near the end of the whole. */
GF2N_INLINE const uint8_t *readable(const uint8_t *input, size_t at, size_t size, uint8_t *copy) {
    if (input == NULL || copy == NULL)
        return input != NULL ? input + at : NULL;
    memset(copy + size, 0, MOST_PADDING);
    return memcpy(copy, input + at, size);
}

/* What a product may leave on the stack, apart from those copies. */
#if defined(__clang__) && GF2N_VECTOR_BYTES == 64 /* its dot product spills far more */
enum { SHORT_PRODUCT_STACK = 256 + 32 * sizeof(word) * GF2N_WORDS };
#else
enum { SHORT_PRODUCT_STACK = GF2N_VECTOR_BYTES == 8 ? 1024 : 256 + 8 * sizeof(word) * GF2N_WORDS };
#endif

/* Keeps such a function within the arrays. Its results pass through a buffer a chunk at a time,
 * which also keeps its rubbish off the inputs of a product in place. Any other product needs that
 * only for its last few blocks. The buffer has room for a last block that is not whole. */
GF2N_INLINE void multiply_exactly(const gf2n_field *f, overreaching_function *multiply,
                                  product_job job) {
    if (!overreaches(f)) {
        REQUIRE_WHOLE_BLOCKS(job.size / f->element_size);
        multiply(f, &job);
        wipe_dead_stack(LANES > 1 ? SHORT_PRODUCT_STACK : 0);
        return;
    }
    const size_t block = LANES * f->element_size;
    product_job direct = job;
    direct.size = 0;
    if (job.size > OVERREACH + 8 * block && job.dst != job.a && job.dst != job.b &&
        job.addend == NULL) {
        direct.size = (job.size - OVERREACH) / block * block;
        multiply(f, &direct);
    }
    _Alignas(64) chunk_copy copies[3];
    /* An addition can take the place of both copies, and is as quick with no stray bits to clear.
     */
    const bool adds_apart = job.addend != NULL && f->spec->degree % 8 == 0;
    const size_t most = CHUNK_BLOCKS * block;
    for (size_t at = direct.size; at < job.size; at += most) {
        /* If GCC knows its bound, it copies by a string instruction that is slow to start. */
        const size_t size = (size_t)word_barrier(GF2N_MIN(most, job.size - at));
        const bool is_near_end = at + size + OVERREACH > job.size;
        multiply(f, &(product_job){.dst = copies[0],
                                   .a = readable(job.a, at, size, is_near_end ? copies[1] : NULL),
                                   .b = readable(job.b, at, size, is_near_end ? copies[2] : NULL),
                                   .addend = readable(adds_apart ? NULL : job.addend, at, size,
                                                      is_near_end ? copies[2] : NULL),
                                   .element = job.element,
                                   .size = size});
        if (adds_apart)
            f->vector->add(f, job.dst + at, job.addend + at, copies[0], size / f->element_size);
        else
            memcpy(job.dst + at, copies[0], size);
    }
    for (size_t i = 0; i < GF2N_COUNT(copies); i++)
        wipe(copies[i], GF2N_MIN(most, job.size - direct.size) + MOST_PADDING);
    wipe_dead_stack(SHORT_PRODUCT_STACK);
}

#endif
