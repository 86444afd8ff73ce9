#include "reference/reference.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS = MAX_ELEMENT_SIZE / 8 + 1 };

void reference_open(reference *ref, const char *modulus) {
    memset(ref, 0, sizeof *ref);
    const char *over = strstr(modulus, " over ");
    if (over != NULL) {
        ref->base_bits = (unsigned)strtoul(over + strlen(" over "), NULL, 10);
        ref->modulus[0] = ref->base_bits == 8 ? 0x11D : 0x1100B;
    }
    for (const char *term = modulus; term != NULL; term = strchr(term, '+')) {
        term += *term == '+';
        char *x = NULL;
        const unsigned long coefficient = strtoul(term, &x, 10);
        unsigned exponent = x[0] == 'x';
        if (x[0] == 'x' && x[1] == '^')
            exponent = (unsigned)strtoul(x + 2, NULL, 10);
        if (over != NULL)
            ref->tower_modulus[exponent] = (uint16_t)(x == term ? 1 : coefficient);
        else
            ref->modulus[exponent / 64] |= UINT64_C(1) << exponent % 64;
        if (exponent > ref->degree)
            ref->degree = exponent;
    }
    if (over != NULL)
        ref->degree *= ref->base_bits;
    ref->size = (ref->degree + 7) / 8;
}

void reference_open_normal(reference *ref, unsigned degree) {
    *ref = (reference){.degree = degree, .size = (degree + 7) / 8, .is_normal = true};
}

void reference_copy(const reference *ref, uint8_t *dst, const uint8_t *a) {
    memmove(dst, a, ref->size);
    dst[ref->size - 1] &= (uint8_t)(0xFF >> (8 * ref->size - ref->degree));
}

void reference_add(const reference *ref, uint8_t *dst, const uint8_t *a, const uint8_t *b) {
    for (size_t i = 0; i < ref->size; i++)
        dst[i] = a[i] ^ b[i];
    reference_copy(ref, dst, dst);
}

/* In a tower, y generates the base field. */
static uint16_t times_y(const reference *ref, uint64_t a) {
    return (uint16_t)(a << 1 ^ (a >> (ref->base_bits - 1)) * ref->modulus[0]);
}

static uint16_t base_mul(const reference *ref, uint16_t a, unsigned b) {
    unsigned product = 0;
    for (; b != 0; b >>= 1, a = times_y(ref, a))
        product ^= (b & 1) * a;
    return (uint16_t)product;
}

static void tower_mul(const reference *ref, uint8_t *dst, const uint8_t *a, const uint8_t *b) {
    const unsigned k = ref->base_bits;
    const size_t m = ref->degree / k;
    uint16_t factor[MAX_TOWER_LENGTH];
    uint16_t product[2 * MAX_TOWER_LENGTH] = {0};
    for (size_t i = 0; i < m; i++)
        factor[i] = (uint16_t)(k == 8 ? a[i] : a[2 * i] | a[2 * i + 1] << 8);

    /* Bit t of b's coefficient j stands for y^t x^j. */
    for (unsigned t = 0; t < k; t++) {
        for (size_t j = 0; j < m; j++) {
            const unsigned is_set = b[(k * j + t) / 8] >> t % 8 & 1U;
            for (size_t i = 0; i < m; i++)
                product[i + j] ^= (uint16_t)(is_set * factor[i]);
        }
        for (size_t i = 0; i < m; i++)
            factor[i] = times_y(ref, factor[i]);
    }
    for (size_t top = 2 * m - 2; top >= m; top--)
        for (size_t e = 0; e < m; e++)
            product[top - m + e] ^= base_mul(ref, product[top], ref->tower_modulus[e]);
    for (size_t i = 0; i < ref->size; i++)
        dst[i] = (uint8_t)(k == 8 ? product[i] : product[i / 2] >> i % 2 * 8);
}

/* Bit i stands for g^e + g^-e, where e = 2^i and g^p = 1 for p = 2m + 1. So this multiplies
 * polynomials in g. It lays out two periods of a, in which a times any power of g is a window. */
static void normal_mul(const reference *ref, uint8_t *dst, const uint8_t *a, const uint8_t *b) {
    const size_t m = ref->degree;
    const size_t p = 2 * m + 1;
    const size_t words = m / 64 + 1; /* the powers up to m decide the product */
    uint64_t periods[4 * MAX_WORDS];
    uint64_t product[MAX_WORDS];
    memset(periods, 0, 32 * words);
    memset(product, 0, 8 * words);
    for (size_t i = 0, e = 1; i<m; i++, e = 2 * e> p ? 2 * e - p : 2 * e) {
        const size_t places[] = {e, p - e, p + e, 2 * p - e};
        for (size_t k = 0; k < 4; k++)
            periods[places[k] / 64] |= (uint64_t)(a[i / 8] >> i % 8 & 1) << places[k] % 64;
    }
    for (size_t i = 0, e = 1; i<m; i++, e = 2 * e> p ? 2 * e - p : 2 * e) {
        const size_t starts[] = {e, p - e};
        const uint64_t is_set = (uint64_t)(b[i / 8] >> i % 8 & 1);
        for (size_t k = 0; k < 2; k++) {
            const uint64_t *window = periods + starts[k] / 64;
            const size_t bit = starts[k] % 64;
            for (size_t j = 0; j < words; j++)
                product[j] ^= is_set * (window[j] >> bit | window[j + 1] << 1 << (63 - bit));
        }
    }
    memset(dst, 0, ref->size);
    for (size_t i = 0, e = 1; i<m; i++, e = 2 * e> p ? 2 * e - p : 2 * e) {
        const size_t place = e <= m ? e : p - e;
        dst[i / 8] |= (uint8_t)((product[place / 64] >> place % 64 & 1) << i % 8);
    }
}

void reference_mul(const reference *ref, uint8_t *dst, const uint8_t *a, const uint8_t *b) {
    if (ref->base_bits != 0 || ref->is_normal) {
        (ref->is_normal ? normal_mul : tower_mul)(ref, dst, a, b);
        return;
    }
    const unsigned n = ref->degree;
    const size_t words = n / 64 + 1;
    element canonical;
    uint64_t factor[MAX_WORDS];
    uint64_t product[MAX_WORDS];
    reference_copy(ref, canonical, a);
    memset(factor, 0, 8 * words);
    memset(product, 0, 8 * words);
    for (size_t i = 0; i < ref->size; i++)
        factor[i / 8] |= (uint64_t)canonical[i] << i % 8 * 8;

    /* From b's top bit down: multiply by x, subtract the modulus on overflow, add a if set. */
    for (unsigned bit = n; bit-- > 0;) {
        const uint64_t overflows = product[(n - 1) / 64] >> (n - 1) % 64 & 1;
        const uint64_t is_set = (uint64_t)(b[bit / 8] >> bit % 8 & 1);
        for (size_t i = words; i-- > 0;)
            product[i] = (product[i] << 1 | (i > 0 ? product[i - 1] >> 63 : 0)) ^
                         overflows * ref->modulus[i] ^ is_set * factor[i];
    }
    for (size_t i = 0; i < ref->size; i++)
        dst[i] = (uint8_t)(product[i / 8] >> i % 8 * 8);
}

void reference_from_integer(const reference *ref, uint8_t *dst, uint64_t value) {
    for (size_t i = 0; i < ref->size; i++, value >>= 8)
        dst[i] = (uint8_t)value;
}

void reference_one(const reference *ref, uint8_t *dst) {
    memset(dst, ref->is_normal ? 0xFF : 0, ref->size);
    dst[0] |= 1;
    reference_copy(ref, dst, dst);
}

bool reference_is_zero(const reference *ref, const uint8_t *a) {
    static const element zero;
    return reference_is_sum(ref, zero, zero, a);
}

int reference_trace(const reference *ref, const uint8_t *a) {
    element conjugate;
    element sum = {0};
    reference_copy(ref, conjugate, a);
    for (unsigned i = 0; i < ref->degree; i++) {
        reference_add(ref, sum, sum, conjugate);
        reference_mul(ref, conjugate, conjugate, conjugate);
    }
    return !reference_is_zero(ref, sum);
}

bool reference_is_sum(const reference *ref, const uint8_t *result, const uint8_t *a,
                      const uint8_t *b) {
    element sum;
    reference_add(ref, sum, a, b);
    return memcmp(result, sum, ref->size) == 0;
}

bool reference_is_product(const reference *ref, const uint8_t *result, const uint8_t *a,
                          const uint8_t *b) {
    element product;
    reference_mul(ref, product, a, b);
    return memcmp(result, product, ref->size) == 0;
}

static bool is_canonical(const reference *ref, const uint8_t *a) {
    return a[ref->size - 1] >> (8 - (8 * ref->size - ref->degree)) == 0;
}

bool reference_is_quotient(const reference *ref, const uint8_t *result, const uint8_t *a,
                           const uint8_t *b) {
    element dividend;
    reference_copy(ref, dividend, a);
    return is_canonical(ref, result) &&
           (reference_is_zero(ref, b) ? reference_is_zero(ref, result)
                                      : reference_is_product(ref, dividend, result, b));
}

bool reference_is_inverse(const reference *ref, const uint8_t *result, const uint8_t *a) {
    element one;
    reference_one(ref, one);
    return reference_is_quotient(ref, result, one, a);
}

bool reference_is_square_root(const reference *ref, const uint8_t *result, const uint8_t *a) {
    element square;
    reference_copy(ref, square, a);
    return is_canonical(ref, result) && reference_is_product(ref, square, result, result);
}

void reference_dot(const reference *ref, uint8_t *sum, const uint8_t *a, const uint8_t *b,
                   size_t count) {
    element product;
    reference_from_integer(ref, sum, 0);
    for (size_t i = 0; i < count; i++) {
        reference_mul(ref, product, a + i * ref->size, b + i * ref->size);
        reference_add(ref, sum, sum, product);
    }
}

void reference_dot_bits(const reference *ref, uint8_t *sum, const uint8_t *bits, const uint8_t *a,
                        size_t count) {
    element total = {0};
    for (size_t i = 0; i < count; i++)
        if (bits[i / 8] >> i % 8 & 1)
            reference_add(ref, total, total, a + i * ref->size);
    memcpy(sum, total, ref->size);
}

void reference_horner(const reference *ref, uint8_t *acc, const uint8_t *x, const uint8_t *a,
                      size_t count) {
    reference_copy(ref, acc, acc);
    for (size_t i = 0; i < count; i++) {
        reference_add(ref, acc, acc, a + i * ref->size);
        reference_mul(ref, acc, acc, x);
    }
}

void reference_pow(const reference *ref, uint8_t *dst, const uint8_t *a, const uint8_t *exponent,
                   size_t exponent_size) {
    element square;
    reference_copy(ref, square, a);
    reference_one(ref, dst);
    for (size_t bit = 0; bit < 8 * exponent_size; bit++) {
        if (exponent[bit / 8] >> bit % 8 & 1)
            reference_mul(ref, dst, dst, square);
        reference_mul(ref, square, square, square);
    }
}
