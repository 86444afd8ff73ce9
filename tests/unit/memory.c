/* What the library allocates, and what happens when they cannot. The linker sends the
 * static library's calls to malloc, calloc and free through this file. */
#include "support/stripe.h"
#include "support/test.h"

static struct heap_record {
    int calls, failing_call; /* the first is 1 */
    int live;
    size_t bytes;
    struct {
        const uint8_t *start;
        size_t size;
    } blocks[16]; /* those of the first calls */
    int freed_unwiped;
} heap;

static void *note(void *p, size_t size) {
    if (heap.calls <= (int)COUNT(heap.blocks)) {
        heap.blocks[heap.calls - 1].start = p;
        heap.blocks[heap.calls - 1].size = size;
    }
    return p;
}

static bool is_unwiped(const void *p) {
    size_t set_bytes = 0;
    for (size_t i = 0; i < COUNT(heap.blocks); i++) {
        if (p == NULL || heap.blocks[i].start != p)
            continue;
        for (size_t at = 0; at < heap.blocks[i].size; at++)
            set_bytes += heap.blocks[i].start[at] != 0;
        heap.blocks[i].start = NULL;
    }
    return set_bytes > 0;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void __real_free(void *p), __wrap_free(void *p);

static bool grant(size_t size) {
    if (++heap.calls == heap.failing_call)
        return false;
    heap.live++;
    heap.bytes += size;
    return true;
}

void *__wrap_malloc(size_t size) {
    return grant(size) ? note(__real_malloc(size), size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    return grant(count * size) ? note(__real_calloc(count, size), count * size) : NULL;
}

void __wrap_free(void *p) {
    heap.live -= p != NULL;
    heap.freed_unwiped += is_unwiped(p);
    __real_free(p);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static gf2n_status reopen(gf2n_field **out, const gf2n_field *f) {
    if (gf2n_field_basis(f) == GF2N_BASIS_POLYNOMIAL)
        return gf2n_field_new_modulus(out, gf2n_field_modulus(f), gf2n_field_backend(f));
    return gf2n_field_new(out, gf2n_field_degree(f), gf2n_field_basis(f), gf2n_field_backend(f));
}

static size_t bytes_to_open(const subject *s) {
    gf2n_field *f = NULL;
    heap = (struct heap_record){0};
    EXPECT_OK(reopen(&f, s->field));
    gf2n_field_free(f);
    EXPECT(heap.live == 0 && heap.bytes > 0, "%s: a leak, or nothing was counted", s->name);
    return heap.bytes;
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

/* Whether the call reached the allocation that fails. It must then say so, and clean up. */
static bool met_the_failure(const subject *s, gf2n_status status, const void *out) {
    const struct heap_record seen = heap;
    heap.failing_call = 0;
    if (seen.calls < seen.failing_call) {
        EXPECT(status == GF2N_OK && seen.calls > 0, "%s: %s", s->name, gf2n_strerror(status));
        return false;
    }
    EXPECT(status == GF2N_ERR_MEMORY && out == NULL && seen.live == 0,
           "%s mishandles the failure of allocation %d", s->name, seen.failing_call);
    return true;
}

START_TEST(each_allocation_of_a_handle_may_fail) {
    const subject *s = subject_at(_i);
    gf2n_field *f = NULL;
    gf2n_status status = GF2N_OK;
    int call = 0;
    do {
        heap = (struct heap_record){.failing_call = ++call};
        status = reopen(&f, s->field);
    } while (met_the_failure(s, status, f));
    gf2n_field_free(f);
}
END_TEST

START_TEST(a_refused_modulus_leaves_nothing_behind) {
    gf2n_field *f = NULL;
    heap = (struct heap_record){0};
    EXPECT_STATUS(gf2n_field_new_modulus(&f, "x^200+x+1", GF2N_BACKEND_AUTO), GF2N_ERR_REDUCIBLE);
    EXPECT(heap.calls > 0 && heap.live == 0, "a leak, or nothing was counted");
}
END_TEST

START_TEST(arithmetic_never_allocates) {
    enum { ELEMENTS = 40 };
    const subject *s = subject_at(_i);
    const gf2n_field *f = s->field;
    uint8_t *a = random_array(&s->ref, ELEMENTS);
    heap = (struct heap_record){0};
    gf2n_mul(f, a, a, a, ELEMENTS);
    gf2n_sqrt(f, a, a, ELEMENTS);
    (void)gf2n_inv(f, a, a, ELEMENTS);
    gf2n_scale_add(f, a, a, a, ELEMENTS);
    gf2n_dot(f, a, a, a, ELEMENTS);
    gf2n_horner(f, a, a, a, ELEMENTS);
    gf2n_pow(f, a, a, a, 2);
    (void)gf2n_solve_quadratic(f, a, a);
    EXPECT(heap.calls == 0, "%s allocates", s->name);
}
END_TEST

START_TEST(each_allocation_of_an_isomorphism_may_fail) {
    const subject *s = subject_at(_i);
    gf2n_iso *iso = NULL;
    gf2n_status status = GF2N_OK;
    int call = 0;
    do {
        heap = (struct heap_record){.failing_call = ++call};
        status = gf2n_iso_new(&iso, s->field, s->field);
    } while (met_the_failure(s, status, iso));
    gf2n_iso_free(iso);
    EXPECT(heap.live == 0, "%s: an isomorphism leaks", s->name);
}
END_TEST

START_TEST(each_allocation_of_a_code_may_fail) {
    const subject *s = subject_at(_i);
    gf2n_erasure *code = NULL;
    gf2n_status status = GF2N_OK;
    int call = 0;
    do {
        heap = (struct heap_record){.failing_call = ++call};
        status = gf2n_erasure_new(&code, s->field, 4, 3, GF2N_MATRIX_CAUCHY);
    } while (met_the_failure(s, status, code));

    /* This also makes a plan. Until it succeeds, the damage must stay as it is. */
    const stripe t = encoded_stripe(code, 5 * s->size);
    bool corrupt[7];
    lose(&t, 0);
    t.shards[1][0] ^= 1;
    call = 0;
    do {
        EXPECT(t.shards[0][0] == 0x5C && !shard_is_intact(&t, 1), "%s: a failure wrote", s->name);
        heap = (struct heap_record){.failing_call = ++call};
        status = gf2n_erasure_correct(code, t.shards, t.present, corrupt, t.size);
    } while (met_the_failure(s, status, NULL));
    EXPECT(heap.live == 0 && stripe_is_intact(&t), "%s: a leak, or wrong bytes", s->name);

    heap = (struct heap_record){0};
    EXPECT_OK(gf2n_erasure_encode(code, t.shards, t.size));
    EXPECT_OK(gf2n_erasure_verify(code, t.shards, t.size));
    EXPECT_OK(gf2n_erasure_update(code, 0, t.shards[0], t.shards + 4, t.size));
    EXPECT(heap.calls == 0, "%s: encode, verify or update allocates", s->name);
    gf2n_erasure_free(code);
}
END_TEST

START_TEST(a_callers_matrix_is_wiped) {
    const subject *s = subject_at(_i);
    const bool present[] = {false, true, true, true, true};
    const bool wanted[] = {true, false, false, false, false};
    uint8_t *rows = memset(buffer_before_guard(6 * s->size), 0x37, 6 * s->size);
    gf2n_erasure_plan *plan = NULL;
    heap = (struct heap_record){0};
    gf2n_erasure *code = own_code(s->field, 3, 2, rows);
    EXPECT_OK(gf2n_erasure_plan_new(&plan, code, present, wanted));
    gf2n_erasure_free(code);
    gf2n_erasure_plan_free(plan);
    EXPECT(heap.calls > 0 && heap.live == 0 && heap.freed_unwiped == 0, "%s: it was left behind",
           s->name);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "memory");
    ADD_FOR_EACH_SUBJECT(tcase, tables_are_no_larger_than_the_papers);
    ADD_FOR_EACH_SUBJECT(tcase, each_allocation_of_a_handle_may_fail);
    tcase_add_test(tcase, a_refused_modulus_leaves_nothing_behind);
    ADD_FOR_EACH_SUBJECT(tcase, arithmetic_never_allocates);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, each_allocation_of_a_code_may_fail);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, a_callers_matrix_is_wiped);
    for (int i = 0; i < subject_count() && subject_at(i)->ref.degree <= 1024; i++)
        tcase_add_loop_test(tcase, each_allocation_of_an_isomorphism_may_fail, i, i + 1);
}
