/* Fan and Hasan's multiplication in a type II optimal normal basis, with no carry-less multiplier.
 *
 * In the permuted basis of normal/product.h, continue b's coefficients both ways by b_0 = 0 and
 * b_k = b_-k = b_(2m+1-k). Coefficient i of the product is the sum over j of a_j (b_(i-j) +
 * b_(i+j)). The first half is a Toeplitz matrix times a, and the second is one times a reversed.
 *
 * The order is padded from m to a whole number of equal digits. The vectors gain zeros and the
 * extra results are dropped, so it does not matter what the matrices gain.
 */
#include "runtime/by_element.h"

#include "arith/bit_order.h"
#include "core/words.h"
#include "normal/permute.h"
#include "papers/toeplitz.h"

enum {
    MAX_DIGITS = 81,
    MARGIN = 3 /* words: they cover the padding, which is under a bit a digit, and one digit more */
};

typedef struct digits {
    size_t count;
    unsigned bits;
} digits;

static digits digits_for(unsigned m, unsigned ways) {
    unsigned count = 1;
    while (64 * count < m)
        count *= ways;
    return (digits){count, (m + count - 1) / count};
}

static void cut_into_digits(uint64_t *r, size_t count, unsigned bits, const uint64_t *a,
                            size_t first_bit) {
    for (size_t i = 0; i < count; i++, first_bit += bits)
        r[i] = word_lowered(a, first_bit / 64, first_bit % 64) & UINT64_MAX >> (64 - bits);
}

/* NOLINTBEGIN(clang-analyzer-core.*): the analyzer loses track of the count of words */
/* r += a * x^shift, where a has w words and r has room. */
static void add_at(uint64_t *r, const uint64_t *a, size_t w, size_t shift) {
    for (size_t i = 0; i < w; i++) {
        r[shift / 64 + i] ^= a[i] << shift % 64;
        r[shift / 64 + i + 1] ^= a[i] >> 1 >> (63 - shift % 64);
    }
}
/* NOLINTEND(clang-analyzer-core.*) */

/* An element's permuted bits, both ways round, each followed by zeros. */
typedef struct operand {
    uint64_t forwards[GF2N_MAX_WORDS + MARGIN], reversed[GF2N_MAX_WORDS + MARGIN];
} operand;

static void read_operand(const gf2n_normal_basis *basis, operand *r, const uint64_t *a) {
    const size_t w = word_count(&basis->spec);
    for (size_t i = 0; i < basis->benes_words + MARGIN; i++) {
        r->forwards[i] = i < w ? a[i] : 0;
        r->reversed[i] = 0;
    }
    gf2n_normal_permute(basis, r->forwards, FORWARDS);
    for (size_t i = 0; i < w; i++)
        r->reversed[w - 1 - i] = word_reversed(r->forwards[i]);
}

/* Writes b_k for k from -m to 2m, and returns the bit that holds b_0. */
static size_t continue_both_ways(const gf2n_normal_basis *basis, uint64_t *sequence,
                                 const uint64_t *b) {
    const size_t w = word_count(&basis->spec);
    const size_t origin = 64 * (MARGIN + w);
    operand permuted;
    read_operand(basis, &permuted, b);
    memset(sequence, 0, (3 * w + 2 * MARGIN) * sizeof *sequence);
    add_at(sequence, permuted.reversed, w, origin - 64 * w);
    add_at(sequence, permuted.forwards, w, origin + 1);
    add_at(sequence, permuted.reversed, w, origin + 2 * basis->spec.degree + 1 - 64 * w);
    return origin;
}

static void multiply(const gf2n_field *f, unsigned ways, toeplitz_function *product, uint64_t *r,
                     const uint64_t *a, const uint64_t *b) {
    const gf2n_normal_basis *basis = normal_basis_of(f);
    const unsigned m = basis->spec.degree;
    const size_t w = word_count(&basis->spec);
    const digits d = digits_for(m, ways);
    uint64_t sequence[3 * GF2N_MAX_WORDS + 2 * MARGIN];
    const size_t corner = continue_both_ways(basis, sequence, b) - (d.count * d.bits - 1);
    operand permuted;
    read_operand(basis, &permuted, a);

    uint64_t sum[GF2N_MAX_WORDS + MARGIN];
    memset(sum, 0, (basis->benes_words + MARGIN) * sizeof *sum);
    for (unsigned half = 0; half < 2; half++) {
        uint64_t matrix[2 * MAX_DIGITS];
        uint64_t vector[MAX_DIGITS];
        uint64_t result[MAX_DIGITS];
        uint64_t scratch[4 * MAX_DIGITS];
        cut_into_digits(matrix, 2 * d.count, d.bits, sequence, corner + half * (m + 1));
        cut_into_digits(vector, d.count, d.bits, half ? permuted.reversed : permuted.forwards,
                        half * (64 * w - m));
        product(result, matrix, vector, d.count, d.bits, scratch);
        for (size_t i = 0; i < d.count; i++)
            add_at(sum, &result[i], 1, i * d.bits);
    }
    /* The network leaves the bits from m up where they are. */
    gf2n_normal_permute(basis, sum, BACKWARDS);
    copy_words(f, r, sum);
    r[w - 1] &= top_word_mask(&basis->spec);
}

/* NOLINTBEGIN(misc-no-recursion): each level divides the count, so the depth is at most 7 */
#define DEFINE_TOEPLITZ(ways, splitting)                                                           \
    static GF2N_NOINLINE void product_##ways(uint64_t *r, const uint64_t *t, const uint64_t *v,    \
                                             size_t count, unsigned bits, uint64_t *scratch) {     \
        toeplitz_level(&(splitting), product_##ways, r, t, v, count, bits, scratch);               \
    }                                                                                              \
    static void mul_##ways(const gf2n_field *f, uint64_t *r, const uint64_t *a,                    \
                           const uint64_t *b) {                                                    \
        multiply(f, ways, product_##ways, r, a, b);                                                \
    }                                                                                              \
    static const gf2n_method method_##ways = {.mul = mul_##ways, .square = gf2n_normal_square};    \
    const gf2n_ops gf2n_toeplitz##ways = {.name = "toeplitz" #ways, NORMAL_OPS_BY(method_##ways)}

DEFINE_TOEPLITZ(2, two_ways);
DEFINE_TOEPLITZ(3, three_ways);
/* NOLINTEND(misc-no-recursion) */
