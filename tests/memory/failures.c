/* Each allocation of each function that allocates is made to fail in turn. */
#include "memory/heap.h"
#include "memory/memory.h"
#include "support/open.h"
#include "support/stripe.h"

/* Whether the call reached the allocation that fails. It must then say so, and leave nothing. */
static bool met_the_failure(const char *name, int failing, gf2n_status status, const void *out) {
    const heap_use use = stop_watching_heap();
    if (use.calls < failing) {
        EXPECT(status == GF2N_OK && failing > 1, "%s: %s", name, gf2n_strerror(status));
        return false;
    }
    EXPECT(status == GF2N_ERR_MEMORY && out == NULL && use.live == 0,
           "%s mishandles the failure of allocation %d", name, failing);
    return true;
}

/* Repeats a call that makes `out`, until it gets all its memory. */
#define MAKE_DESPITE_FAILURES(name, out, function, ...)                                            \
    for (int failing_ = 1;; failing_++) {                                                          \
        (out) = (void *)&failing_; /* a failure must clear it */                                   \
        watch_heap((refusals){.call = failing_});                                                  \
        const gf2n_status status_ = function(&(out), __VA_ARGS__);                                 \
        if (!met_the_failure(name, failing_, status_, out))                                        \
            break;                                                                                 \
    }

START_TEST(a_handle) {
    const subject *s = subject_at(_i);
    gf2n_field *f = NULL;
    MAKE_DESPITE_FAILURES(s->name, f, reopen, s->field)
    gf2n_field_free(f);
}
END_TEST

START_TEST(a_handle_by_its_degree) {
    gf2n_field *f = NULL;
    MAKE_DESPITE_FAILURES("degree 300", f, gf2n_field_new, 300, GF2N_BASIS_POLYNOMIAL,
                          GF2N_BACKEND_AUTO)
    gf2n_field_free(f);
}
END_TEST

START_TEST(an_isomorphism) {
    const subject *s = subject_at(_i);
    gf2n_iso *iso = NULL;
    MAKE_DESPITE_FAILURES(s->name, iso, gf2n_iso_new, s->field, s->field)
    gf2n_iso_free(iso);

    watch_heap((refusals){0});
    (void)gf2n_iso_new(&iso, s->field, s->field);
    gf2n_iso_free(iso);
    EXPECT(stop_watching_heap().live == 0, "%s: an isomorphism leaks", s->name);
}
END_TEST

START_TEST(a_block_code) {
    gf2n_field *f = open_modulus("0x11D", GF2N_BACKEND_AUTO);
    gf2n_rs *rs = NULL;
    MAKE_DESPITE_FAILURES("RS(255,223)", rs, gf2n_rs_new, f, 32, 0, 1)
    gf2n_rs_free(rs);
    gf2n_field_free(f);
}
END_TEST

enum { MOST_SHARDS = 250 };

/* Until it succeeds, the shards must stay as they are. */
static void mend_despite_failures(const subject *s, const stripe *t, bool has_silent_damage) {
    bool corrupt[MOST_SHARDS];
    for (size_t i = 0; i < t->m / 3; i++)
        lose(t, 2 * i);
    for (size_t at = 0; at < t->size; at++)
        t->shards[1][at] ^= has_silent_damage;
    gf2n_status status = GF2N_OK;
    int failing = 0;
    do {
        EXPECT(t->shards[0][0] == 0x5C && shard_is_intact(t, 1) != has_silent_damage,
               "%s: a failure wrote", s->name);
        watch_heap((refusals){.call = ++failing});
        status = has_silent_damage
                     ? gf2n_erasure_correct(t->code, t->shards, t->present, corrupt, t->size)
                     : gf2n_erasure_rebuild(t->code, t->shards, t->present, t->size);
    } while (met_the_failure(s->name, failing, status, NULL));
    EXPECT(stop_watching_heap().live == 0 && stripe_is_intact(t), "%s: a leak, or wrong bytes",
           s->name);
}

static void use_despite_failures(const subject *s, gf2n_erasure *code, bool can_correct) {
    const stripe t = encoded_stripe(code, 32 * s->size);
    bool wanted[MOST_SHARDS];
    memset(wanted, true, sizeof wanted);
    gf2n_erasure_plan *plan = NULL;
    mend_despite_failures(s, &t, false);
    if (can_correct)
        mend_despite_failures(s, &t, true);
    lose(&t, 1);
    lose_some(&t, t.m - t.m / 3 - 1);
    MAKE_DESPITE_FAILURES(s->name, plan, gf2n_erasure_plan_new, code, t.present, wanted)
    gf2n_erasure_plan_free(plan);
}

START_TEST(erasure_codes) {
    const subject *s = subject_at(_i);
    const uint8_t *rows = NULL;
    gf2n_erasure *code = NULL;
    for (gf2n_matrix matrix = 0; matrix < MATRIX_COUNT; matrix++) {
        if (gf2n_erasure_new(&code, s->field, 4, 4, matrix) == GF2N_ERR_UNSUPPORTED)
            continue;
        gf2n_erasure_free(code);
        MAKE_DESPITE_FAILURES(s->name, code, gf2n_erasure_new, s->field, 4, 4, matrix)
        use_despite_failures(s, code, matrix != GF2N_MATRIX_ISAL_RS);
        rows = rows_of(code, s->size);
        gf2n_erasure_free(code);
    }
    MAKE_DESPITE_FAILURES(s->name, code, gf2n_erasure_new_matrix, s->field, 4, 4, rows)
    use_despite_failures(s, code, false);
    gf2n_erasure_free(code);
}
END_TEST

START_TEST(wide_codes) {
    const subject *s = subject_at(_i);
    const gf2n_matrix matrix =
        s->size == 2 && s->is_in_manifest ? GF2N_MATRIX_LIBERASURECODE : GF2N_MATRIX_CAUCHY;
    gf2n_erasure *code = NULL;
    MAKE_DESPITE_FAILURES(s->name, code, gf2n_erasure_new, s->field, 130, 120, matrix)
    use_despite_failures(s, code, true);
    gf2n_erasure_free(code);
    if (matrix == GF2N_MATRIX_CAUCHY)
        return;
    MAKE_DESPITE_FAILURES("Leopard", code, gf2n_erasure_new_leopard, 130, 120)
    use_despite_failures(s, code, false);
    gf2n_erasure_free(code);
}
END_TEST

/* Encodes, verifies and runs a plan with no heap at all. Each must give the same status, and then
 * has either done its work or written nothing. */
static void use_without_heap(gf2n_erasure *code, size_t size, gf2n_status expected) {
    const stripe t = encoded_stripe(code, size);
    bool *wanted = memset(buffer_before_guard(t.count), true, t.count);
    gf2n_erasure_plan *plan = NULL;
    for (size_t i = 0; i < t.m; i++)
        lose(&t, i);
    EXPECT_OK(gf2n_erasure_plan_new(&plan, code, t.present, wanted));
    watch_heap((refusals){.heap = true});
    const gf2n_status rebuilt = gf2n_erasure_plan_run(plan, t.shards, size);
    const bool is_rebuilt = stripe_is_intact(&t);
    restore(&t);
    const gf2n_status verified = gf2n_erasure_verify(code, t.shards, size);
    lose(&t, t.count - 1);
    const gf2n_status encoded = gf2n_erasure_encode(code, t.shards, size);
    const heap_use use = stop_watching_heap();
    EXPECT(rebuilt == expected && verified == expected && encoded == expected,
           "%zu+%zu: a wrong status", t.k, t.m);
    EXPECT(is_rebuilt == (expected == GF2N_OK) && stripe_is_intact(&t) == is_rebuilt,
           "%zu+%zu: wrong bytes", t.k, t.m);
    EXPECT(use.calls == (t.k > 16 && t.m > 16 ? 3 : 0), "%zu+%zu: %d allocations", t.k, t.m,
           use.calls);
    gf2n_erasure_plan_free(plan);
    gf2n_erasure_free(code);
    release_buffers();
}

START_TEST(coding_without_a_heap) {
    const gf2n_field *f = gf2n_field_get(64);
    use_without_heap(named_code(f, 200, 150, GF2N_MATRIX_CAUCHY), 80, GF2N_OK);
    use_without_heap(named_code(f, 600, 500, GF2N_MATRIX_CAUCHY), 8, GF2N_OK);
    use_without_heap(named_code(f, 4097, 4096, GF2N_MATRIX_CAUCHY), 8, GF2N_ERR_MEMORY);
    use_without_heap(named_code(f, 16, 900, GF2N_MATRIX_CAUCHY), 800, GF2N_OK);
    use_without_heap(named_code(f, 900, 16, GF2N_MATRIX_CAUCHY), 800, GF2N_OK);
    if (gf2n_field_get(16) == NULL)
        return;
    use_without_heap(leopard_code(16, 900), 1024, GF2N_OK);
    use_without_heap(leopard_code(900, 16), 1024, GF2N_OK);
    use_without_heap(leopard_code(17, 17), 64, GF2N_ERR_MEMORY);
}
END_TEST

void add_failure_tests(TCase *tcase) {
    ADD_FOR_EACH_SUBJECT(tcase, a_handle);
    tcase_add_test(tcase, a_handle_by_its_degree);
    tcase_add_test(tcase, a_block_code);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, erasure_codes);
    tcase_add_test(tcase, coding_without_a_heap);
    for (int i = 0; i < subject_count(); i++)
        if (is_usual_coding_subject(subject_at(i)))
            tcase_add_loop_test(tcase, wide_codes, i, i + 1);
    for (int i = 0; i < subject_count() && subject_at(i)->ref.degree <= 1024; i++)
        tcase_add_loop_test(tcase, an_isomorphism, i, i + 1);
}
