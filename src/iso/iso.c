/* An isomorphism is linear over GF(2), and sends each power of one field's default root to the same
 * power of the other's. The first n powers are a basis, so elimination on those pairs yields the
 * image of each bit. */
#include <gf2n/iso.h>

#include <stdlib.h>

#include "arith/linear_table.h"
#include "iso/default_root.h"

enum { MAX_DEGREE = 1024, MAX_WORDS = MAX_DEGREE / 64 };

struct gf2n_iso {
    const gf2n_spec *spec;
    uint64_t table[]; /* as arith/linear_table.h lays it out, for a whole number of words */
};

/* Tables of bytes would take 4 MiB at the largest degree. */
GF2N_INLINE unsigned digit_bits(unsigned words) {
    return words <= 2 ? 8 : 4;
}

/* Writes the first n powers of the default root, two elements apart. */
static gf2n_status list_powers(const gf2n_field *f, uint64_t *powers) {
    uint8_t root[MAX_DEGREE / 8];
    uint8_t power[MAX_DEGREE / 8];
    const gf2n_status status = gf2n_default_root(f, root);
    if (status != GF2N_OK)
        return status;
    gf2n_one(f, power);
    for (size_t i = 0; i < f->spec->degree; i++, gf2n_mul(f, power, power, root, 1))
        unpack_element(f->spec, powers + 2 * i * f->spec->words, power);
    return GF2N_OK;
}

static void add_pair(uint64_t *sum, const uint64_t *pair, size_t length) {
    for (size_t i = 0; i < length; i++)
        sum[i] ^= pair[i];
}

/* Each pair is an element and its image, and so is a sum of pairs. Leaves bit i alone in the first
 * half of pair i. */
static void eliminate(const gf2n_spec *spec, uint64_t *pairs) {
    const size_t length = 2 * (size_t)spec->words;
    for (size_t bit = 0; bit < spec->degree; bit++) {
        const uint64_t mask = UINT64_C(1) << bit % 64;
        uint64_t *pivot = pairs + bit * length;
        for (size_t i = bit + 1; i < spec->degree && !(pivot[bit / 64] & mask); i++)
            add_pair(pivot, pairs + i * length, length);
        for (size_t i = 0; i < spec->degree; i++)
            if (i != bit && (pairs[i * length + bit / 64] & mask))
                add_pair(pairs + i * length, pivot, length);
    }
}

static gf2n_status fill_table(gf2n_iso *iso, const gf2n_field *from, const gf2n_field *to) {
    const gf2n_spec *spec = iso->spec;
    const size_t words = spec->words;
    uint64_t *pairs = calloc(2 * words * spec->degree, sizeof *pairs);
    gf2n_status status = pairs != NULL ? list_powers(from, pairs) : GF2N_ERR_MEMORY;
    if (status == GF2N_OK)
        status = list_powers(to, pairs + words);
    if (status == GF2N_OK) {
        eliminate(spec, pairs);
        for (unsigned bit = 0; bit < spec->degree; bit++)
            linear_table_enter(spec, iso->table, digit_bits(spec->words), bit,
                               pairs + (2 * bit + 1) * words);
    }
    free(pairs);
    return status;
}

gf2n_status gf2n_iso_new(gf2n_iso **out, const gf2n_field *from, const gf2n_field *to) {
    if (out == NULL)
        return GF2N_ERR_ARGUMENT;
    *out = NULL;
    if (from == NULL || to == NULL || from->spec->degree != to->spec->degree)
        return GF2N_ERR_ARGUMENT;
    if (from->spec->degree > MAX_DEGREE)
        return GF2N_ERR_LIMIT;

    const unsigned words = from->spec->words;
    const size_t table_words = LINEAR_TABLE_WORDS(64 * words, digit_bits(words));
    gf2n_iso *iso = calloc(sizeof *iso + table_words * sizeof(uint64_t), 1);
    if (iso == NULL)
        return GF2N_ERR_MEMORY;
    iso->spec = from->spec;
    const gf2n_status status = fill_table(iso, from, to);
    if (status == GF2N_OK)
        *out = iso;
    else
        free(iso);
    return status;
}

/* Where `words` is a constant, the look-ups unroll. */
GF2N_INLINE void convert(const gf2n_iso *iso, unsigned words, uint8_t *dst, const uint8_t *src,
                         size_t count) {
    const gf2n_spec packed = {.degree = iso->spec->degree, .words = words};
    const gf2n_spec padded = {.degree = 64 * words, .words = words};
    const size_t size = element_size(&packed);
    for (size_t at = 0; at < count * size; at += size) {
        uint64_t x[MAX_WORDS];
        uint64_t image[MAX_WORDS];
        unpack_element(&packed, x, src + at);
        linear_table_apply(&padded, image, iso->table, digit_bits(words), x);
        pack_element(&packed, dst + at, image);
    }
}

void gf2n_iso_apply(const gf2n_iso *iso, void *dst, const void *src, size_t count) {
    if (iso->spec->words == 1)
        convert(iso, 1, dst, src, count);
    else if (iso->spec->words == 2)
        convert(iso, 2, dst, src, count);
    else
        convert(iso, iso->spec->words, dst, src, count);
}

void gf2n_iso_free(gf2n_iso *iso) {
    free(iso);
}
