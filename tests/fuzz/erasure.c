/* A stripe with shards lost or damaged, given to gf2n_erasure_correct, to rebuild or to a plan. */
#include "fuzz.h"
#include "reference/random.h"
#include "reference/subjects.h"

enum { MAX_K = 12, MAX_M = 12, MAX_SHARDS = MAX_K + MAX_M, MAX_SYMBOL = 16, RUBBISH = 0x5C };

typedef struct stripe {
    const gf2n_field *field;
    reference ref;
    gf2n_erasure *code;
    bool is_correctable;
    size_t k, m, count, size;
    uint8_t generator[MAX_SHARDS * MAX_K * MAX_SYMBOL]; /* the identity, and then the matrix */
    uint8_t *truth[MAX_SHARDS], *received[MAX_SHARDS], *shards[MAX_SHARDS];
    bool present[MAX_SHARDS];
    size_t absent;
} stripe;

static const gf2n_field *take_field(input *in) {
    static const char *const moduli[] = {"0x11D",      "0x1100B",     "32,22,2,1,0", "64,4,3,1,0",
                                         "80,9,4,2,0", "128,7,2,1,0", "0x11B",       "0x1bc1e3b"};
    static gf2n_field *fields[2 * COUNT(moduli)];
    const size_t i = take_below(in, COUNT(fields));
    if (fields[i] == NULL)
        CHECK(gf2n_field_new_modulus(&fields[i], moduli[i / 2],
                                     i % 2 ? GF2N_BACKEND_PORTABLE : GF2N_BACKEND_AUTO) == GF2N_OK);
    return fields[i];
}

/* A caller's matrix has entries below 4 here, so that many losses defeat it. */
static bool take_code(stripe *s, input *in) {
    const size_t size = s->ref.size;
    const size_t matrix = take_below(in, MATRIX_COUNT + 1);
    uint8_t *rows = s->generator + s->k * s->k * size;
    for (size_t i = 0; i < s->k; i++)
        s->generator[(i * s->k + i) * size] = 1;
    s->is_correctable = matrix < MATRIX_COUNT && (matrix != GF2N_MATRIX_ISAL_RS || s->m <= 2);
    if (matrix == MATRIX_COUNT) {
        for (size_t i = 0; i < s->k * s->m; i++)
            rows[i * size] = (uint8_t)take_below(in, 4);
        CHECK(gf2n_erasure_new_matrix(&s->code, s->field, s->k, s->m, rows) == GF2N_OK);
        return true;
    }
    const gf2n_status status =
        gf2n_erasure_new(&s->code, s->field, s->k, s->m, (gf2n_matrix)matrix);
    if (status == GF2N_ERR_UNSUPPORTED && matrix != GF2N_MATRIX_CAUCHY)
        return false;
    CHECK(status == GF2N_OK);
    gf2n_erasure_rows(s->code, rows);
    return true;
}

static bool is_codeword_at(const stripe *s, uint8_t *const shards[], size_t at) {
    const size_t size = s->ref.size;
    uint8_t data[MAX_K * MAX_SYMBOL];
    for (size_t j = 0; j < s->k; j++)
        memcpy(data + j * size, shards[j] + at, size);
    for (size_t i = s->k; i < s->count; i++) {
        element sum;
        reference_dot(&s->ref, sum, s->generator + i * s->k * size, data, s->k);
        if (memcmp(sum, shards[i] + at, size) != 0)
            return false;
    }
    return true;
}

/* Of the generator's rows for the shards that are marked in either list. */
static size_t rank(const stripe *s, const bool *some, const bool *others) {
    const size_t size = s->ref.size;
    const size_t row_size = s->k * size;
    uint8_t pivots[MAX_K][MAX_K * MAX_SYMBOL] = {{0}}; /* by their first column that is not zero */
    size_t found = 0;
    for (size_t i = 0; i < s->count && found < s->k; i++) {
        uint8_t row[MAX_K * MAX_SYMBOL];
        memcpy(row, s->generator + i * row_size, row_size);
        for (size_t at = 0; at < row_size && (some[i] || others[i]); at += size) {
            uint8_t *pivot = pivots[at / size];
            if (is_all(0, row + at, size))
                continue;
            if (is_all(0, pivot + at, size)) {
                memcpy(pivot, row, row_size);
                found++;
                break;
            }
            element factor;
            gf2n_div(s->field, factor, row + at, pivot + at, 1);
            gf2n_scale_add(s->field, row, factor, pivot, s->k);
        }
    }
    return found;
}

static bool is_same(const stripe *s, uint8_t *const a[], uint8_t *const b[], size_t shard) {
    return memcmp(a[shard], b[shard], s->size) == 0;
}

static gf2n_status run_plan(const stripe *s, const bool *wanted, uint8_t **given) {
    gf2n_erasure_plan *plan = NULL;
    const gf2n_status status = gf2n_erasure_plan_new(&plan, s->code, s->present, wanted);
    if (status != GF2N_OK)
        return status;
    bool needed[MAX_SHARDS];
    size_t reads = 0;
    gf2n_erasure_plan_needs(plan, needed);
    for (size_t i = 0; i < s->count; i++) {
        reads += needed[i];
        CHECK(reads <= s->k && (s->present[i] || !needed[i]));
        if (s->present[i] && !needed[i])
            given[i] = NULL;
    }
    CHECK(gf2n_erasure_plan_run(plan, given, s->size) == GF2N_OK);
    gf2n_erasure_plan_free(plan);
    return status;
}

static void check_rebuilding(const stripe *s, input *in) {
    const size_t unwanted = take_below(in, 1 << MAX_SHARDS);
    bool wanted[MAX_SHARDS];
    uint8_t *given[MAX_SHARDS];
    for (size_t i = 0; i < s->count; i++) {
        wanted[i] = (unwanted >> i & 1) == 0;
        given[i] = s->present[i] || wanted[i] ? s->shards[i] : NULL;
    }
    const gf2n_status status = take_below(in, 2)
                                   ? run_plan(s, wanted, given)
                                   : gf2n_erasure_rebuild(s->code, given, s->present, s->size);
    const bool is_determined = rank(s, s->present, wanted) == rank(s, s->present, s->present);
    CHECK(status == (is_determined      ? GF2N_OK
                     : s->absent > s->m ? GF2N_ERR_TOO_FEW
                                        : GF2N_ERR_SINGULAR));
    for (size_t i = 0; i < s->count; i++)
        CHECK(is_same(s, s->shards, status == GF2N_OK && wanted[i] ? s->truth : s->received, i));
}

/* 2e + s, at the position where these shards are furthest from those received. */
static size_t parity_used(const stripe *s, uint8_t *const shards[]) {
    size_t most = s->absent;
    for (size_t at = 0; at < s->size; at += s->ref.size) {
        size_t used = s->absent;
        for (size_t i = 0; i < s->count; i++)
            if (s->present[i] && memcmp(shards[i] + at, s->received[i] + at, s->ref.size) != 0)
                used += 2;
        most = used > most ? used : most;
    }
    return most;
}

/* Where the confirming form holds back, the other must do just what that one suspected. */
static gf2n_status correct_both_ways(const stripe *s, bool *corrupt) {
    gf2n_status status = gf2n_erasure_correct(s->code, s->shards, s->present, corrupt, s->size);
    CHECK(status != GF2N_OK || parity_used(s, s->shards) < s->m);
    if (status != GF2N_ERR_UNCONFIRMED)
        return status;
    bool changed[MAX_SHARDS];
    for (size_t i = 0; i < s->count; i++)
        CHECK(is_same(s, s->shards, s->received, i));
    status = gf2n_erasure_correct_unconfirmed(s->code, s->shards, s->present, changed, s->size);
    CHECK(status == GF2N_OK && parity_used(s, s->shards) == s->m);
    CHECK(memcmp(changed, corrupt, s->count) == 0);
    return status;
}

static void check_correction(const stripe *s, input *in) {
    for (int runs = 0; runs < 64 && in->size > 0 && s->size > 0; runs++) {
        const size_t shard = take_below(in, s->count);
        const size_t start = take_below(in, s->size);
        const size_t end = start + 1 + take_below(in, s->size - start);
        const size_t error = take_below(in, 256);
        for (size_t at = start; at < end; at++)
            s->shards[shard][at] = s->received[shard][at] ^=
                (uint8_t)(error ? error : random_word());
    }
    bool *corrupt = (bool *)filled(true, s->count);
    const gf2n_status status = correct_both_ways(s, corrupt);
    const bool is_within_bound = parity_used(s, s->truth) <= s->m;
    if (status == GF2N_OK) /* two codewords cannot both lie within the bound */
        CHECK(s->absent <= s->m && gf2n_erasure_verify(s->code, s->shards, s->size) == GF2N_OK);
    else if (s->absent > s->m)
        CHECK(status == GF2N_ERR_TOO_FEW);
    else
        CHECK(status == GF2N_ERR_CORRUPT && !is_within_bound);
    for (size_t i = 0; i < s->count; i++) {
        const bool is_changed = !is_same(s, s->shards, s->received, i);
        CHECK(status == GF2N_OK ? corrupt[i] == (s->present[i] && is_changed)
                                : corrupt[i] && !is_changed);
        CHECK(status != GF2N_OK || !is_within_bound || is_same(s, s->shards, s->truth, i));
    }
    free(corrupt);
}

static void encode_and_lose(stripe *s, input *in) {
    random_seed(take_below(in, 256));
    for (size_t i = 0; i < s->count; i++) {
        s->truth[i] = filled(0, s->size);
        random_bytes(s->truth[i], s->size);
        s->present[i] = true;
    }
    CHECK(gf2n_erasure_encode(s->code, s->truth, s->size) == GF2N_OK);
    CHECK(s->size == 0 ||
          is_codeword_at(s, s->truth, random_below(s->size / s->ref.size) * s->ref.size));
    for (size_t losses = take_below(in, s->m + 2); losses > 0; losses--)
        s->present[take_below(in, s->count)] = false;
    for (size_t i = 0; i < s->count; i++) {
        s->absent += !s->present[i];
        s->received[i] = s->present[i] ? copied(s->truth[i], s->size) : filled(RUBBISH, s->size);
        s->shards[i] = copied(s->received[i], s->size);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input in = {data, size};
    stripe s = {.field = take_field(&in)};
    s.ref = reference_for(s.field);
    s.k = 1 + take_below(&in, MAX_K);
    s.m = take_below(&in, MAX_M + 1);
    s.count = s.k + s.m;
    const size_t length = take_below(&in, 256); /* the longest cross a strip of the corrector */
    s.size = (length < 250 ? length : 4096 / s.ref.size + length - 250) * s.ref.size;
    if (!take_code(&s, &in))
        return 0;
    encode_and_lose(&s, &in);
    if (s.is_correctable && take_below(&in, 4) != 0)
        check_correction(&s, &in);
    else
        check_rebuilding(&s, &in);
    for (size_t i = 0; i < s.count; i++) {
        free(s.truth[i]);
        free(s.received[i]);
        free(s.shards[i]);
    }
    gf2n_erasure_free(s.code);
    return 0;
}
