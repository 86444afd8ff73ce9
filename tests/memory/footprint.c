/* How much the library allocates, what allocates nothing, and what it wipes. */
#include "memory/heap.h"
#include "memory/memory.h"
#include "support/open.h"
#include "support/stripe.h"

static size_t bytes_to_open(const subject *s) {
    gf2n_field *f = NULL;
    watch_heap((refusals){0});
    const gf2n_status status = reopen(&f, s->field);
    gf2n_field_free(f);
    const heap_use use = stop_watching_heap();
    EXPECT_OK(status);
    EXPECT(use.live == 0 && use.bytes > 0, "%s: a leak, or nothing was counted", s->name);
    return use.bytes;
}

/* Table V of Luo, Bowers, Oprea and Xu. */
static size_t allowed_kib(gf2n_backend backend, size_t n) {
    switch (backend) {
    case GF2N_BACKEND_SPLIT: return 2 * n * (n - 4);
    case GF2N_BACKEND_GF8_FULL: return 512;
    case GF2N_BACKEND_GF8_LOG: return 5;
    case GF2N_BACKEND_GF16_LOG: return 1280;
    default: return 0;
    }
}

/* What a field that is made at run time may take to describe itself. */
static size_t allowed_description_kib(const subject *s) {
    return gf2n_field_basis(s->field) == GF2N_BASIS_NORMAL ? 2 : 6;
}

START_TEST(tables_are_no_larger_than_the_papers) {
    const subject *s = subject_at(_i);
    int built_in = 0;
    while (!subject_at(built_in)->is_in_manifest ||
           gf2n_field_backend(subject_at(built_in)->field) != GF2N_BACKEND_AUTO)
        built_in++;
    const size_t bare_handle = bytes_to_open(subject_at(built_in));
    const size_t tables = bytes_to_open(s) - bare_handle;
    const size_t allowed = allowed_kib(gf2n_field_backend(s->field), s->ref.degree) +
                           (s->is_in_manifest ? 0 : allowed_description_kib(s));
    EXPECT(tables <= 1024 * allowed, "%s has %zu bytes of tables", s->name, tables);
}
END_TEST

START_TEST(a_refused_modulus_leaves_nothing_behind) {
    gf2n_field *f = NULL;
    watch_heap((refusals){0});
    const gf2n_status status = gf2n_field_new_modulus(&f, "x^200+x+1", GF2N_BACKEND_AUTO);
    const heap_use use = stop_watching_heap();
    EXPECT_STATUS(status, GF2N_ERR_REDUCIBLE);
    EXPECT(use.calls > 0 && use.live == 0, "a leak, or nothing was counted");
}
END_TEST

START_TEST(arithmetic_never_allocates) {
    enum { ELEMENTS = 140 };
    const subject *s = subject_at(_i);
    const gf2n_field *f = s->field;
    uint8_t *a = random_array(&s->ref, ELEMENTS);
    watch_heap((refusals){0});
    gf2n_mul(f, a, a, a, ELEMENTS);
    gf2n_sqr(f, a, a, ELEMENTS);
    gf2n_sqrt(f, a, a, 20);
    (void)gf2n_inv(f, a, a, 20);
    (void)gf2n_div(f, a, a, a, 20);
    gf2n_scale_add(f, a, a, a, ELEMENTS);
    gf2n_dot(f, a, a, a, ELEMENTS);
    gf2n_horner(f, a, a, a, ELEMENTS);
    gf2n_pow(f, a, a, a, 2);
    (void)gf2n_trace(f, a);
    (void)gf2n_solve_quadratic(f, a, a);
    EXPECT(stop_watching_heap().calls == 0, "%s allocates", s->name);
}
END_TEST

START_TEST(coding_never_allocates) {
    const subject *s = subject_at(_i);
    const stripe t = encoded_stripe(named_code(s->field, 4, 3, GF2N_MATRIX_CAUCHY), 5 * s->size);
    const bool wanted[7] = {true};
    gf2n_erasure_plan *plan = NULL;
    lose(&t, 0);
    EXPECT_OK(gf2n_erasure_plan_new(&plan, t.code, t.present, wanted));

    watch_heap((refusals){0});
    const bool worked =
        gf2n_erasure_plan_run(plan, t.shards, t.size) == GF2N_OK &&
        gf2n_erasure_encode(t.code, t.shards, t.size) == GF2N_OK &&
        gf2n_erasure_verify(t.code, t.shards, t.size) == GF2N_OK &&
        gf2n_matrix_apply(s->field, t.shards + t.k, 2, t.shards[0],
                          (const uint8_t *const *)t.shards, 2, t.size, false) == GF2N_OK &&
        gf2n_erasure_update(t.code, 0, t.shards[0], t.shards + t.k, t.size) == GF2N_OK;
    EXPECT(stop_watching_heap().calls == 0 && worked, "%s allocates, or fails", s->name);
    gf2n_erasure_plan_free(plan);
    gf2n_erasure_free(t.code);
}
END_TEST

START_TEST(wide_coding_wipes_its_scratch_or_takes_the_callers) {
    const stripe t =
        encoded_stripe(named_code(gf2n_field_get(64), 600, 500, GF2N_MATRIX_CAUCHY), 80);
    const size_t size = gf2n_erasure_scratch_size(t.code, t.size);
    uint8_t *scratch = buffer_before_guard(size);
    watch_heap((refusals){0});
    const bool worked =
        gf2n_erasure_encode_with_scratch(t.code, t.shards, t.size, scratch, size) == GF2N_OK &&
        gf2n_erasure_verify_with_scratch(t.code, t.shards, t.size, scratch, size) == GF2N_OK &&
        gf2n_erasure_update(t.code, 0, t.shards[0], t.shards + t.k, t.size) == GF2N_OK &&
        gf2n_erasure_encode(t.code, t.shards, t.size) == GF2N_OK;
    const heap_use use = stop_watching_heap();
    EXPECT(worked && use.calls == 1 && use.bytes == size && use.live == 0 && use.freed_unwiped == 0,
           "%d allocations", use.calls);
    gf2n_erasure_free(t.code);
}
END_TEST

START_TEST(blocks_never_allocate) {
    gf2n_field *f = open_modulus("0x187", GF2N_BACKEND_AUTO);
    gf2n_rs *rs = NULL;
    uint8_t block[255] = {1, 2, 3};
    const uint8_t erased = 0;
    EXPECT_OK(gf2n_rs_new(&rs, f, 32, 112, 11));

    watch_heap((refusals){0});
    const gf2n_status encoded = gf2n_rs_encode(rs, block, sizeof block);
    block[0] = block[1] = 0;
    const gf2n_status decoded = gf2n_rs_decode(rs, block, sizeof block, &erased, 1, NULL, NULL);
    EXPECT(stop_watching_heap().calls == 0, "encoding or decoding allocates");
    EXPECT(encoded == GF2N_OK && decoded == GF2N_OK && block[1] == 2, "it was not mended");
    gf2n_rs_free(rs);
    gf2n_field_free(f);
}
END_TEST

START_TEST(a_callers_matrix_is_wiped) {
    const subject *s = subject_at(_i);
    const bool present[] = {false, true, true, true, true};
    const bool wanted[] = {true, false, false, false, false};
    uint8_t *rows = memset(buffer_before_guard(6 * s->size), 0x37, 6 * s->size);
    gf2n_erasure *code = NULL;
    gf2n_erasure_plan *plan = NULL;
    watch_heap((refusals){0});
    const bool worked = gf2n_erasure_new_matrix(&code, s->field, 3, 2, rows) == GF2N_OK &&
                        gf2n_erasure_plan_new(&plan, code, present, wanted) == GF2N_OK;
    gf2n_erasure_free(code);
    gf2n_erasure_plan_free(plan);
    const heap_use use = stop_watching_heap();
    EXPECT(worked && use.calls > 0 && use.live == 0 && use.freed_unwiped == 0,
           "%s: it was left behind", s->name);
}
END_TEST

void add_footprint_tests(TCase *tcase) {
    ADD_FOR_EACH_SUBJECT(tcase, tables_are_no_larger_than_the_papers);
    tcase_add_test(tcase, a_refused_modulus_leaves_nothing_behind);
    ADD_FOR_EACH_SUBJECT(tcase, arithmetic_never_allocates);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, coding_never_allocates);
    tcase_add_test(tcase, wide_coding_wipes_its_scratch_or_takes_the_callers);
    tcase_add_test(tcase, blocks_never_allocate);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, a_callers_matrix_is_wiped);
}
