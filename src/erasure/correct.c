/* Finding and repairing silent damage.
 *
 * With r shards to spare, k are trusted, and a plan predicts the other r from them, a window at a
 * time. The differences are syndromes, and cost what a rebuild does. Where at most r / 2 of them
 * are not zero, they are the errors themselves. Elsewhere a trusted shard is wrong, and that
 * position is decoded alone, which is far slower. But damage comes in runs, so shards that stay
 * wrong are trusted no more. Nothing may be written unless every position can be repaired, so a
 * first pass only looks.
 *
 * Any r / 2 errors have syndromes of their own. But where there are exactly that many, r / 2 + 1
 * other errors give the same ones, and real damage often does: a zeroed shard or a torn update
 * leaves the stripe close to another codeword. Such a result is unconfirmed.
 */
#include "erasure/locator.h"
#include "erasure/plan.h"

enum {
    STRIP_SIZE = 4096,
    LEAST_STRIP_SIZE = 512,
    SCRATCH_SIZE = 1 << 20, /* strips shrink to stay near this */
    FIRST_WINDOW = 32       /* elements; it grows while the trusted shards are right */
};

typedef struct corrector {
    const gf2n_erasure *code;
    const gf2n_stripe *stripe;
    const bool *present;
    size_t spare;   /* r */
    size_t reach;   /* the most errors at one position that may be repaired */
    bool may_write; /* until some position is past that reach */
    bool *corrupt;  /* NULL in the first pass */
    size_t strip_size;

    bool *is_trusted, *is_wrong;
    uint32_t *doubted; /* the other r, in a ring */
    size_t oldest;     /* the place of the one that has been there longest */
    size_t last_wrong, repeats;
    gf2n_erasure_plan predictor;
    gf2n_locator locator; /* made when it is first needed */

    uint8_t **view; /* the window in each trusted shard, and a strip for each other */
    uint8_t *strips;
    uint32_t *differing; /* the shards that differ somewhere in the window */
    uint32_t *counts;    /* of those that differ at each of its elements */
    gf2n_pool pool, work, scratch_pool;
} corrector;

static bool take_scratch(corrector *c, gf2n_scratch *scratch, const gf2n_erasure_plan *plan,
                         size_t size) {
    gf2n_pool_rewind(&c->scratch_pool);
    scratch->size = gf2n_coder_scratch_size(&plan->rebuilder, size);
    scratch->bytes = gf2n_pool_take(&c->scratch_pool, scratch->size, 1);
    return scratch->bytes != NULL;
}

static gf2n_status plan_prediction(corrector *c) {
    return gf2n_make_plan(&c->predictor, &c->work, c->code, c->is_trusted,
                          (gf2n_wish){.marked = c->present}, c->strip_size);
}

static gf2n_status trust_the_first(corrector *c) {
    size_t seen = 0;
    for (size_t shard = 0; shard < c->code->k + c->code->m; shard++) {
        c->is_trusted[shard] = c->present[shard] && seen < c->code->k;
        c->is_wrong[shard] = false;
        if (c->present[shard] && seen++ >= c->code->k)
            c->doubted[seen - 1 - c->code->k] = (uint32_t)shard;
    }
    c->oldest = 0;
    c->last_wrong = SIZE_MAX;
    return plan_prediction(c);
}

static size_t wrong_shard(const corrector *c, size_t i) {
    return point_at(c->locator.present, c->locator.wrong[i]);
}

static void mark_the_wrong(corrector *c, bool mark) {
    for (size_t i = 0; i < c->locator.wrong_count; i++)
        c->is_wrong[wrong_shard(c, i)] = mark;
}

/* Each trusted shard that is wrong changes places with the oldest doubted one that is not. */
static gf2n_status doubt_the_wrong(corrector *c) {
    mark_the_wrong(c, true);
    for (size_t i = 0; i < c->locator.wrong_count; i++) {
        const size_t shard = wrong_shard(c, i);
        if (!c->is_trusted[shard])
            continue;
        while (c->is_wrong[c->doubted[c->oldest]])
            c->oldest = (c->oldest + 1) % c->spare;
        c->is_trusted[c->doubted[c->oldest]] = true;
        c->is_trusted[shard] = false;
        c->doubted[c->oldest] = (uint32_t)shard;
        c->oldest = (c->oldest + 1) % c->spare;
    }
    mark_the_wrong(c, false);
    return plan_prediction(c);
}

typedef struct window {
    size_t at, length;
    size_t differing_count;
} window;

/* Leaves each differing shard's differences in its strip. Returns false if there is no memory. */
static bool find_differences(corrector *c, window *w) {
    const gf2n_field *f = c->code->field;
    const gf2n_coder *predictor = &c->predictor.rebuilder;
    gf2n_scratch scratch;
    if (!take_scratch(c, &scratch, &c->predictor, w->length))
        return false;
    for (size_t i = 0; i < c->code->k; i++) {
        const size_t shard = point_at(predictor->matrix.sources, i);
        c->view[shard] = shard_in(c->stripe, shard) + w->at;
    }
    for (size_t i = 0; i < c->spare; i++)
        c->view[c->doubted[i]] = c->strips + i * c->strip_size;
    gf2n_coder_run(predictor, LISTED_STRIPE(c->view), w->length, &scratch, GF2N_SET);

    for (size_t i = 0; i < c->spare; i++) {
        const uint32_t shard = c->doubted[i];
        const uint8_t *stored = shard_in(c->stripe, shard) + w->at;
        if (memcmp(c->view[shard], stored, w->length) == 0)
            continue;
        gf2n_add(f, c->view[shard], c->view[shard], stored, w->length / f->element_size);
        c->differing[w->differing_count++] = shard;
    }
    return true;
}

/* Repairs the position that has just been located, in place of the window's differences there. */
static void repair_alone(corrector *c, const window *w, size_t at) {
    const gf2n_field *f = c->code->field;
    const size_t size = f->element_size;
    c->may_write &= c->locator.wrong_count <= c->reach;
    if (c->corrupt == NULL)
        return;
    const uint8_t *errors = gf2n_find_errors(&c->locator);
    for (size_t i = 0; i < c->locator.wrong_count; i++) {
        uint8_t *damaged = shard_in(c->stripe, wrong_shard(c, i)) + w->at + at;
        if (c->may_write)
            gf2n_add(f, damaged, damaged, errors + i * size, 1);
        c->corrupt[wrong_shard(c, i)] = true;
    }
    for (size_t i = 0; i < w->differing_count; i++)
        store_symbol(c->view[c->differing[i]] + at, size, (symbol){0, 0});
}

/* Whether the first trusted shard that is wrong has been the same four times over. */
static bool starts_a_run(corrector *c) {
    const size_t before = c->last_wrong;
    for (size_t i = c->locator.wrong_count; i-- > 0;)
        if (c->is_trusted[wrong_shard(c, i)])
            c->last_wrong = wrong_shard(c, i);
    c->repeats = c->last_wrong == before ? c->repeats + 1 : 0;
    return c->repeats >= 3;
}

/* A repair with no new plan to check it needs all the syndromes. They take r * r products. */
static bool is_cheaper_alone(const corrector *c) {
    const uint64_t k = c->code->k;
    const uint64_t r = c->spare;
    const uint64_t planning = c->predictor.rebuilder.wide != NULL ? 256 * (k + r) : k * r;
    return r * r <= 4 * planning;
}

/* Sets how many of the window's first bytes need no other plan. If that is not all, the locator
 * has the wrong shards of the next position. It must be sure of them if that is the first. */
static gf2n_status explain(corrector *c, const window *w, bool must_be_sure, size_t *explained) {
    *explained = w->length;
    if (w->differing_count <= c->reach)
        return GF2N_OK;
    const size_t size = c->code->field->element_size;
    const size_t count = w->length / size;
    memset(c->counts, 0, count * sizeof *c->counts);
    for (size_t i = 0; i < w->differing_count; i++) {
        const uint8_t *differences = c->view[c->differing[i]];
        for (size_t e = 0; e < count; e++)
            c->counts[e] += (uint32_t)symbol_is_nonzero(differences + e * size, size);
    }

    const bool may_go_alone = is_cheaper_alone(c);
    for (size_t e = 0; e < count; e++) {
        if (c->counts[e] <= c->spare / 2) {
            c->may_write &= c->counts[e] <= c->reach;
            continue;
        }
        if (c->locator.field == NULL &&
            !gf2n_locator_init(&c->locator, &c->pool, c->code, c->present))
            return GF2N_ERR_MEMORY;
        if (!gf2n_locate(&c->locator,
                         (gf2n_differences){c->differing, w->differing_count, c->view, e * size},
                         may_go_alone || (must_be_sure && e == 0)))
            return c->locator.ring.work.has_failed ? GF2N_ERR_MEMORY : GF2N_ERR_CORRUPT;
        if (!may_go_alone || starts_a_run(c)) {
            *explained = e * size;
            break;
        }
        repair_alone(c, w, e * size);
    }
    return GF2N_OK;
}

/* Marks the shards that are wrong in so many bytes, and takes their errors out if it may. */
static void repair(const corrector *c, const window *w, size_t length) {
    static const uint8_t zeros[STRIP_SIZE];
    const gf2n_field *f = c->code->field;
    for (size_t i = 0; i < w->differing_count; i++) {
        const size_t shard = c->differing[i];
        uint8_t *damaged = shard_in(c->stripe, shard) + w->at;
        if (memcmp(c->view[shard], zeros, length) == 0)
            continue;
        if (c->may_write)
            gf2n_add(f, damaged, damaged, c->view[shard], length / f->element_size);
        c->corrupt[shard] = true;
    }
}

/* Goes over [*begin, *end), and narrows that to the windows with any damage. A second pass over
 * those makes the same plans and windows as the first did, and so needs no more memory. */
static gf2n_status make_pass(corrector *c, size_t size, size_t *begin, size_t *end) {
    const size_t stop = *end;
    size_t most = c->strip_size;
    size_t tries = 0; /* the plans that were made for this position */
    gf2n_status status = trust_the_first(c);
    size_t at = *begin;
    *begin = size;
    *end = 0;
    while (status == GF2N_OK && at < stop) {
        window w = {.at = at, .length = GF2N_MIN(most, size - at)};
        if (!find_differences(c, &w))
            return GF2N_ERR_MEMORY;
        if (w.differing_count > 0) {
            *begin = GF2N_MIN(*begin, at);
            *end = GF2N_MAX(*end, at + w.length);
        }
        size_t explained = 0;
        status = explain(c, &w, tries > 0, &explained);
        if (status != GF2N_OK)
            return status;
        if (c->corrupt != NULL)
            repair(c, &w, explained);
        at += explained;
        if (explained == w.length) {
            tries = 0;
            most = GF2N_MIN(8 * most, c->strip_size);
            continue;
        }
        tries = explained > 0 ? 1 : tries + 1;
        most = GF2N_MIN(FIRST_WINDOW * c->code->field->element_size, c->strip_size);
        /* A third plan for one position means that the caller is changing the shards. */
        status = tries <= 2 ? doubt_the_wrong(c) : GF2N_ERR_CORRUPT;
    }
    return status;
}

static bool open_corrector(corrector *c, size_t size) {
    const size_t unit = c->code->field->element_size;
    const size_t total = c->code->k + c->code->m;
    const size_t most = GF2N_MAX(GF2N_MIN(SCRATCH_SIZE / c->spare, STRIP_SIZE), LEAST_STRIP_SIZE);
    c->strip_size = GF2N_MIN(most / (32 * unit) * (32 * unit), size);
    c->is_trusted = gf2n_pool_take(&c->pool, 2 * total, sizeof(bool));
    c->doubted = gf2n_pool_take(&c->pool, 2 * c->spare + c->strip_size / unit, sizeof(uint32_t));
    c->view = gf2n_pool_take(&c->pool, total, sizeof *c->view);
    c->strips = gf2n_pool_take(&c->pool, c->spare, c->strip_size);
    if (c->pool.has_failed)
        return false;
    c->is_wrong = c->is_trusted + total;
    c->differing = c->doubted + c->spare;
    c->counts = c->differing + c->spare;
    return true;
}

/* Writes only if every position leaves so many of the spare shards unused, to confirm it. */
static gf2n_status mend(corrector *c, const gf2n_erasure_plan *rebuilding, bool corrupt[],
                        size_t size, size_t confirming) {
    const size_t total = c->code->k + c->code->m;
    const size_t present_count = count_present(c->code, c->present);
    if (present_count < c->code->k)
        return GF2N_ERR_TOO_FEW;
    c->spare = present_count - c->code->k;
    c->may_write = c->spare >= confirming;

    size_t begin = 0;
    size_t end = c->spare > 0 ? size : 0;
    gf2n_scratch scratch;
    gf2n_status status = take_scratch(c, &scratch, rebuilding, size) ? GF2N_OK : GF2N_ERR_MEMORY;
    if (status == GF2N_OK && begin < end) {
        c->reach = (c->spare - confirming) / 2;
        status = open_corrector(c, size) ? make_pass(c, size, &begin, &end) : GF2N_ERR_MEMORY;
    }
    if (status != GF2N_OK)
        return status;

    /* Nothing allocates from here on. */
    c->corrupt = memset(corrupt, 0, total * sizeof *corrupt);
    if (begin < end && (status = make_pass(c, size, &begin, &end)) != GF2N_OK)
        return status;
    if (!c->may_write)
        return GF2N_ERR_UNCONFIRMED;
    take_scratch(c, &scratch, rebuilding, size);
    return gf2n_coder_run(&rebuilding->rebuilder, c->stripe, size, &scratch, GF2N_SET);
}

static gf2n_status correct(const gf2n_erasure *code, const gf2n_stripe *stripe,
                           const bool present[], bool corrupt[], size_t size, size_t confirming) {
    if (code == NULL || corrupt == NULL)
        return GF2N_ERR_ARGUMENT;
    if (!code->can_correct)
        return GF2N_ERR_UNSUPPORTED;
    gf2n_erasure_plan rebuilding = {0};
    corrector c = {.code = code, .stripe = stripe, .present = present};
    gf2n_status status = gf2n_plan_rebuild(&rebuilding, code, stripe, present, size);
    if (status == GF2N_OK)
        status = mend(&c, &rebuilding, corrupt, size, confirming);
    gf2n_pool *const pools[] = {&rebuilding.pool, &c.predictor.pool, &c.pool, &c.work,
                                &c.scratch_pool};
    for (size_t i = 0; i < GF2N_COUNT(pools); i++)
        gf2n_pool_release(pools[i]);
    close_ring(&c.locator.ring);
    return status;
}

gf2n_status gf2n_erasure_correct(const gf2n_erasure *code, uint8_t *const shards[],
                                 const bool present[], bool corrupt[], size_t size) {
    return correct(code, LISTED_STRIPE(shards), present, corrupt, size, 1);
}

gf2n_status gf2n_erasure_correct_unconfirmed(const gf2n_erasure *code, uint8_t *const shards[],
                                             const bool present[], bool corrupt[], size_t size) {
    return correct(code, LISTED_STRIPE(shards), present, corrupt, size, 0);
}

gf2n_status gf2n_erasure_correct_strided(const gf2n_erasure *code, uint8_t *shards, size_t stride,
                                         const bool present[], bool corrupt[], size_t size) {
    const gf2n_regions all = strided_shards(code, shards, stride, size);
    return correct(code, STRIPE_OF(all, all, 0), present, corrupt, size, 1);
}

gf2n_status gf2n_erasure_correct_unconfirmed_strided(const gf2n_erasure *code, uint8_t *shards,
                                                     size_t stride, const bool present[],
                                                     bool corrupt[], size_t size) {
    const gf2n_regions all = strided_shards(code, shards, stride, size);
    return correct(code, STRIPE_OF(all, all, 0), present, corrupt, size, 0);
}
