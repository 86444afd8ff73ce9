/* What polynomials, matrices and blocks ask of the heap. Each allocation is made to fail in turn.
 */
#include "algebra/algebra.h"
#include "memory/heap.h"
#include "support/open.h"

enum { ROOM = 1 << 16, FILLER = 0x5C };

static uint8_t out[ROOM], untouched[ROOM];

/* Whether the call reached the allocation that fails. Either way it must leave nothing behind. */
static bool met_the_failure(const char *call, int failing, gf2n_status status) {
    const heap_use use = stop_watching_heap();
    EXPECT(use.live == 0 && use.freed_unwiped == 0, "%s leaves memory, or its contents", call);
    if (use.calls < failing) {
        EXPECT(status == GF2N_OK && failing > 1, "%s: %s", call, gf2n_strerror(status));
        return false;
    }
    EXPECT(status == GF2N_ERR_MEMORY && memcmp(out, untouched, ROOM) == 0,
           "%s mishandles the failure of allocation %d", call, failing);
    return true;
}

#define DESPITE_FAILURES(work)                                                                     \
    for (int failing_ = 1;; failing_++) {                                                          \
        memcpy(out, memset(untouched, FILLER, ROOM), ROOM);                                        \
        watch_heap((refusals){.call = failing_});                                                  \
        if (!met_the_failure(#work, failing_, work))                                               \
            break;                                                                                 \
    }

static subject open_subject(unsigned degree) {
    subject s = {.field = open_degree(degree, GF2N_BASIS_POLYNOMIAL, GF2N_BACKEND_AUTO)};
    s.ref = reference_for(s.field);
    s.size = s.ref.size;
    return s;
}

static uint8_t *nonzero_array(const subject *s, size_t count) {
    uint8_t *a = random_array(&s->ref, count);
    for (size_t i = 0; i < count; i++)
        a[i * s->size] |= 1;
    return a;
}

START_TEST(polynomials) {
    const subject s = open_subject(32);
    const subject tiny = open_subject(2);
    const gf2n_field *f = s.field;
    const uint8_t *a = nonzero_array(&s, 2048);
    const uint8_t *points = distinct_points(&s, 2048);
    uint8_t *p = buffer_before_guard(41 * s.size);
    size_t count = 0;
    DESPITE_FAILURES(gf2n_poly_mul(f, out, a, 100, a, 150))
    DESPITE_FAILURES(gf2n_poly_mul(f, out, a, 257, a, 900))
    DESPITE_FAILURES(gf2n_poly_mul(tiny.field, out, a, 4096, a, 4096))
    DESPITE_FAILURES(gf2n_poly_divrem(f, out, out + ROOM / 2, a, 900, a, 300))
    DESPITE_FAILURES(gf2n_poly_eval(f, out, a, 9, points, 9))
    DESPITE_FAILURES(gf2n_poly_eval(f, out, a, 2048, points, 2048))
    DESPITE_FAILURES(gf2n_poly_interpolate(f, out, points, a, 100))
    DESPITE_FAILURES(gf2n_poly_gcd_vartime(f, out, &count, a, 900, points, 300))
    DESPITE_FAILURES(gf2n_poly_recurrence_vartime(f, out, &count, a, 20))
    DESPITE_FAILURES(gf2n_poly_roots_vartime(tiny.field, out, &count, a, 20))
    gf2n_one(f, p);
    for (size_t i = 0; i < 40; i++) {
        uint8_t factor[8] = {[4] = 1};
        EXPECT_OK(gf2n_poly_mul(f, p, p, i + 1, memcpy(factor, points + 4 * i, 4), 2));
    }
    DESPITE_FAILURES(gf2n_poly_roots_vartime(f, out, &count, p, 41))
    EXPECT(count == 40, "%zu roots", count);
    gf2n_field_free(tiny.field);
    gf2n_field_free(s.field);
}
END_TEST

START_TEST(matrices) {
    const subject s = open_subject(_i == 0 ? 64 : 65);
    const size_t n = 20;
    uint8_t *a = buffer_before_guard(n * n * s.size);
    random_bytes(a, n * n * s.size);
    DESPITE_FAILURES(gf2n_matrix_mul(s.field, out, a, a, n, n, n))
    DESPITE_FAILURES(gf2n_matrix_invert(s.field, out, a, n))
    DESPITE_FAILURES(gf2n_matrix_solve(s.field, out, a, a, n, 2))
    DESPITE_FAILURES(gf2n_matrix_echelon_vartime(s.field, out, NULL, n, n))
    gf2n_field_free(s.field);
}
END_TEST

static gf2n_status make_and_free_a_transform(const gf2n_field *f) {
    gf2n_fft *fft = NULL;
    const gf2n_status status = gf2n_fft_new(&fft, f, 12);
    gf2n_fft_free(fft);
    return status;
}

START_TEST(transforms) {
    const subject s = open_subject(32);
    gf2n_fft *fft = NULL;
    DESPITE_FAILURES(make_and_free_a_transform(s.field))
    EXPECT_OK(gf2n_fft_new(&fft, s.field, 12));
    watch_heap((refusals){0});
    gf2n_fft_forward(fft, out, untouched);
    gf2n_fft_inverse(fft, out, NULL);
    EXPECT(stop_watching_heap().calls == 0, "a transform allocates");
    gf2n_fft_free(fft);
    gf2n_field_free(s.field);
}
END_TEST

START_TEST(blocks) {
    const subject s = open_subject(16);
    uint16_t *block = (void *)buffer_before_guard(65535 * sizeof *block);
    for (unsigned parity = 512; parity <= 513; parity++) {
        gf2n_rs16 *rs = NULL;
        watch_heap((refusals){.call = 1});
        const gf2n_status refused = gf2n_rs16_new(&rs, s.field, parity, 1, 1);
        const gf2n_status made = gf2n_rs16_new(&rs, s.field, parity, 1, 1);
        const size_t bytes = stop_watching_heap().bytes;
        EXPECT(refused == GF2N_ERR_MEMORY && made == GF2N_OK && bytes < (6 << 16) + 530 * parity,
               "a code takes %zu bytes", bytes);

        block[0] = 1;
        watch_heap((refusals){.heap = true});
        const gf2n_status decoded = gf2n_rs16_decode(rs, block, 65535, NULL, 0, NULL, NULL);
        const gf2n_status encoded = gf2n_rs16_encode(rs, block, 65535);
        (void)stop_watching_heap();
        EXPECT(decoded == encoded && encoded == (parity == 512 ? GF2N_OK : GF2N_ERR_MEMORY) &&
                   block[0] == parity - 512 && block[65534] == 0,
               "%u parity symbols without a heap", parity);
        gf2n_rs16_free(rs);
    }
    gf2n_field_free(s.field);
}
END_TEST

void add_tests(Suite *suite) {
    TCase *tcase = add_case(suite, "allocations");
    tcase_add_test(tcase, polynomials);
    tcase_add_loop_test(tcase, matrices, 0, 2);
    tcase_add_test(tcase, transforms);
    tcase_add_test(tcase, blocks);
}
