/* The typed functions of every built-in field, and those of inline.h, against the reference. */
#include "contract/contract.h"
#include "reference/inline_fields.h"

/* These two go by the documented layout, not by load and store, and keep the spare bits. */

static typed_value value_of(const typed_field *t, const uint8_t *bytes) {
    typed_value v;
    memset(&v, 0, sizeof v);
    for (size_t i = 0; i < t->type_size; i++)
        v.w[i / 8] |= (uint64_t)bytes[i] << i % 8 * 8;
    const uint64_t low = v.w[0];
    if (t->type_size == 1)
        v.u8 = (uint8_t)low;
    else if (t->type_size == 2)
        v.u16 = (uint16_t)low;
    else if (t->type_size == 4)
        v.u32 = (uint32_t)low;
    return v;
}

static const uint8_t *bytes_of(const typed_field *t, const typed_value *v) {
    static element bytes;
    for (size_t i = 0; i < t->type_size; i++) {
        const uint64_t word = t->type_size == 1   ? v->u8
                              : t->type_size == 2 ? v->u16
                              : t->type_size == 4 ? v->u32
                                                  : v->w[i / 8];
        bytes[i] = (uint8_t)(word >> i % 8 * 8);
        EXPECT(8 * i < t->degree || bytes[i] == 0, "gf2n%s: a result has spare bits set", t->id);
    }
    return bytes;
}

/* The result, which must be the same when it is written over either operand. */
static const uint8_t *of_two(const typed_field *t, typed_binary *function, const uint8_t *a,
                             const uint8_t *b) {
    const typed_value x = value_of(t, a);
    const typed_value y = value_of(t, b);
    typed_value r;
    typed_value over_x = x;
    typed_value over_y = y;
    function(&r, &x, &y);
    function(&over_x, &over_x, &y);
    function(&over_y, &x, &over_y);
    EXPECT(memcmp(&r, &over_x, t->type_size) == 0 && memcmp(&r, &over_y, t->type_size) == 0,
           "gf2n%s: a result differs in place", t->id);
    return bytes_of(t, &r);
}

static const uint8_t *of_one(const typed_field *t, typed_unary *function, const uint8_t *a) {
    typed_value x = value_of(t, a);
    typed_value r;
    function(&r, &x);
    function(&x, &x);
    EXPECT(memcmp(&r, &x, t->type_size) == 0, "gf2n%s: a result differs in place", t->id);
    return bytes_of(t, &r);
}

static bool is_inline(const typed_field *t) {
    return t->inv == NULL;
}

static void check_pair(const typed_field *t, const reference *ref, const uint8_t *a,
                       const uint8_t *b) {
    EXPECT(reference_is_sum(ref, of_two(t, t->add, a, b), a, b), "gf2n%s_add", t->id);
    EXPECT(reference_is_product(ref, of_two(t, t->mul, a, b), a, b), "gf2n%s_mul", t->id);
    if (is_inline(t))
        return;
    EXPECT(reference_is_quotient(ref, of_two(t, t->div, a, b), a, b), "gf2n%s_div", t->id);
    EXPECT(reference_is_quotient(ref, of_two(t, t->div_vartime, a, b), a, b), "gf2n%s_div_vartime",
           t->id);
}

static void check_one(const typed_field *t, const reference *ref, const uint8_t *a) {
    const typed_value x = value_of(t, a);
    EXPECT(reference_is_product(ref, of_one(t, t->sqr, a), a, a), "gf2n%s_sqr", t->id);
    if (is_inline(t))
        return;
    EXPECT(reference_is_square_root(ref, of_one(t, t->sqrt, a), a), "gf2n%s_sqrt", t->id);
    EXPECT(reference_is_inverse(ref, of_one(t, t->inv, a), a), "gf2n%s_inv", t->id);
    EXPECT(reference_is_inverse(ref, of_one(t, t->inv_vartime, a), a), "gf2n%s_inv_vartime", t->id);
    EXPECT(t->is_zero(&x) == reference_is_zero(ref, a), "gf2n%s_is_zero", t->id);
}

/* The inline fields follow the library's. */
static const typed_field *field_at(int index) {
    return index < typed_field_count ? &typed_fields[index]
                                     : &usable_inline_fields()->fields[index - typed_field_count];
}

static const typed_field *open_typed(int index, reference *ref) {
    random_seed((uint64_t)index);
    reference_open(ref, field_at(index)->modulus);
    return field_at(index);
}

static void random_operand(const typed_field *t, const reference *ref, uint8_t *dst) {
    random_bytes(dst, t->type_size);
    random_elements(ref, dst, 1);
}

START_TEST(arithmetic_matches_the_reference) {
    reference ref;
    const typed_field *t = open_typed(_i, &ref);
    for (int trial = 0; trial < (t->degree <= 128 ? 1000 : 150); trial++) {
        element a;
        element b;
        random_operand(t, &ref, a);
        random_operand(t, &ref, b);
        check_pair(t, &ref, a, b);
        check_one(t, &ref, a);
    }
}
END_TEST

START_TEST(trace_matches_the_reference) {
    reference ref;
    const typed_field *t = open_typed(_i, &ref);
    for (int trial = 0; trial < 24; trial++) {
        element a;
        random_operand(t, &ref, a);
        const typed_value x = value_of(t, a);
        EXPECT(t->trace(&x) == reference_trace(&ref, a), "gf2n%s_trace", t->id);
    }
}
END_TEST

START_TEST(load_and_store_move_exactly_one_element) {
    reference ref;
    const typed_field *t = open_typed(_i, &ref);
    uint8_t *const places[] = {buffer_before_guard(ref.size), buffer_after_guard(ref.size)};
    for (int trial = 0; trial < 100; trial++) {
        uint8_t *packed = places[trial % 2];
        element a;
        element canonical;
        random_operand(t, &ref, a);
        reference_copy(&ref, canonical, a);

        typed_value x = value_of(t, a);
        t->store(packed, &x);
        EXPECT(memcmp(packed, canonical, ref.size) == 0, "gf2n%s_store", t->id);
        t->load(&x, memcpy(packed, a, ref.size));
        EXPECT(memcmp(bytes_of(t, &x), canonical, ref.size) == 0, "gf2n%s_load", t->id);
    }
}
END_TEST

START_TEST(swap_if_swaps_only_when_asked) {
    reference ref;
    const typed_field *t = open_typed(_i, &ref);
    for (int trial = 0; trial < 8; trial++) {
        element a[2];
        typed_value x[2];
        for (int i = 0; i < 2; i++) {
            random_operand(t, &ref, a[i]);
            x[i] = value_of(t, a[i]);
            reference_copy(&ref, a[i], a[i]);
        }
        const int swap = trial % 2;
        t->swap_if(&x[0], &x[1], swap);
        t->swap_if(&x[0], &x[0], swap);
        for (int i = 0; i < 2; i++)
            EXPECT(memcmp(bytes_of(t, &x[i]), a[i ^ swap], ref.size) == 0, "gf2n%s_swap_if", t->id);
    }
}
END_TEST

START_TEST(solve_quadratic_finds_the_even_root_or_writes_nothing) {
    reference ref;
    const typed_field *t = open_typed(_i, &ref);
    int solved = 0;
    for (int trial = 0; trial < 40; trial++) {
        element a;
        element square;
        random_operand(t, &ref, a);
        const typed_value x = value_of(t, a);
        typed_value z = x;
        const gf2n_status status = t->solve_quadratic(&z, trial % 2 ? &z : &x);
        if (reference_trace(&ref, a) == 1) {
            EXPECT(status == GF2N_ERR_NO_SOLUTION && memcmp(z.w, x.w, t->type_size) == 0,
                   "gf2n%s_solve_quadratic, with no root", t->id);
            continue;
        }
        const uint8_t *root = bytes_of(t, &z);
        reference_mul(&ref, square, root, root);
        EXPECT(status == GF2N_OK && root[0] % 2 == 0 && reference_is_sum(&ref, root, square, a),
               "gf2n%s_solve_quadratic", t->id);
        solved++;
    }
    EXPECT(solved > 0 && solved < 40, "gf2n%s: only one outcome was tried", t->id);
    typed_value z = {0};
    EXPECT_STATUS(t->solve_quadratic(NULL, &z), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(t->solve_quadratic(&z, NULL), GF2N_ERR_ARGUMENT);
}
END_TEST

/* Every digit at its largest, the spare bits too. */
START_TEST(all_ones_stays_within_the_tables) {
    reference ref;
    const typed_field *t = open_typed(_i, &ref);
    element ones;
    memset(ones, 0xFF, sizeof ones);
    for (int call = 0; call < 2; call++) /* the first may only build them */
        check_one(t, &ref, ones);
}
END_TEST

START_TEST(every_value_of_the_smallest_fields) {
    reference ref;
    const typed_field *t = open_typed(_i, &ref);
    for (unsigned i = 0; i < 0x10000; i++) {
        const element both = {(uint8_t)i, (uint8_t)(i >> 8)};
        check_one(t, &ref, both);
        if (t->degree <= 8)
            check_pair(t, &ref, &both[0], &both[1]);
    }
}
END_TEST

START_TEST(the_inline_header_has_its_fields_and_takes_the_multiplier) {
    const char *path = usable_inline_fields()->code_path;
    EXPECT(strcmp(path, has_feature("pclmul")  ? "pclmul"
                        : has_feature("pmull") ? "pmull"
                                               : "portable") == 0,
           "it runs %s", path);
    EXPECT(usable_inline_fields()->count == 6 || !GF2N_FULL_MANIFEST, "a field is missing");
}
END_TEST

void add_typed_tests(TCase *tcase) {
    const int with_inline = typed_field_count + usable_inline_fields()->count;
    tcase_add_test(tcase, the_inline_header_has_its_fields_and_takes_the_multiplier);
    tcase_add_loop_test(tcase, arithmetic_matches_the_reference, 0, with_inline);
    tcase_add_loop_test(tcase, trace_matches_the_reference, 0, typed_field_count);
    tcase_add_loop_test(tcase, load_and_store_move_exactly_one_element, 0, with_inline);
    tcase_add_loop_test(tcase, all_ones_stays_within_the_tables, 0, with_inline);
    for (int i = 0; i < with_inline; i++) {
        if (field_at(i)->degree <= 16)
            tcase_add_loop_test(tcase, every_value_of_the_smallest_fields, i, i + 1);
        if (field_at(i)->degree > 128) {
            tcase_add_loop_test(tcase, swap_if_swaps_only_when_asked, i, i + 1);
            tcase_add_loop_test(tcase, solve_quadratic_finds_the_even_root_or_writes_nothing, i,
                                i + 1);
        }
    }
}
