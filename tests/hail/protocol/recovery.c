#include "protocol.h"
#include "protocol/recover.h"
#include "protocol/seal.h"
#include "protocol/trial.h"

enum { BLOCK = MIN_BLOCK_SIZE };

/* 4 + 2, with three stripes of 200 data rows. */
static stored store_usual(void) {
    return store_segment(shape_for(6, 4, BLOCK), 599 * 240 + 17);
}

static stripe stripe_of(stored *f, size_t index) {
    stripe s;
    striping_arrange(&f->codec->striping, &f->codec->keys, &f->truth.segment);
    striping_get(&f->codec->striping, index, &s);
    return s;
}

static void scramble(stored *f, column_set columns, size_t row) {
    for (unsigned j = 0; j < MAX_COLUMNS; j++)
        if (has_column(columns, j))
            random_bytes(grid_block(&f->held, j, row), BLOCK);
}

static void scramble_columns(stored *f, column_set columns) {
    for (size_t row = 0; row < f->held.segment.rows; row++)
        scramble(f, columns, row);
}

static void lose_columns(stored *f, column_set columns) {
    scramble_columns(f, columns);
    for (unsigned j = 0; j < MAX_COLUMNS; j++)
        f->held.received[j] *= !has_column(columns, j);
}

static column_set differing_columns(const stored *f) {
    column_set differing = 0;
    for (unsigned j = 0; j < f->record.shape.columns; j++)
        if (memcmp(grid_block(&f->held, j, 0), grid_block(&f->truth, j, 0),
                   f->held.received[j] * BLOCK) != 0)
            differing |= only_column(j);
    return differing;
}

typedef struct checker {
    const stored *file;
    size_t size;
} checker;

static void check_content(void *context, const uint8_t *bytes, size_t size) {
    checker *c = context;
    EXPECT(c->size + size <= c->file->record.length, "too many bytes");
    EXPECT(memcmp(bytes, c->file->content + c->size, size) == 0, "a wrong byte was released");
    c->size += size;
}

/* Whichever way it ends, no byte may be wrong and no sound column blamed. It frees the file. */
static bool recovers(stored *f) {
    const size_t size = f->record.shape.columns * f->held.column_size;
    const column_set damaged = differing_columns(f);
    grid copy = f->held;
    copy.bytes = copy_of(f->held.bytes, size);
    checker out = {f, 0};
    const bool got = recover_content(f->codec, &copy, &(sink){check_content, &out, 0});
    EXPECT(!got || out.size == f->record.length, "the content is short");

    codec_free(f->codec); /* so that it forgets which columns were good */
    f->codec = codec_new(&f->record);
    EXPECT(recover_shares(f->codec, &f->held) == got, "the content and the shares differ");
    EXPECT(!got || memcmp(f->held.bytes, f->truth.bytes, size) == 0, "the shares are wrong");
    EXPECT(((copy.damaged | f->held.damaged) & ~damaged) == 0, "a sound column was blamed");
    EXPECT(!got || (copy.damaged == damaged && f->held.damaged == damaged), "damage went unnamed");
    stored_free(f);
    return got;
}

START_TEST(the_stripes_partition_the_rows_in_a_hidden_order) {
    stored f = store_segment(shape_for(6, 4, BLOCK), 700 * 240);
    stored other = store_segment(shape_for(6, 4, BLOCK), 700 * 240);
    unsigned uses[761] = {0};
    for (size_t index = 0; index < 3; index++) {
        const stripe s = stripe_of(&f, index);
        const stripe t = stripe_of(&other, index);
        EXPECT(s.data_rows == (index < 2 ? 234 : 233) && s.rows == s.data_rows + 20, "its size");
        EXPECT(memcmp(s.row, t.row, s.data_rows * sizeof *s.row) != 0, "the key does not matter");
        for (size_t i = 0; i < s.rows; i++) {
            EXPECT((s.row[i] < 701) == (i < s.data_rows), "a row of the wrong kind");
            uses[s.row[i]]++;
        }
    }
    for (size_t row = 0; row < COUNT(uses); row++)
        EXPECT(uses[row] == 1, "row %zu is in %u stripes", row, uses[row]);
    stored_free(&f);
    stored_free(&other);
}
END_TEST

START_TEST(a_row_is_bound_to_its_file_place_and_length) {
    stored f = store_usual();
    const shape *s = &f.record.shape;
    keys *k = &f.codec->keys;
    uint8_t blocks[4 * BLOCK];
    seal_row(k, s, 7, blocks, f.content, 17);
    EXPECT(open_row(k, s, 7, NULL, blocks, 17), "the control");
    EXPECT(!open_row(k, s, 8, NULL, blocks, 17), "another place");
    EXPECT(!open_row(k, s, 7, NULL, blocks, 240), "the end was taken for a full row");
    k->id[0] ^= 1;
    EXPECT(!open_row(k, s, 7, NULL, blocks, 17), "another file");
    stored_free(&f);
}
END_TEST

START_TEST(each_stripe_can_lose_20_rows_and_no_more) {
    for (size_t lost = 20; lost <= 21; lost++) {
        stored f = store_usual();
        for (size_t index = 0; index < 3; index++) {
            const stripe s = stripe_of(&f, index);
            for (size_t i = 0; i < (index == 1 ? lost : 20); i++)
                scramble(&f, 0x3f, s.row[i * 10 + index * 5]);
        }
        EXPECT(recovers(&f) == (lost == 20), "%zu rows", lost);
    }
}
END_TEST

/* With l columns a bad data row is still an erasure, but a bad server row costs two. */
START_TEST(exactly_l_columns_with_bad_rows) {
    for (size_t server_rows = 0; server_rows < 10; server_rows += 3) {
        stored f = store_usual();
        lose_columns(&f, 0x05);
        const stripe s = stripe_of(&f, 2);
        for (size_t i = 0; i < 20 - 2 * server_rows; i++)
            scramble(&f, 0x10, s.row[i]);
        for (size_t i = 0; i < server_rows; i++)
            scramble(&f, 0x02, s.row[s.data_rows + i]);
        EXPECT(recovers(&f), "%zu server rows", server_rows);
    }
}
END_TEST

START_TEST(exactly_l_columns_with_bits_flipped_in_too_many_rows_to_erase) {
    stored f = store_usual();
    lose_columns(&f, 0x21);
    const stripe s = stripe_of(&f, 0);
    for (size_t i = 0; i < 80; i++) /* ten in each of a block's eight symbols */
        grid_block(&f.held, 1 + (unsigned)i % 4, s.row[i])[i % 8 * SYMBOL_SIZE] ^= 4;
    EXPECT(recovers(&f), "lost");
}
END_TEST

START_TEST(exactly_l_good_columns_that_change_from_row_to_row) {
    stored f = store_usual();
    for (size_t row = 0; row < f.held.segment.rows; row++)
        scramble(&f, random_columns(6, 2), row);
    EXPECT(recovers(&f), "lost");
}
END_TEST

START_TEST(eight_good_columns_among_eight_liars) {
    stored f = store_segment(shape_for(16, 8, BLOCK), 20000);
    scramble_columns(&f, 0x00ff); /* the last set to be tried */
    EXPECT(recovers(&f), "lost");
}
END_TEST

START_TEST(a_tiny_file_among_liars_with_its_only_data_row_damaged) {
    stored f = store_segment(shape_for(6, 3, BLOCK), 1);
    scramble_columns(&f, 0x13);
    grid_block(&f.held, 2, 0)[5] ^= 1;
    EXPECT(recovers(&f), "lost");
}
END_TEST

/* Even damage that the dispersal code vouches for, which takes the key, is not sent back. */
START_TEST(shares_are_regenerated_only_from_what_the_aead_accepted) {
    stored f = store_usual();
    const size_t rows[] = {599, 600}; /* the one with padding, and a server row */
    for (size_t i = 0; i < COUNT(rows); i++) {
        uint8_t blocks[6 * BLOCK];
        for (unsigned j = 0; j < 4; j++)
            memcpy(blocks + j * BLOCK, grid_block(&f.held, j, rows[i]), BLOCK);
        blocks[2 * BLOCK] ^= 1;
        codec_disperse_row(f.codec, &f.held, rows[i], blocks);
    }
    EXPECT(recover_shares(f.codec, &f.held), "lost");
    EXPECT(memcmp(f.held.bytes, f.truth.bytes, 6 * f.held.column_size) == 0, "it was sent back");
    stored_free(&f);
}
END_TEST

/* n - l columns are lost, cut short or lying. Up to six rows of the rest are bad as well. */
START_TEST(random_damage_within_the_bounds) {
    random_seed((uint64_t)_i);
    const unsigned n = 2 + (unsigned)random_below(7);
    const unsigned l = 1 + (unsigned)random_below(n - 1);
    const shape s = shape_for(n, l, BLOCK);
    stored f = store_segment(s, random_below((_i % 2 ? 10 : 600) * row_capacity(&s)));
    const column_set faulty = random_columns(n, n - l);
    scramble_columns(&f, faulty & (column_set)random_word());
    for (unsigned j = 0; j < n; j++)
        if (has_column(faulty, j) && random_below(2) == 0)
            f.held.received[j] = random_below(f.held.segment.rows);
    for (size_t i = random_below(7); i > 0; i--)
        scramble(&f, (column_set)random_below(only_column(n)), random_below(f.held.segment.rows));
    EXPECT(recovers(&f), "%u of %u was lost", l, n);
}
END_TEST

typedef struct offers {
    column_set good;
    unsigned wrong;
    bool has_good;
} offers;

static bool count_offer(void *context, column_set basis) {
    offers *o = context;
    o->has_good |= basis == o->good;
    o->wrong += basis != o->good;
    return false;
}

/* libsodium made the tag that the estimate must meet. The words are all wrong by much, in any
 * shape. */
START_TEST(a_trial_offers_the_good_basis_and_few_others) {
    random_seed((uint64_t)_i);
    const unsigned n = _i < 2 ? 16 : 3 + (unsigned)random_below(10);
    const unsigned l = _i < 2 ? 8 + 7 * (unsigned)_i : 1 + (unsigned)random_below(n - 1);
    const size_t size = _i < 2 ? MAX_BLOCK_SIZE : (size_t)MIN_BLOCK_SIZE << random_below(7);
    stored f = store_segment(shape_for(n, l, size), 33);
    offers o = {.good = _i == 0 ? 0xff00 : random_columns(n, l)};
    const column_set present = o.good | (_i < 2 ? 0xffff : (column_set)random_below(1U << n));
    uint8_t *row = buffer_before_guard(n * size);
    for (unsigned j = 0; j < n; j++) {
        memcpy(row + j * size, grid_block(&f.truth, j, 0), size);
        if (j >= l)
            codec_pad(f.codec, 0, j, row + j * size, row + j * size);
        if (!has_column(o.good, j))
            random_bytes(row + j * size, size);
    }
    EXPECT(!try_every_basis(f.codec, 0, 33, present, row, count_offer, &o), "none was taken");
    EXPECT(o.has_good, "%u of %u in blocks of %zu", l, n, size);
    EXPECT(o.wrong < (_i == 0 ? 200 : 20), "%u wrong ones were offered", o.wrong);
    stored_free(&f);
}
END_TEST

START_TEST(eight_good_columns_that_change_from_row_to_row) {
    stored f = store_segment(shape_for(16, 8, BLOCK), 12000);
    for (size_t row = 0; row < f.held.segment.rows; row++)
        scramble(&f, random_columns(16, 8), row);
    EXPECT(recovers(&f), "lost");
}
END_TEST

START_TEST(too_few_good_columns) {
    stored f = store_usual();
    (_i == 0 ? lose_columns : scramble_columns)(&f, 0x1a);
    EXPECT(!recovers(&f), "three columns cannot hold it");
}
END_TEST

void add_recovery_tests(Suite *suite) {
    TCase *tests = add_case(suite, "recovery");
    tcase_add_test(tests, the_stripes_partition_the_rows_in_a_hidden_order);
    tcase_add_test(tests, a_row_is_bound_to_its_file_place_and_length);
    tcase_add_test(tests, each_stripe_can_lose_20_rows_and_no_more);
    tcase_add_test(tests, exactly_l_columns_with_bad_rows);
    tcase_add_test(tests, exactly_l_columns_with_bits_flipped_in_too_many_rows_to_erase);
    tcase_add_test(tests, exactly_l_good_columns_that_change_from_row_to_row);
    tcase_add_test(tests, eight_good_columns_among_eight_liars);
    tcase_add_test(tests, a_tiny_file_among_liars_with_its_only_data_row_damaged);
    tcase_add_test(tests, shares_are_regenerated_only_from_what_the_aead_accepted);
    tcase_add_loop_test(tests, random_damage_within_the_bounds, 0, 100);
    tcase_add_loop_test(tests, a_trial_offers_the_good_basis_and_few_others, 0, 60);
    tcase_add_test(tests, eight_good_columns_that_change_from_row_to_row);
    tcase_add_loop_test(tests, too_few_good_columns, 0, 2);
}
