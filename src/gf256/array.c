/* Element-wise arithmetic in every field of degree 8, and products below it, on one instruction
 * set. */
#include "gf256/array.h"

#include "base/once.h"
#include "cpu/cpu.h"
#include "gf256/ops.h"

/* Each modulus has its constants worked out on first use. An irreducible polynomial has a constant
 * term and an odd number of terms, so its bits 2 to 7 tell it from the others. */
static struct cache_entry {
    gf2n_once once;
    byte_constants constants;
} cache[64];

/* A thread that finds another at this work does it too, in its own `spare`, and so never waits. */
static GF2N_COLD const byte_constants *prepare(struct cache_entry *entry, unsigned modulus,
                                               byte_constants *spare) {
    byte_constants_prepare(spare, modulus);
    if (once_begin(&entry->once)) {
        entry->constants = *spare;
        once_finish(&entry->once);
    }
    return spare;
}

GF2N_INLINE const byte_constants *constants_of(unsigned modulus, byte_constants *spare) {
    struct cache_entry *entry = &cache[modulus / 4 % GF2N_COUNT(cache)];
    return once_is_done(&entry->once) ? &entry->constants : prepare(entry, modulus, spare);
}

GF2N_INLINE byte_field field_of(unsigned modulus) {
    byte_constants spare;
    return constants_of(modulus, &spare)->field;
}

GF2N_INLINE bool is_subbyte(const gf2n_field *f) {
    return GF2N_VECTOR_BYTES > 8 && f->spec->degree < 8;
}

GF2N_INLINE byte_job subbyte_job(const gf2n_field *f) {
    return (byte_job){
        .function = SUBBYTE_PRODUCT, .degree = f->spec->degree, .modulus = byte_modulus(f)};
}

static void op_mul(const gf2n_field *f, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                   size_t count) {
    if (is_subbyte(f)) {
        byte_array(subbyte_job(f), dst, a, b, count);
        return;
    }
    const byte_field field = field_of(byte_modulus(f));
    byte_array((byte_job){.function = PRODUCT, .field = &field}, dst, a, b, count);
}

static uint8_t op_dot(const gf2n_field *f, const uint8_t *a, const uint8_t *b, size_t count) {
    if (is_subbyte(f))
        return byte_array_sum(subbyte_job(f), a, b, count);
    const byte_field field = field_of(byte_modulus(f));
    return byte_array_sum((byte_job){.function = PRODUCT, .field = &field}, a, b, count);
}

GF2N_INLINE void scale(byte_job job, const gf2n_field *f, uint8_t *dst, uint8_t c, const uint8_t *a,
                       size_t count, bool add) {
    job.scales = true;
    job.factor = c;
    job.degree = f->spec->degree;
    if (!add) {
        byte_array(job, dst, a, a, count);
        return;
    }
    job.adds = true;
    byte_array(job, dst, dst, a, count);
}

/* A map is quicker to apply than a product, but making it takes as long as several of those. GFNI
 * speeds up both the making and a product of whole bytes, but not a smaller field's. */
static void op_scale(const gf2n_field *f, uint8_t *dst, uint8_t c, const uint8_t *a, size_t count,
                     bool add) {
    const unsigned degree = f->spec->degree;
    const unsigned product_cost =
        is_subbyte(f) ? (ISA_COMPUTES_IN_BYTES ? degree + 3 : 2) * degree : 8;
    if ((uint64_t)count * product_cost > (GF2N_VECTOR_BYTES > 8 ? 64 : 8) * sizeof(bytes)) {
        const byte_map map = byte_map_from(scaling_columns_of(degree, byte_modulus(f), c));
        scale((byte_job){.function = IMAGE, .map = &map}, f, dst, c, a, count, add);
    } else if (is_subbyte(f)) {
        scale(subbyte_job(f), f, dst, c, a, count, add);
    } else {
        const byte_field field = field_of(byte_modulus(f));
        scale((byte_job){.function = PRODUCT, .field = &field}, f, dst, c, a, count, add);
    }
}

static void op_sqr(unsigned modulus, uint8_t *dst, const uint8_t *a, size_t count) {
    byte_constants spare;
    const byte_map map = constants_of(modulus, &spare)->square;
    byte_array((byte_job){.function = IMAGE, .map = &map}, dst, a, a, count);
}

static void op_sqrt(unsigned modulus, uint8_t *dst, const uint8_t *a, size_t count) {
    byte_constants spare;
    const byte_map map = constants_of(modulus, &spare)->square_root;
    byte_array((byte_job){.function = IMAGE, .map = &map}, dst, a, a, count);
}

static unsigned op_divide(unsigned modulus, uint8_t *dst, const uint8_t *a, const uint8_t *b,
                          size_t count) {
    const byte_field field = field_of(modulus);
    return a != NULL
               ? byte_array((byte_job){.function = QUOTIENT, .field = &field}, dst, a, b, count)
               : byte_array((byte_job){.function = INVERSE, .field = &field}, dst, b, b, count);
}

const gf2n_byte_ops GF2N_PASTE(gf2n_, byte_ops, _, GF2N_ISA) = {
    .name = GF2N_ISA_NAME,
    .needs = GF2N_ISA_NEEDS,
    .stack = ISA_COMPUTES_IN_BYTES                                ? 512
             : GF2N_VECTOR_BYTES == 16 || GF2N_VECTOR_BYTES == 32 ? 1152
                                                                  : 1536,
    .mul = op_mul,
    .dot = op_dot,
    .scale = op_scale,
    .takes_smaller_degrees = GF2N_VECTOR_BYTES > 8,
    .sqr = op_sqr,
    .sqrt = op_sqrt,
    .divide = op_divide,
};
