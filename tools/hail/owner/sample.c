#include "owner/sample.h"

#include "system/message.h"

enum { MAX_ATTEMPTS = 4096 };

typedef struct response {
    task task;
    uint8_t block[MAX_BLOCK_SIZE];
} response;

typedef struct sampling {
    roster *roster;
    response *responses; /* one for each share */
    uint8_t pads[MAX_COLUMNS][MAX_BLOCK_SIZE];
    uint8_t received[MAX_COLUMNS * MAX_BLOCK_SIZE];
    uint8_t solved[MAX_COLUMNS * MAX_BLOCK_SIZE];
} sampling;

/* Leaves the responses without their pads. */
static void collect_responses(sampling *s, const challenge *c) {
    const roster *r = s->roster;
    for (size_t i = 0; i < r->share_count; i++)
        task_submit(&s->responses[i].task, (task){.provider = r->shares[i].provider,
                                                  .operation = OP_AUDIT,
                                                  .column = r->shares[i].label,
                                                  .bytes = s->responses[i].block,
                                                  .challenge = c});
    for (unsigned j = 0; j < r->record.shape.columns; j++)
        challenge_pads(c, r->codec, j, s->pads[j]);
    for (size_t i = 0; i < r->share_count; i++) {
        response *answer = &s->responses[i];
        task_await(&answer->task);
        gf2n_add(gf2n_field_get(64), answer->block, answer->block, s->pads[r->shares[i].column],
                 c->block_size / SYMBOL_SIZE);
    }
}

static bool decode_choice(sampling *s, const choice *chosen) {
    const roster *r = s->roster;
    const size_t size = r->record.shape.block_size;
    column_set present = 0;
    for (unsigned j = 0; j < r->record.shape.columns; j++) {
        const response *answer = chosen->of[j] ? &s->responses[chosen->of[j] - r->shares] : NULL;
        if (answer != NULL && answer->task.succeeded) {
            memcpy(s->received + j * size, answer->block, size);
            present |= only_column(j);
        }
    }
    return dispersal_decode(&r->codec->dispersal, present, s->received, s->solved) != 0;
}

static bool decode_any_choice(sampling *s) {
    choice chosen = {0};
    for (unsigned attempt = 0;
         attempt < MAX_ATTEMPTS && roster_choose(s->roster, &(choice){0}, attempt, &chosen);
         attempt++)
        if (decode_choice(s, &chosen))
            return true;
    return false;
}

static void judge_responses(const sampling *s) {
    roster *r = s->roster;
    const size_t size = r->record.shape.block_size;
    for (size_t i = 0; i < r->share_count; i++) {
        share *judged = &r->shares[i];
        judged->verified = s->responses[i].task.succeeded;
        judged->agrees = judged->verified && blocks_equal(s->responses[i].block,
                                                          s->solved + judged->column * size, size);
        judged->damaged |= judged->verified && !judged->agrees;
    }
}

bool challenge_shares(roster *r, const challenge *c) {
    sampling *s = allocate(sizeof *s);
    s->roster = r;
    s->responses = allocate(r->share_count * sizeof *s->responses);
    progress_begin("Sampling", r->share_count * challenge_count(c) * c->block_size);
    collect_responses(s, c);
    progress_end();
    const bool decoded = decode_any_choice(s);
    if (decoded)
        judge_responses(s);
    wipe_and_free(s->responses, r->share_count * sizeof *s->responses);
    wipe_and_free(s, sizeof *s);
    return decoded;
}

bool sample_shares(roster *r, size_t samples) {
    const challenge c = challenge_new(&r->record, samples);
    return challenge_shares(r, &c);
}

challenge challenge_within(const record *file, size_t samples, uint64_t max_requests) {
    challenge c = challenge_new(file, samples);
    if (max_requests != 0)
        challenge_limit(&c, max_requests - REQUESTS_BEFORE_SAMPLES);
    return c;
}

static bool has_rival_claims(const roster *r) {
    column_set claimed = 0;
    for (const share *s = r->shares; s < r->shares + r->share_count; s++) {
        if (has_column(claimed, s->column))
            return true;
        claimed |= only_column(s->column);
    }
    return false;
}

void rank_rival_claims(roster *r) {
    if (!has_rival_claims(r) || !sample_shares(r, DEFAULT_SAMPLES))
        return;
    for (size_t i = 0, front = 0; i < r->share_count; i++) {
        r->shares[i].verified = false; /* that is for the scan to say */
        const share moved = r->shares[i];
        if (!moved.agrees)
            continue;
        memmove(&r->shares[front + 1], &r->shares[front], (i - front) * sizeof moved);
        r->shares[front++] = moved;
    }
}
