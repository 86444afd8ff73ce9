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

/* Until it succeeds, the shards must stay as they are. */
static void mend_despite_failures(const subject *s, const stripe *t, bool has_silent_damage) {
    bool corrupt[8];
    lose(t, 0);
    t->shards[1][0] ^= has_silent_damage;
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
    const stripe t = encoded_stripe(code, 5 * s->size);
    const bool wanted[8] = {true};
    gf2n_erasure_plan *plan = NULL;
    mend_despite_failures(s, &t, false);
    if (can_correct)
        mend_despite_failures(s, &t, true);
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

void add_failure_tests(TCase *tcase) {
    ADD_FOR_EACH_SUBJECT(tcase, a_handle);
    tcase_add_test(tcase, a_handle_by_its_degree);
    tcase_add_test(tcase, a_block_code);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, erasure_codes);
    for (int i = 0; i < subject_count() && subject_at(i)->ref.degree <= 1024; i++)
        tcase_add_loop_test(tcase, an_isomorphism, i, i + 1);
}
