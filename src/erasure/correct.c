/* Finding and repairing silent damage.
 *
 * Syndromes come from the fused kernel, a strip at a time. Decoding each damaged position on its
 * own would be a thousand times slower than that, but damage comes in runs: once one position has
 * named the suspects, small matrices give their errors along the whole run, and show where it
 * ends. Nothing may be written unless every position can be repaired, so a first pass only looks.
 *
 * With r shards to spare, any r / 2 errors have syndromes of their own. But where there are exactly
 * that many, r / 2 + 1 other errors give the same ones, and real damage often does: a zeroed shard
 * or a torn update leaves the stripe close to another codeword. Such a result is unconfirmed.
 */
#include <stdlib.h>
#include <string.h>

#include "erasure/locator.h"

enum {
    MAX_PARITY = 4096, /* the checks take (k + m) * m elements */
    STRIP_SIZE = 4096,
    SCRATCH_SIZE = 1 << 20, /* strips shrink to stay near this */
    FIRST_WINDOW = 32       /* elements; it grows while the suspects explain everything */
};

typedef struct corrector {
    gf2n_locator locator;
    gf2n_region_matrix to_syndromes;
    uint8_t *const *shards;
    bool *corrupt;  /* NULL in the first pass */
    size_t reach;   /* the most errors at one position that may be repaired */
    bool may_write; /* until some position is past that reach */
    size_t element_size, strip_size, window;
    uint8_t **strips;  /* one for each syndrome */
    uint8_t **results; /* a strip for each suspect, and then room for one position's syndromes */
    uint8_t *memory;
} corrector;

/* The first element from `at` where any of the strips is not zero; `end` if there is none. */
static size_t first_nonzero(const corrector *c, uint8_t *const *strips, size_t count, size_t at,
                            size_t end) {
    static const uint8_t zeros[STRIP_SIZE];
    for (size_t i = 0; i < count; i++) {
        if (memcmp(strips[i] + at, zeros, end - at) == 0)
            continue;
        for (end = at; strips[i][end] == 0;)
            end++;
    }
    return end - end % c->element_size;
}

static bool suspect_at(corrector *c, size_t at) {
    const size_t r = c->locator.spare;
    uint8_t *syndromes = c->results[r / 2];
    for (size_t t = 0; t < r; t++)
        memcpy(syndromes + t * c->element_size, c->strips[t] + at, c->element_size);
    c->window = FIRST_WINDOW * c->element_size;
    if (!gf2n_locator_suspect(&c->locator, syndromes, c->reach))
        return false;
    c->may_write &= c->locator.suspect_count <= c->reach;
    return true;
}

/* Applies a matrix to the syndromes from the first-th, between two offsets in their strips. */
static void apply_to_syndromes(const corrector *c, gf2n_tile matrix, size_t first, size_t at,
                               size_t end) {
    const gf2n_region_matrix on_regions = gf2n_region_matrix_of(c->locator.field, matrix);
    gf2n_region_matrix_apply(&on_regions, &(gf2n_regions){.pointers = c->results, .offset = at},
                             &(gf2n_regions){.pointers = c->strips + first, .offset = at}, end - at,
                             false);
}

/* How far from `at`, up to `end`, the suspects account for all the damage. */
static size_t explained_until(const corrector *c, size_t at, size_t end) {
    const gf2n_locator *l = &c->locator;
    const gf2n_tile recurrence = {
        .first = l->recurrence, .rows = 1, .columns = l->suspect_count + 1};
    for (size_t first = 0; first + l->suspect_count < l->spare && at < end; first++) {
        apply_to_syndromes(c, recurrence, first, at, end);
        end = first_nonzero(c, c->results, 1, at, end);
    }
    return end;
}

/* Marks the suspects that are wrong in such a run, and takes their errors out if it may. The strip
 * begins at `offset` in the shards. */
static void repair_run(const corrector *c, size_t offset, size_t at, size_t end) {
    const gf2n_locator *l = &c->locator;
    const size_t e = l->suspect_count;
    apply_to_syndromes(c, (gf2n_tile){l->to_errors, e * c->element_size, e, e}, 0, at, end);
    for (size_t i = 0; i < e; i++) {
        if (first_nonzero(c, &c->results[i], 1, at, end) == end)
            continue;
        const size_t shard = l->shards[l->suspects[i]];
        uint8_t *damaged = c->shards[shard] + offset + at;
        if (c->may_write)
            gf2n_add(l->field, damaged, damaged, c->results[i] + at, (end - at) / c->element_size);
        c->corrupt[shard] = true;
    }
}

typedef enum { CLEAN, DAMAGED, BEYOND_REPAIR } condition;

static condition repair_strip(corrector *c, size_t offset, size_t size) {
    const size_t r = c->locator.spare;
    gf2n_region_matrix_apply(&c->to_syndromes, &(gf2n_regions){.pointers = c->strips},
                             &(gf2n_regions){c->shards, c->locator.shards, offset}, size, false);
    size_t at = first_nonzero(c, c->strips, r, 0, size);
    if (at == size)
        return CLEAN;

    bool explained = c->locator.suspect_count > 0; /* the last strip's suspects get a try */
    for (; at < size; at = first_nonzero(c, c->strips, r, at, size)) {
        if (!explained && !suspect_at(c, at))
            return BEYOND_REPAIR;
        const size_t end = GF2N_MIN(at + c->window, size);
        const size_t reached = explained_until(c, at, end);
        if (c->corrupt != NULL && reached > at)
            repair_run(c, offset, at, reached);
        explained = reached == end;
        at = reached;
        c->window = GF2N_MIN(8 * c->window, c->strip_size);
    }
    return DAMAGED;
}

static gf2n_status open_corrector(corrector *c, const gf2n_erasure *code) {
    const gf2n_locator *l = &c->locator;
    const size_t size = c->element_size = code->field->element_size;
    const size_t r = l->spare;
    const size_t whole_vectors = 64 * size;
    c->strip_size =
        GF2N_MAX(GF2N_MIN(SCRATCH_SIZE / 2 / r, STRIP_SIZE) / whole_vectors, 1) * whole_vectors;
    const size_t strip_count = r + r / 2;
    c->strips = calloc(strip_count + 1, sizeof *c->strips);
    c->memory = malloc(strip_count * c->strip_size + r * size + 64);
    if (c->strips == NULL || c->memory == NULL)
        return GF2N_ERR_MEMORY;
    c->results = c->strips + r;
    for (size_t i = 0; i <= strip_count; i++)
        c->strips[i] = aligned_within(c->memory, 64) + i * c->strip_size;
    c->to_syndromes =
        gf2n_region_matrix_of(code->field, (gf2n_tile){l->checks, l->count * size, r, l->count});
    return gf2n_region_matrix_cache(&c->to_syndromes);
}

static void close_corrector(corrector *c) {
    gf2n_region_matrix_release(&c->to_syndromes);
    gf2n_locator_release(&c->locator);
    free(c->strips);
    free(c->memory);
}

/* The first pass. It narrows [*begin, *end) to the strips that the second must visit. */
static gf2n_status survey(corrector *c, size_t size, size_t *begin, size_t *end) {
    for (size_t at = 0; at < size; at += c->strip_size) {
        const size_t length = GF2N_MIN(c->strip_size, size - at);
        const condition found = repair_strip(c, at, length);
        if (found == BEYOND_REPAIR)
            return GF2N_ERR_CORRUPT;
        if (found == DAMAGED) {
            *begin = GF2N_MIN(*begin, at);
            *end = at + length;
        }
    }
    return GF2N_OK;
}

/* Writes only if every position leaves so many of the spare shards unused, to confirm it. */
static gf2n_status correct(const gf2n_erasure *code, uint8_t *const shards[], const bool present[],
                           bool corrupt[], size_t size, size_t confirming) {
    if (code == NULL || corrupt == NULL)
        return GF2N_ERR_ARGUMENT;
    if (!code->is_named || code->name == GF2N_MATRIX_ISAL_RS)
        return GF2N_ERR_UNSUPPORTED;
    if (code->m > MAX_PARITY)
        return GF2N_ERR_LIMIT;

    gf2n_erasure_plan *plan = NULL;
    corrector c = {.shards = shards};
    size_t begin = size;
    size_t end = 0;
    gf2n_status status = gf2n_plan_rebuild(&plan, code, shards, present, size);
    if (status == GF2N_OK)
        status = gf2n_locator_init(&c.locator, code, present);
    c.may_write = c.locator.spare >= confirming;
    if (status == GF2N_OK && c.locator.spare > 0) {
        c.reach = (c.locator.spare - confirming) / 2;
        status = open_corrector(&c, code);
        if (status == GF2N_OK)
            status = survey(&c, size, &begin, &end);
    }
    if (status == GF2N_OK) { /* nothing can fail from here on */
        c.corrupt = memset(corrupt, 0, (code->k + code->m) * sizeof *corrupt);
        for (size_t at = begin; at < end; at += c.strip_size)
            repair_strip(&c, at, GF2N_MIN(c.strip_size, end - at));
        status = c.may_write ? gf2n_erasure_plan_run(plan, shards, size) : GF2N_ERR_UNCONFIRMED;
    }
    close_corrector(&c);
    gf2n_erasure_plan_free(plan);
    return status;
}

gf2n_status gf2n_erasure_correct(const gf2n_erasure *code, uint8_t *const shards[],
                                 const bool present[], bool corrupt[], size_t size) {
    return correct(code, shards, present, corrupt, size, 1);
}

gf2n_status gf2n_erasure_correct_unconfirmed(const gf2n_erasure *code, uint8_t *const shards[],
                                             const bool present[], bool corrupt[], size_t size) {
    return correct(code, shards, present, corrupt, size, 0);
}
