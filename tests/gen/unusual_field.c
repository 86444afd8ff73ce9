/* unusual_fields.sh compiles this once for each field and instruction set: the typed kernels alone,
 * against the reference. */
#include "core/instance.h"

#include "builtin/scalar.c"  /* NOLINT(bugprone-suspicious-include) */
#include "builtin/vartime.c" /* NOLINT(bugprone-suspicious-include) */

#include "reference/random.h"
#include "reference/reference.h"

#if GF2N_DEGREE <= 128
#define CALL(result, function, ...) result = function(__VA_ARGS__)
#define PASS(a) a
#else
#define CALL(result, function, ...) function(&(result), __VA_ARGS__)
#define PASS(a) &(a)
#endif

static typed_element typed_of(const uint8_t *packed) {
    uint64_t words[GF2N_WORDS];
    unpack_element(SPEC, words, packed);
    return typed_from_words(words);
}

static const uint8_t *packed_of(typed_element a) {
    static element packed;
    uint64_t words[GF2N_WORDS];
    typed_to_words(words, &a);
    pack_element(SPEC, packed, words);
    return packed;
}

int main(void) {
    reference ref;
    reference_open(&ref, SPEC->modulus);
    int wrong = 0;
    for (int trial = 0; trial < 40; trial++) {
        element a;
        element b;
        random_elements(&ref, a, 1);
        random_elements(&ref, b, 1);
        const typed_element x = typed_of(a);
        const typed_element y = typed_of(b);
        typed_element r;
        CALL(r, scalar_mul, PASS(x), PASS(y));
        wrong += !reference_is_product(&ref, packed_of(r), a, b);
        CALL(r, scalar_sqr, PASS(x));
        wrong += !reference_is_product(&ref, packed_of(r), a, a);
        CALL(r, scalar_sqrt, PASS(x));
        wrong += !reference_is_square_root(&ref, packed_of(r), a);
        CALL(r, scalar_inv, PASS(x));
        wrong += !reference_is_inverse(&ref, packed_of(r), a);
        CALL(r, vartime_inv, PASS(x));
        wrong += !reference_is_inverse(&ref, packed_of(r), a);
    }
    return wrong != 0;
}
