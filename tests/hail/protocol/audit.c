#include "protocol.h"
#include "protocol/challenge.h"

enum { BLOCK = MIN_BLOCK_SIZE };

typedef struct column_of {
    const grid *grid;
    unsigned column;
} column_of;

static bool block_from_grid(void *context, uint64_t row, uint8_t *block) {
    const column_of *c = context;
    memcpy(block, grid_block(c->grid, c->column, (size_t)row), BLOCK);
    return true;
}

/* The columns that pass. */
static column_set audit(stored *f, size_t samples) {
    challenge c = challenge_new(&f->record, samples);
    random_bytes(c.seed, sizeof c.seed);
    uint8_t received[MAX_COLUMNS * BLOCK];
    uint8_t solved[MAX_COLUMNS * BLOCK];
    for (unsigned j = 0; j < f->record.shape.columns; j++) {
        uint8_t pads[BLOCK];
        challenge_respond(&c, block_from_grid, &(column_of){&f->held, j}, received + j * BLOCK);
        challenge_pads(&c, f->codec, j, pads);
        for (size_t i = 0; i < BLOCK; i++)
            received[j * BLOCK + i] ^= pads[i];
    }
    return dispersal_decode(&f->codec->dispersal, columns_below(f->record.shape.columns), received,
                            solved);
}

/* Errors that are alike in two rows would cancel in a plain sum. */
START_TEST(responses_name_the_damaged_columns) {
    stored f = store_segment(shape_for(7, 4, BLOCK), 50000);
    EXPECT(audit(&f, 128) == 0x7f, "a sound column failed");
    for (size_t row = 3; row < 5; row++) {
        grid_block(&f.held, 1, row)[9] ^= 1;
        grid_block(&f.held, 6, row)[9] ^= 1;
    }
    EXPECT(audit(&f, 1000) == 0x3d, "the wrong columns were named");
    stored_free(&f);
}
END_TEST

START_TEST(damage_escapes_as_often_as_is_claimed) {
    stored f = store_segment(shape_for(3, 1, BLOCK), 919 * 48);
    EXPECT(f.held.segment.rows == 1000, "%zu rows", f.held.segment.rows);
    for (size_t row = 990; row < 1000; row++)
        grid_block(&f.held, 2, row)[0] ^= 1;
    unsigned escapes = 0;
    for (int i = 0; i < 1000; i++)
        escapes += audit(&f, 128) == 0x7;
    const double claimed = chance_to_miss(1000, 128, 10);
    EXPECT(claimed > 0.252 && claimed < 0.253, "it claims %f", claimed);
    EXPECT(escapes > 200 && escapes < 305, "%u of 1000 escaped", escapes);
    EXPECT(chance_to_miss(1000, 991, 10) == 0, "there is no room to miss");
    stored_free(&f);
}
END_TEST

typedef struct tally {
    uint64_t next_row, total;
    size_t per_segment[11];
} tally;

static bool count_row(void *context, uint64_t row, uint8_t *block) {
    tally *t = context;
    EXPECT(row >= t->next_row && row < 5150, "row %u is out of order", (unsigned)row);
    t->next_row = row + 1;
    t->per_segment[row / 510]++;
    t->total++;
    memset(block, 0, BLOCK);
    return true;
}

START_TEST(every_segment_is_sampled_in_order) {
    challenge c = {.rows = 5150, .segment_rows = 510, .block_size = BLOCK, .samples = 100};
    random_bytes(c.seed, sizeof c.seed);
    tally t = {0};
    uint8_t response[BLOCK];
    challenge_respond(&c, count_row, &t, response);
    for (size_t i = 0; i < COUNT(t.per_segment); i++)
        EXPECT(t.per_segment[i] == (i < 10 ? 100 : 50), "segment %zu", i);
    EXPECT(challenge_batches(&c) == t.total / SAMPLES_IN_BATCH, "the batches are miscounted");
}
END_TEST

void add_audit_tests(Suite *suite) {
    TCase *tests = add_case(suite, "audit");
    tcase_add_test(tests, responses_name_the_damaged_columns);
    tcase_add_test(tests, damage_escapes_as_often_as_is_claimed);
    tcase_add_test(tests, every_segment_is_sampled_in_order);
}
