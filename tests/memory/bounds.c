/* Every function that takes a buffer, with each buffer of exactly the promised size and against a
 * page that faults: first at its start, and then at its end. Inputs are read-only. A stray access
 * ends the test with a signal; other suites check the results. */
#include "reference/typed_fields.h"
#include "support/open.h"
#include "support/stripe.h"

enum { MOST_BUFFERS = 13, LONGEST = 2304 };

/* Each call takes its buffers from the same pages, which saves mapping them anew. */
static struct {
    guarded_pages inputs[MOST_BUFFERS], outputs[MOST_BUFFERS];
    bool at_start;
} room;

static void make_room(size_t buffers, size_t size, bool at_start) {
    room.at_start = at_start;
    for (size_t i = 0; i < buffers; i++) {
        room.outputs[i] = pages_between_guards(size);
        room.inputs[i] = pages_between_guards(size);
        random_bytes(room.inputs[i].start, room.inputs[i].size);
        make_read_only(room.inputs[i]);
    }
}

static void *place(guarded_pages pages, size_t size) {
    return room.at_start ? pages.start : pages.start + pages.size - size;
}

static void *input(size_t i, size_t size) {
    return place(room.inputs[i], size);
}

static void *output(size_t i, size_t size) {
    return place(room.outputs[i], size);
}

/* An input with given contents, on pages of its own. */
static void *input_of(const void *contents, size_t size) {
    const guarded_pages pages = pages_between_guards(size);
    void *copy = memcpy(place(pages, size), contents, size);
    make_read_only(pages);
    return copy;
}

/* Every count that is less than a vector, and then some on either side of each larger step. */
static size_t next_count(size_t count, size_t element_size) {
    return count * element_size < 72 || count < 9 ? count + 1 : (count + 2) * 3 / 2;
}

static void use_arrays(const gf2n_field *f, size_t n, size_t count) {
    const void *a = input(0, count * n);
    const void *b = input(1, count * n);
    const void *c = input(2, n);
    void *dst = output(0, count * n);
    gf2n_add(f, dst, a, b, count);
    gf2n_mul(f, dst, a, b, count);
    gf2n_sqr(f, dst, a, count);
    gf2n_sqrt(f, dst, a, count);
    EXPECT(gf2n_inv(f, dst, b, count) == gf2n_div(f, dst, a, b, count), "inv and div disagree");
    gf2n_scale(f, dst, c, a, count);
    gf2n_scale_add(f, dst, c, a, count);
    gf2n_dot(f, output(1, n), a, b, count);
    gf2n_dot_bits(f, output(1, n), input(1, (count + 7) / 8), a, count);
    gf2n_horner(f, output(1, n), c, a, count);
}

static void use_single_elements(const gf2n_field *f, size_t n) {
    const size_t text_size = (gf2n_field_degree(f) + 3) / 4 + 1;
    const void *a = input(0, n);
    void *dst = output(0, n);
    char *text = output(1, text_size);
    gf2n_one(f, dst);
    for (size_t exponent_size = 0; exponent_size < 3; exponent_size++)
        gf2n_pow(f, dst, a, input(1, exponent_size), exponent_size);
    EXPECT_STATUS(gf2n_solve_quadratic(f, dst, a),
                  gf2n_trace(f, a) == 0 ? GF2N_OK : GF2N_ERR_NO_SOLUTION);
    EXPECT_OK(gf2n_format(f, text, text_size, a));
    EXPECT_OK(gf2n_parse(f, dst, input_of(text, text_size)));
}

static void use_isomorphism(const gf2n_field *f, size_t n) {
    gf2n_iso *iso = NULL;
    EXPECT_OK(gf2n_iso_new(&iso, f, f));
    for (size_t count = 0; count < 10; count++)
        gf2n_iso_apply(iso, output(0, count * n), input(0, count * n), count);
    gf2n_iso_free(iso);
}

START_TEST(handles) {
    const subject *s = subject_at(_i);
    const bool has_vectors = gf2n_field_backend(s->field) <= GF2N_BACKEND_CLMUL;
    const size_t most = has_vectors && s->size <= 16 ? LONGEST / s->size + 140 : 20;
    for (int at_start = 0; at_start < 2; at_start++) {
        make_room(3, most * s->size, at_start);
        for (size_t count = 0; count <= most; count = next_count(count, s->size))
            use_arrays(s->field, s->size, count);
        use_single_elements(s->field, s->size);
        if (s->size <= 32 && gf2n_field_backend(s->field) == GF2N_BACKEND_AUTO)
            use_isomorphism(s->field, s->size);
    }
}
END_TEST

START_TEST(hashes) {
    for (int at_start = 0; at_start < 2; at_start++) {
        make_room(2, 1200, at_start);
        gf2n_hash *hash = output(0, sizeof *hash);
        EXPECT_OK(gf2n_hash_init(hash, (gf2n_hash_kind)_i, input(0, 16)));
        const gf2n_hash *read_only = input_of(hash, sizeof *hash);
        for (size_t size = 0; size <= 1200; size = next_count(size, 1))
            gf2n_hash_update(read_only, output(1, 16), input(1, size), size);
    }
}
END_TEST

START_TEST(moduli_as_text) {
    static const char *const whole = "x^{8} + x**4 + x\xC2\xB3 + X + 1";
    char text[32];
    room.at_start = _i == 1;
    gf2n_field_free(open_modulus(input_of(whole, strlen(whole) + 1), GF2N_BACKEND_AUTO));
    for (size_t length = 0; length < strlen(whole); length++) {
        gf2n_field *f = NULL;
        memcpy(text, whole, length);
        text[length] = '\0';
        EXPECT(gf2n_field_new_modulus(&f, input_of(text, length + 1), GF2N_BACKEND_AUTO) != GF2N_OK,
               "'%s' passes for a modulus", text);
    }
}
END_TEST

START_TEST(typed_functions) {
    const typed_field *t = &typed_fields[_i];
    for (int at_start = 0; at_start < 2; at_start++) {
        make_room(2, t->type_size, at_start);
        const void *a = input(0, t->type_size);
        const void *b = input(1, t->type_size);
        void *r = output(0, t->type_size);
        typed_binary *const binary[] = {t->add, t->mul, t->div, t->div_vartime};
        typed_unary *const unary[] = {t->sqr, t->sqrt, t->inv, t->inv_vartime};
        for (size_t i = 0; i < COUNT(binary); i++) {
            binary[i](r, a, b);
            unary[i](r, a);
        }
        t->load(r, input(0, (t->degree + 7) / 8));
        t->store(output(0, (t->degree + 7) / 8), a);
        (void)t->is_zero(a);
        if (t->degree <= 128)
            continue;
        t->swap_if(r, output(1, t->type_size), true);
        EXPECT_STATUS(t->solve_quadratic(r, a), t->trace(a) == 0 ? GF2N_OK : GF2N_ERR_NO_SOLUTION);
    }
}
END_TEST

enum { K = 5, M = 5, SHARDS = K + M };

typedef struct coder {
    gf2n_erasure *code;
    gf2n_erasure_plan *plan;
    const bool *present;
    const gf2n_field *field;
    const void *rows;
} coder;

/* Shard 0 is lost and shard 1 is damaged. The other data shards are read-only. */
static void use_stripe(const coder *c, size_t size) {
    uint8_t *list[SHARDS];
    for (size_t i = 0; i < SHARDS; i++)
        list[i] = i >= 2 && i < K ? input(i, size) : output(i, size);
    uint8_t *const *shards = memcpy(output(SHARDS, sizeof list), list, sizeof list);
    uint8_t *const *parity =
        memcpy(output(SHARDS + 1, M * sizeof *list), list + K, M * sizeof *list);
    bool *corrupt = output(SHARDS + 2, SHARDS);

    EXPECT_OK(gf2n_erasure_update(c->code, K - 1, input(0, size), parity, size));
    EXPECT_OK(gf2n_matrix_apply(c->field, parity, M, c->rows, (const uint8_t *const *)shards, K,
                                size, true));
    EXPECT_OK(gf2n_erasure_encode(c->code, shards, size));
    EXPECT_OK(gf2n_erasure_rebuild(c->code, shards, c->present, size));
    EXPECT_OK(gf2n_erasure_plan_run(c->plan, shards, size));
    if (size > 0) {
        shards[1][0] ^= 1;
        shards[1][size - 1] ^= 2;
    }
    EXPECT_OK(gf2n_erasure_correct(c->code, shards, c->present, corrupt, size));
    EXPECT_OK(gf2n_erasure_verify(c->code, shards, size));
}

START_TEST(erasure_codes) {
    static const bool present[SHARDS] = {0, 1, 1, 1, 1, 1, 1, 1, 1, 0};
    static const bool wanted[SHARDS] = {1, 0, 0, 0, 0, 0, 0, 0, 0, 1};
    const subject *s = subject_at(_i);
    const size_t longest = gf2n_field_backend(s->field) == GF2N_BACKEND_AUTO ? 700 : 100;
    for (int at_start = 0; at_start < 2; at_start++) {
        make_room(SHARDS + 3, longest, at_start);
        gf2n_erasure_free(own_code(s->field, K, M, input(0, s->size * K * M)));
        coder c = {.code = named_code(s->field, K, M, GF2N_MATRIX_CAUCHY),
                   .present = input_of(present, sizeof present),
                   .field = s->field,
                   .rows = input(SHARDS, s->size * K * M)};
        EXPECT_OK(gf2n_erasure_plan_new(&c.plan, c.code, c.present, input_of(wanted, SHARDS)));
        gf2n_erasure_plan_needs(c.plan, output(0, SHARDS));
        gf2n_erasure_rows(c.code, output(0, s->size * K * M));
        for (size_t count = 0; count * s->size <= longest; count = next_count(count, s->size))
            use_stripe(&c, count * s->size);
        gf2n_erasure_plan_free(c.plan);
        gf2n_erasure_free(c.code);
    }
}
END_TEST

/* Half the data is lost. The rest is read-only, and the scratch is of exactly the promised size. */
/* It stops at 128 on the way, where it can, since whole steps have a way of their own. */
static size_t next_wide_size(size_t size, size_t unit) {
    const size_t next = size + (1 + 40 / unit) * unit;
    return size < 128 && next > 128 && 128 % unit == 0 ? 128 : next;
}

static void use_wide_code(gf2n_erasure *code, size_t unit) {
    enum { WIDE = 100, LONGEST_SHARD = 320 };
    uint8_t *shards[2 * WIDE];
    guarded_pages pages[2 * WIDE];
    bool present[2 * WIDE];
    for (size_t i = 0; i < COUNT(pages); i++) {
        pages[i] = pages_between_guards(LONGEST_SHARD);
        present[i] = i >= WIDE || i % 2 == 1;
        if (i < WIDE && present[i])
            make_read_only(pages[i]);
    }
    for (size_t size = unit; size <= LONGEST_SHARD; size = next_wide_size(size, unit)) {
        for (size_t i = 0; i < COUNT(pages); i++)
            shards[i] = place(pages[i], size);
        const size_t scratch_size = gf2n_erasure_scratch_size(code, size);
        void *scratch = place(pages_between_guards(scratch_size), scratch_size);
        EXPECT_OK(gf2n_erasure_encode_with_scratch(code, shards, size, scratch, scratch_size));
        EXPECT_OK(gf2n_erasure_rebuild(code, shards, present, size));
        EXPECT_OK(gf2n_erasure_update(code, 1, shards[1], shards + WIDE, size));
        EXPECT_OK(gf2n_erasure_verify_with_scratch(code, shards, size, scratch, scratch_size));
    }
    gf2n_erasure_free(code);
}

START_TEST(wide_codes) {
    const subject *s = subject_at(_i);
    for (int at_start = 0; at_start < 2; at_start++) {
        room.at_start = at_start;
        use_wide_code(named_code(s->field, 100, 100, GF2N_MATRIX_CAUCHY), s->size);
        if (s->size == 2 && is_usual_coding_subject(s))
            use_wide_code(leopard_code(100, 100), 64);
    }
}
END_TEST

START_TEST(blocks) {
    static const unsigned parities[] = {3, 16, 17, 32, 33, 64, 65, 254};
    const unsigned parity = parities[_i / 2];
    gf2n_field *f = open_modulus("0x11D", GF2N_BACKEND_AUTO);
    gf2n_rs *rs = NULL;
    EXPECT_OK(gf2n_rs_new(&rs, f, parity, 1, 1));
    make_room(3, 255, _i % 2);
    uint8_t positions[254];
    for (size_t i = 0; i < sizeof positions; i++)
        positions[i] = (uint8_t)i;
    const uint8_t *erasures = input_of(positions, parity - 2);
    size_t *changed_count = output(2, sizeof *changed_count);

    for (size_t length = parity + 1; length <= 255; length++) {
        uint8_t *block = memcpy(output(0, length), input(0, length), length);
        EXPECT_OK(gf2n_rs_encode(rs, block, length));
        for (size_t i = 0; i < parity - 2; i++)
            block[i] ^= 1;
        block[length - 1] ^= 1;
        EXPECT_OK(gf2n_rs_decode(rs, block, length, erasures, parity - 2, output(1, parity),
                                 changed_count));
        EXPECT(*changed_count == parity - 1, "%zu bytes were changed", *changed_count);
    }
    gf2n_rs_free(rs);
    gf2n_field_free(f);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "bounds");
    ADD_FOR_EACH_SUBJECT(tcase, handles);
    tcase_add_loop_test(tcase, moduli_as_text, 0, 2);
    tcase_add_loop_test(tcase, typed_functions, 0, typed_field_count);
    tcase_add_loop_test(tcase, hashes, GF2N_HASH_GHASH, GF2N_HASH_POLYVAL + 1);
    ADD_FOR_EACH_CODING_SUBJECT(tcase, erasure_codes);
    for (int i = 0; i < subject_count(); i++)
        if (has_erasure_codes(subject_at(i)) &&
            gf2n_field_backend(subject_at(i)->field) == GF2N_BACKEND_AUTO)
            tcase_add_loop_test(tcase, wide_codes, i, i + 1);
    tcase_add_loop_test(tcase, blocks, 0, 16);
}
