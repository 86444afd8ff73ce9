/* Schoenhage's product, for fields with too few points for the additive FFT.
 *
 * Modulo x^2L + x^L + 1, x has the order 3L and x^L is a cube root of 1. So the operands are cut
 * into pieces of at most L coefficients, whose products that modulus leaves whole, and a transform
 * of radix 3 convolves the pieces. It needs nothing of the field but addition. Pieces are kept
 * modulo x^3L + 1, a multiple of the modulus, where a product by a power of x is a rotation.
 *
 * NOLINTBEGIN(misc-no-recursion): the count falls to a third each time */
#include "algebra/ring.h"

typedef struct convolution {
    const gf2n_field *field;
    size_t size;
    size_t pieces, length; /* how many there are, and how long they start */
    size_t third, order;   /* L and 3L */
    uint8_t *spare;        /* three pieces */
} convolution;

static uint8_t *piece(const convolution *c, uint8_t *pieces, size_t i) {
    return pieces + i * c->order * c->size;
}

/* sum += a * x^exponent */
static void add_rotated(const convolution *c, uint8_t *sum, const uint8_t *a, size_t exponent) {
    const size_t unwrapped = c->order - exponent;
    gf2n_add(c->field, sum + exponent * c->size, sum + exponent * c->size, a, unwrapped);
    gf2n_add(c->field, sum, sum, a + unwrapped * c->size, exponent);
}

/* The inverse needs no division, as 3 is 1 here. */
static void do_butterflies(const convolution *c, uint8_t *pieces, size_t count, bool is_inverse) {
    const size_t apart = count / 3;
    for (size_t j = 0; j < apart; j++) {
        const size_t twiddle = c->order / count * j;
        clear_elements(c->field, c->spare, 3 * c->order);
        for (size_t to = 0; to < 3; to++) {
            for (size_t from = 0; from < 3; from++) {
                const size_t exponent =
                    (to * from * c->third + (is_inverse ? from : to) * twiddle) % c->order;
                add_rotated(c, piece(c, c->spare, to), piece(c, pieces, j + from * apart),
                            is_inverse ? c->order - exponent : exponent);
            }
        }
        for (size_t to = 0; to < 3; to++)
            memcpy(piece(c, pieces, j + to * apart), piece(c, c->spare, to), c->order * c->size);
    }
}

/* The values are left in the order that the inverse takes. */
static void transform(const convolution *c, uint8_t *pieces, size_t count, bool is_inverse) {
    if (!is_inverse)
        do_butterflies(c, pieces, count, false);
    for (size_t first = 0; count > 3 && first < count; first += count / 3)
        transform(c, piece(c, pieces, first), count / 3, is_inverse);
    if (is_inverse)
        do_butterflies(c, pieces, count, true);
}

static void cut_and_transform(const convolution *c, uint8_t *pieces, gf2n_poly a) {
    clear_elements(c->field, pieces, c->pieces * c->order);
    for (size_t i = 0, first = 0; first < a.count; i++, first += c->length)
        memcpy(piece(c, pieces, i), a.terms + first * c->size,
               GF2N_MIN(c->length, a.count - first) * c->size);
    transform(c, pieces, c->pieces, false);
}

static gf2n_poly reduced(const convolution *c, uint8_t *a) {
    const size_t run = c->third * c->size;
    gf2n_add(c->field, a, a, a + 2 * run, c->third);
    gf2n_add(c->field, a + run, a + run, a + 2 * run, c->third);
    return (gf2n_poly){a, 2 * c->third};
}

void gf2n_multiply_by_ternary_fft(gf2n_ring *r, uint8_t *dst, gf2n_poly a, gf2n_poly b) {
    const gf2n_field *f = r->field;
    const size_t total = a.count + b.count - 1;
    convolution c = {.field = f, .size = r->size, .pieces = 3};
    /* The count of pieces must divide 3L. With more of them, that would round L up too far. */
    while (9 * c.pieces * c.pieces <= 2 * total)
        c.pieces *= 3;
    c.length = (total + c.pieces - 1) / c.pieces;
    c.order = (3 * c.length + c.pieces - 1) / c.pieces * c.pieces;
    c.third = c.order / 3;
    uint8_t *x = take_terms(r, (2 * c.pieces + 3) * c.order);
    if (x == NULL)
        return;
    uint8_t *y = piece(&c, x, c.pieces);
    c.spare = piece(&c, y, c.pieces);

    cut_and_transform(&c, x, a);
    cut_and_transform(&c, y, b);
    for (size_t i = 0; i < c.pieces; i++) {
        uint8_t *product = piece(&c, x, i);
        gf2n_multiply(r, c.spare, reduced(&c, product), reduced(&c, piece(&c, y, i)));
        memcpy(product, c.spare, c.order * c.size);
        gf2n_add(f, product, product, piece(&c, c.spare, 1), c.third - 1);
    }
    transform(&c, x, c.pieces, true);
    clear_elements(f, dst, total);
    for (size_t i = 0, first = 0; first < total; i++, first += c.length)
        gf2n_add(f, dst + first * c.size, dst + first * c.size, reduced(&c, piece(&c, x, i)).terms,
                 GF2N_MIN(2 * c.length - 1, total - first));
}

/* NOLINTEND(misc-no-recursion) */
