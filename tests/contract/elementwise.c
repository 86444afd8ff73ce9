/* The functions that map arrays to arrays. Each is checked once against the reference, and must
 * then give those same bytes at every length, alignment and permitted overlap. */
#include "contract/contract.h"

typedef enum { ADD, MUL, SQR, SQRT, INV, DIV, SCALE, SCALE_ADD, OPERATION_COUNT } operation;

static const char *const names[] = {"add", "mul", "sqr",   "sqrt",
                                    "inv", "div", "scale", "scale_add"};

typedef struct operands {
    const uint8_t *a, *b;
    const uint8_t *c;   /* one element */
    const uint8_t *old; /* what dst holds beforehand */
} operands;

static bool has_zero(const subject *s, const uint8_t *array, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (reference_is_zero(&s->ref, array + i * s->size))
            return true;
    return false;
}

static void call(const subject *s, operation op, uint8_t *dst, operands in, size_t count) {
    const gf2n_field *f = s->field;
    const bool divides_by_zero =
        (op == INV || op == DIV) && has_zero(s, op == INV ? in.a : in.b, count);
    const gf2n_status status = divides_by_zero ? GF2N_ERR_ZERO : GF2N_OK;
    switch (op) {
    case ADD: gf2n_add(f, dst, in.a, in.b, count); break;
    case MUL: gf2n_mul(f, dst, in.a, in.b, count); break;
    case SQR: gf2n_sqr(f, dst, in.a, count); break;
    case SQRT: gf2n_sqrt(f, dst, in.a, count); break;
    case INV: EXPECT_STATUS(gf2n_inv(f, dst, in.a, count), status); break;
    case DIV: EXPECT_STATUS(gf2n_div(f, dst, in.a, in.b, count), status); break;
    case SCALE: gf2n_scale(f, dst, in.c, in.a, count); break;
    default: gf2n_scale_add(f, dst, in.c, in.a, count); break;
    }
}

static bool is_right(const reference *ref, operation op, const uint8_t *result, operands in) {
    element product;
    switch (op) {
    case ADD: return reference_is_sum(ref, result, in.a, in.b);
    case MUL: return reference_is_product(ref, result, in.a, in.b);
    case SQR: return reference_is_product(ref, result, in.a, in.a);
    case SQRT: return reference_is_square_root(ref, result, in.a);
    case INV: return reference_is_inverse(ref, result, in.a);
    case DIV: return reference_is_quotient(ref, result, in.a, in.b);
    case SCALE: return reference_is_product(ref, result, in.c, in.a);
    default:
        reference_mul(ref, product, in.c, in.a);
        return reference_is_sum(ref, result, in.old, product);
    }
}

static operands from_offset(operands in, size_t at) {
    return (operands){in.a + at, in.b + at, in.c, in.old + at};
}

static operands random_operands(const subject *s, size_t count) {
    operands in;
    in.a = random_array(&s->ref, count);
    in.b = random_array(&s->ref, count);
    in.old = random_array(&s->ref, count);
    uint8_t *c = buffer_before_guard(s->size);
    random_bytes(c, s->size);
    in.c = c;
    return in;
}

static const uint8_t *checked_result(const subject *s, operation op, operands in, size_t count) {
    const size_t size = count * s->size;
    const operands before = {copy_of(in.a, size), copy_of(in.b, size), copy_of(in.c, s->size),
                             in.old};
    uint8_t *dst = copy_of(in.old, size);
    call(s, op, dst, in, count);
    for (size_t at = 0; at < size; at += s->size)
        EXPECT(is_right(&s->ref, op, dst + at, from_offset(before, at)),
               "%s %s: element %zu of %zu is wrong", s->name, names[op], at / s->size, count);
    EXPECT(memcmp(in.a, before.a, size) == 0 && memcmp(in.b, before.b, size) == 0 &&
               memcmp(in.c, before.c, s->size) == 0,
           "%s %s wrote to an input", s->name, names[op]);
    return dst;
}

START_TEST(every_length_against_guard_pages) {
    enum { LONGEST = 257 };
    const subject *s = subject_at(_i);
    const size_t total = LONGEST * s->size;
    const operands at_end = random_operands(s, LONGEST);
    const operands at_start = {memcpy(buffer_after_guard(total), at_end.a, total),
                               memcpy(buffer_after_guard(total), at_end.b, total), at_end.c,
                               at_end.old};
    uint8_t *dst_at_end = buffer_before_guard(total);
    uint8_t *dst_at_start = buffer_after_guard(total);
    /* Lengths matter to vector code. Backends that go one by one are slow, and get a sample. */
    const size_t step = gf2n_field_backend(s->field) == GF2N_BACKEND_AUTO && s->size <= 16 ? 1 : 37;

    for (operation op = 0; op < OPERATION_COUNT; op++) {
        const uint8_t *expected = checked_result(s, op, at_end, LONGEST);
        for (size_t count = 0; count <= LONGEST; count += count < 20 ? 1 : step) {
            const size_t size = count * s->size;
            const size_t rest = total - size;
            memcpy(dst_at_end, at_end.old, total);
            call(s, op, dst_at_end + rest, from_offset(at_end, rest), count);
            memcpy(dst_at_start, at_end.old, total);
            call(s, op, dst_at_start, at_start, count);
            EXPECT(memcmp(dst_at_end + rest, expected + rest, size) == 0 &&
                       memcmp(dst_at_start, expected, size) == 0,
                   "%s %s is wrong for %zu elements", s->name, names[op], count);
            EXPECT(memcmp(dst_at_end, at_end.old, rest) == 0 &&
                       memcmp(dst_at_start + size, at_end.old + size, rest) == 0,
                   "%s %s wrote outside %zu elements", s->name, names[op], count);
        }
    }
}
END_TEST

START_TEST(every_alignment) {
    const subject *s = subject_at(_i);
    const size_t count = 300 / s->size + 9;
    const size_t size = count * s->size;
    const operands in = random_operands(s, count);
    uint8_t *dst = buffer_after_guard(size + 64);
    uint8_t *a = buffer_after_guard(size + 64);
    uint8_t *b = buffer_after_guard(size + 64);
    for (operation op = 0; op < OPERATION_COUNT; op++) {
        const uint8_t *expected = checked_result(s, op, in, count);
        for (size_t offset = 0; offset < 64; offset += s->size <= 16 ? 1 : 9) {
            const operands moved = {memcpy(a + offset * 5 % 64, in.a, size),
                                    memcpy(b + (63 - offset), in.b, size), in.c, in.old};
            call(s, op, memcpy(dst + offset, in.old, size), moved, count);
            EXPECT(memcmp(dst + offset, expected, size) == 0, "%s %s is wrong at offset %zu",
                   s->name, names[op], offset);
        }
    }
}
END_TEST

START_TEST(results_in_place) {
    enum { OVER_A = 1, OVER_B = 2, OVER_C = 4 };
    const subject *s = subject_at(_i);
    const size_t count = 300 / s->size + 11;
    const size_t size = count * s->size;
    for (operation op = 0; op < OPERATION_COUNT; op++) {
        for (int overlap = 1; overlap <= (OVER_A | OVER_B | OVER_C); overlap++) {
            operands apart = random_operands(s, count);
            uint8_t *dst = copy_of(apart.old, size);
            operands together = apart;
            if (overlap & OVER_A) {
                apart.a = apart.old;
                together.a = dst;
            }
            if (overlap & OVER_B) {
                apart.b = apart.old;
                together.b = dst;
            }
            if (overlap & OVER_C) {
                apart.c = apart.old + s->size;
                together.c = dst + s->size;
            }
            call(s, op, dst, together, count);
            EXPECT(memcmp(dst, checked_result(s, op, apart, count), size) == 0,
                   "%s %s is wrong with overlap %d", s->name, names[op], overlap);
            release_buffers();
        }
    }
}
END_TEST

/* Where the last vector overlaps the one before, it must not read what that one has written. */
START_TEST(in_place_at_every_short_length) {
    const subject *s = subject_at(_i);
    const size_t longest = 140 / s->size + 18;
    operands in = random_operands(s, longest);
    in.a = in.b = in.old;
    uint8_t *dst = buffer_before_guard(longest * s->size);
    for (operation op = 0; op < OPERATION_COUNT; op++) {
        const uint8_t *expected = checked_result(s, op, in, longest);
        for (size_t count = 1; count <= longest; count++) {
            memcpy(dst, in.old, count * s->size);
            call(s, op, dst, (operands){dst, dst, in.c, dst}, count);
            EXPECT(memcmp(dst, expected, count * s->size) == 0, "%s %s is wrong for %zu elements",
                   s->name, names[op], count);
        }
    }
}
END_TEST

/* It need not even start where an element does. */
START_TEST(the_factor_may_lie_anywhere_in_the_result) {
    const subject *s = subject_at(_i);
    for (size_t count = 9; count <= 15; count += 6) {
        const size_t size = count * s->size;
        operands in = random_operands(s, count + 1);
        for (size_t at = 0; at <= size; at += 1 + s->size / 3) {
            uint8_t *room = copy_of(in.old, size + s->size);
            operands apart = {in.a, in.b, in.old + at, in.old + s->size};
            const uint8_t *expected = checked_result(s, SCALE_ADD, apart, count);
            apart.c = room + at;
            call(s, SCALE_ADD, room + s->size, apart, count);
            EXPECT(memcmp(room + s->size, expected, size) == 0, "%s: at byte %zu", s->name, at);
        }
    }
}
END_TEST

START_TEST(no_elements_and_no_buffers) {
    const subject *s = subject_at(_i);
    const element c = {3};
    for (operation op = 0; op < OPERATION_COUNT; op++)
        call(s, op, NULL, (operands){NULL, NULL, c, NULL}, 0);
}
END_TEST

START_TEST(scaling_by_zero_and_one) {
    const subject *s = subject_at(_i);
    operands in = random_operands(s, 150);
    for (uint8_t value = 0; value <= 1; value++) {
        element c = {0};
        if (value == 1)
            reference_one(&s->ref, c);
        in.c = c;
        checked_result(s, SCALE, in, 150);
        checked_result(s, SCALE_ADD, in, 150);
    }
}
END_TEST

/* Long enough to span several of the chunks that share an inversion. */
START_TEST(a_lone_zero_in_a_long_array) {
    const subject *s = subject_at(_i);
    const size_t count = 17000 / s->size + 3;
    operands in = random_operands(s, count);
    uint8_t *divisors = copy_of(in.a, count * s->size);
    in.a = in.b = divisors;
    for (size_t i = 0; i < count; i++)
        if (reference_is_zero(&s->ref, divisors + i * s->size))
            divisors[i * s->size] |= 2;
    checked_result(s, INV, in, count);

    uint8_t *dst = buffer_before_guard(count * s->size);
    const size_t places[] = {0, count / 2, count - 1};
    for (size_t i = 0; i < COUNT(places); i++) {
        memset(divisors + places[i] * s->size, 0, s->size);
        call(s, INV, dst, in, count);
        divisors[places[i] * s->size] = 1;
    }
    memset(divisors + count / 3 * s->size, 0, s->size);
    in.a = in.old;
    checked_result(s, DIV, in, count);
    memset(divisors, 0, count * s->size);
    checked_result(s, DIV, in, 40);
}
END_TEST

START_TEST(every_pair_in_the_smallest_fields) {
    const subject *s = subject_at(_i);
    uint8_t *a = buffer_before_guard(256);
    uint8_t *b = buffer_before_guard(256);
    for (size_t shift = 0; shift < 256; shift++) {
        for (size_t i = 0; i < 256; i++) {
            a[i] = (uint8_t)i;
            b[i] = (uint8_t)(i + shift);
        }
        for (operation op = 0; op < OPERATION_COUNT; op++) {
            uint8_t dst[256];
            const operands in = {a, b, &a[shift], b};
            call(s, op, memcpy(dst, b, 256), in, 256);
            for (size_t i = 0; i < 256; i++)
                EXPECT(is_right(&s->ref, op, &dst[i], from_offset(in, i)),
                       "%s %s is wrong at %zu, %zu", s->name, names[op], i, shift);
        }
    }
}
END_TEST

START_TEST(division_checks_its_arguments) {
    const gf2n_field *f = subject_at(_i)->field;
    const element a = {2};
    element dst = {0xAA};
    EXPECT_STATUS(gf2n_inv(NULL, dst, a, 1), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_inv(f, NULL, a, 1), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_inv(f, dst, NULL, 1), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_inv(f, dst, a, SIZE_MAX), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_div(NULL, dst, a, a, 1), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_div(f, NULL, a, a, 1), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_div(f, dst, NULL, a, 1), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_div(f, dst, a, NULL, 1), GF2N_ERR_ARGUMENT);
    EXPECT_STATUS(gf2n_div(f, dst, a, a, SIZE_MAX), GF2N_ERR_ARGUMENT);
    EXPECT(dst[0] == 0xAA, "a refused call wrote its result");
}
END_TEST

void add_elementwise_tests(TCase *tcase) {
    ADD_FOR_EACH_SUBJECT(tcase, every_length_against_guard_pages);
    ADD_FOR_EACH_SUBJECT(tcase, every_alignment);
    ADD_FOR_EACH_SUBJECT(tcase, results_in_place);
    ADD_FOR_EACH_SUBJECT(tcase, no_elements_and_no_buffers);
    ADD_FOR_EACH_SUBJECT(tcase, scaling_by_zero_and_one);
    ADD_FOR_EACH_SUBJECT(tcase, a_lone_zero_in_a_long_array);
    ADD_FOR_EACH_SUBJECT(tcase, division_checks_its_arguments);
    for (int i = 0; i < subject_count(); i++) {
        if (gf2n_field_backend(subject_at(i)->field) == GF2N_BACKEND_AUTO) {
            tcase_add_loop_test(tcase, in_place_at_every_short_length, i, i + 1);
            tcase_add_loop_test(tcase, the_factor_may_lie_anywhere_in_the_result, i, i + 1);
        }
        if (subject_at(i)->size == 1)
            tcase_add_loop_test(tcase, every_pair_in_the_smallest_fields, i, i + 1);
    }
}
