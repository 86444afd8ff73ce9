#include "protocol.h"

enum { BLOCK = MIN_BLOCK_SIZE };

/* A code, one of its rows, and a copy to damage. */
typedef struct trial {
    dispersal code;
    column_set all;
    gf2n64_t points[MAX_COLUMNS];
    uint8_t truth[MAX_COLUMNS * BLOCK], received[MAX_COLUMNS * BLOCK], solved[MAX_COLUMNS * BLOCK];
} trial;

static void draw_row(trial *t) {
    random_bytes(t->truth, sizeof t->truth);
    dispersal_encode(&t->code, t->truth);
    memcpy(t->received, t->truth, sizeof t->truth);
}

/* It draws the points that are still zero. */
static void open_trial(trial *t, unsigned n, unsigned l) {
    for (size_t j = 0; j < MAX_COLUMNS; j++)
        t->points[j] = t->points[j] != 0 ? t->points[j] : random_word();
    const shape s = shape_for(n, l, BLOCK);
    dispersal_open(&t->code, &s, t->points);
    t->all = columns_below(n);
    draw_row(t);
}

static void apply_mask(trial *t, column_set liars, size_t offset) {
    for (unsigned j = 0; j < MAX_COLUMNS; j++)
        t->received[j * BLOCK + offset] ^= has_column(liars, j);
}

static column_set decode(trial *t, column_set present) {
    const column_set agreeing = dispersal_decode(&t->code, present, t->received, t->solved);
    EXPECT(agreeing == 0 || memcmp(t->solved, t->truth, t->code.shape.columns * BLOCK) == 0,
           "a wrong row was accepted");
    return agreeing;
}

START_TEST(parity_is_the_polynomial_from_the_first_power) {
    trial t = {0};
    open_trial(&t, 8, 5);
    reference ref;
    reference_open(&ref, "x^64+x^4+x^3+x+1");
    for (size_t j = 5; j < 8; j++) {
        element point;
        element sum = {0};
        reference_from_integer(&ref, point, t.points[j - 5]);
        for (size_t i = 5; i-- > 0;) {
            reference_add(&ref, sum, sum, t.truth + i * BLOCK + SYMBOL_SIZE);
            reference_mul(&ref, sum, sum, point);
        }
        EXPECT(memcmp(sum, t.truth + j * BLOCK + SYMBOL_SIZE, SYMBOL_SIZE) == 0, "column %zu", j);
    }
    dispersal_close(&t.code);
}
END_TEST

START_TEST(one_change_to_a_data_and_a_parity_column_is_caught) {
    trial t = {0};
    open_trial(&t, 5, 4);
    for (unsigned data = 0; data < 4; data++) {
        draw_row(&t);
        EXPECT(decode(&t, t.all) == t.all, "the control");
        apply_mask(&t, only_column(data) | only_column(4), 0);
        EXPECT(decode(&t, t.all) == 0, "column %u passed", data);
    }
    dispersal_close(&t.code);
}
END_TEST

/* The liars change from row to row, and all apply the same mask. */
START_TEST(liars_are_named_exactly_up_to_the_bound) {
    const unsigned n = (unsigned)_i;
    for (unsigned l = 1; l < n; l++) {
        trial t = {0};
        open_trial(&t, n, l);
        for (unsigned bad = 0; bad <= n - l; bad++) {
            draw_row(&t);
            const column_set faulty = random_columns(n, bad);
            const column_set missing = bad % 2 == 0 ? faulty & (column_set)random_word() : 0;
            apply_mask(&t, faulty, random_below(BLOCK));
            EXPECT(decode(&t, t.all & ~missing) == (bad < n - l ? t.all & ~faulty : 0),
                   "%u of %u, with %x faulty", l, n, faulty);
        }
        dispersal_close(&t.code);
    }
}
END_TEST

static gf2n64_t cube_root_of_one(void) {
    uint8_t one[SYMBOL_SIZE] = {1};
    uint8_t root[SYMBOL_SIZE];
    EXPECT_OK(gf2n_solve_quadratic(gf2n_field_get(64), root, one));
    return gf2n64_load(root);
}

/* Two points with the same cube cannot tell the first power from the fourth. */
START_TEST(a_singular_subset_is_passed_over) {
    trial t = {.points = {12345, gf2n64_mul(12345, cube_root_of_one())}};
    open_trial(&t, 8, 4);
    const column_set singular = 0x36; /* columns 1, 2, 4 and 5 */
    EXPECT(!dispersal_solve(&t.code, singular, t.received, t.solved), "it is not singular");
    apply_mask(&t, 0x09, 0);
    EXPECT(decode(&t, t.all) == 0xf6, "the other subsets were not tried");

    /* Those four agree among themselves whatever a fifth says, which is no evidence for it. */
    t.code.trusted = t.all;
    EXPECT(decode(&t, singular | 0x01) == 0, "a column went unchecked");
    dispersal_close(&t.code);
}
END_TEST

void add_dispersal_tests(Suite *suite) {
    TCase *tests = add_case(suite, "dispersal");
    tcase_add_test(tests, parity_is_the_polynomial_from_the_first_power);
    tcase_add_test(tests, one_change_to_a_data_and_a_parity_column_is_caught);
    tcase_add_loop_test(tests, liars_are_named_exactly_up_to_the_bound, 2, MAX_COLUMNS + 1);
    tcase_add_test(tests, a_singular_subset_is_passed_over);
}
