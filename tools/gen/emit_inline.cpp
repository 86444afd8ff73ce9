// The public header whose arithmetic a user's compiler inlines.
//
// A field of one word reduces by Barrett's method: on a carry-less multiplier that is up to two
// products, and in plain C a shift for each term of the two constants. A field of two words folds.
#include <sstream>

#include "constants.hpp"
#include "emit.hpp"
#include "inline_primitives.hpp"
#include "ring.hpp"

namespace gen {
namespace {

const char *const one_word = R"(
GF2N_INLINE_FUNCTION @_t gf2n_inline_reduce_{id}(gf2n_inline_pair p) {
#if GF2N_INLINE_HAS_MULTIPLIER
    const gf2n_inline_pair quotient = {quotient by multiplier};
    const uint64_t r = gf2n_inline_low(gf2n_inline_xor(p, gf2n_inline_high_times(quotient, {modulus})));
#else
    const uint64_t h = {high half};
    const uint64_t q = {quotient by shifts};
    const uint64_t r = p.low ^ {q times tail};
#endif
    return {r};
}

GF2N_INLINE_FUNCTION @_t @_add_inline(@_t a, @_t b) {
    return {sum};
}

GF2N_INLINE_FUNCTION @_t @_mul_inline(@_t a, @_t b) {
    return gf2n_inline_reduce_{id}(gf2n_inline_product(a, b, {degree}));
}

GF2N_INLINE_FUNCTION @_t @_sqr_inline(@_t a) {
    return gf2n_inline_reduce_{id}(gf2n_inline_square(a));
}

GF2N_INLINE_FUNCTION @_t @_load_inline(const void *packed) {
    return {loaded};
}

GF2N_INLINE_FUNCTION void @_store_inline(void *packed, @_t a) {
    gf2n_inline_store(packed, 0, sizeof a, a);
}
)";

const char *const two_words = R"(
/* low + high * x^64, with the word that overflows folded back. */
GF2N_INLINE_FUNCTION gf2n_inline_pair gf2n_inline_fold_{id}(gf2n_inline_pair low, gf2n_inline_pair high) {
#if GF2N_INLINE_HAS_MULTIPLIER
    const gf2n_inline_pair folded = gf2n_inline_high_times(high, {modulus});
#else
    const uint64_t q = high.high;
    const gf2n_inline_pair folded = {{q times tail}, {overflow of q times tail}};
#endif
    return gf2n_inline_xor(gf2n_inline_xor(low, gf2n_inline_raised(high)), folded);
}

GF2N_INLINE_FUNCTION @_t gf2n_inline_reduce_{id}(gf2n_inline_pair low, gf2n_inline_pair middle, gf2n_inline_pair high) {
    @_t r;
    gf2n_inline_to_words(r.w, gf2n_inline_fold_{id}(low, gf2n_inline_fold_{id}(middle, high)));
    return r;
}

GF2N_INLINE_FUNCTION @_t @_add_inline(@_t a, @_t b) {
    @_t r;
    gf2n_inline_to_words(r.w, gf2n_inline_xor(gf2n_inline_from_words(a.w), gf2n_inline_from_words(b.w)));
    return r;
}

/* Karatsuba on words. */
GF2N_INLINE_FUNCTION @_t @_mul_inline(@_t a, @_t b) {
    const gf2n_inline_pair x = gf2n_inline_from_words(a.w);
    const gf2n_inline_pair y = gf2n_inline_from_words(b.w);
    const gf2n_inline_pair low = gf2n_inline_mul_lows(x, y);
    const gf2n_inline_pair high = gf2n_inline_mul_highs(x, y);
    const gf2n_inline_pair crossed = gf2n_inline_mul_lows(gf2n_inline_xor(x, gf2n_inline_swapped(x)),
                                                          gf2n_inline_xor(y, gf2n_inline_swapped(y)));
    return gf2n_inline_reduce_{id}(low, gf2n_inline_xor(crossed, gf2n_inline_xor(low, high)), high);
}

GF2N_INLINE_FUNCTION @_t @_sqr_inline(@_t a) {
    return gf2n_inline_reduce_{id}(gf2n_inline_square(a.w[0]), gf2n_inline_join(0, 0), gf2n_inline_square(a.w[1]));
}

GF2N_INLINE_FUNCTION @_t @_load_inline(const void *packed) {
    const @_t r = {{gf2n_inline_load(packed, 0, 8), gf2n_inline_load(packed, 8, 8)}};
    return r;
}

GF2N_INLINE_FUNCTION void @_store_inline(void *packed, @_t a) {
    gf2n_inline_store(packed, 0, 8, a.w[0]);
    gf2n_inline_store(packed, 8, 8, a.w[1]);
}
)";

std::string literal(const NTL::GF2X &value) {
    uint64_t word = 0;
    for (long bit = 0; bit < 64; bit++)
        word |= static_cast<uint64_t>(rep(coeff(value, bit))) << bit;
    std::ostringstream out;
    out << "UINT64_C(0x" << std::hex << std::uppercase << word << ")";
    return out.str();
}

// The low word of floor(variable * c / x^lowered), where the variable has so many bits.
std::string shifts(const std::string &variable, long bits, const NTL::GF2X &c, long lowered) {
    std::string sum;
    for (long i = 0; i <= deg(c); i++) {
        const long shift = i - lowered;
        if (IsZero(coeff(c, i)) != 0 || shift <= -bits)
            continue;
        sum += (sum.empty() ? "" : " ^ ") + variable;
        if (shift != 0)
            sum += (shift > 0 ? " << " : " >> ") + std::to_string(std::abs(shift));
    }
    return sum;
}

// A pair whose high word is floor(p / f), given floor(x^2n / f).
std::string quotient_of_p(const NTL::GF2X &reciprocal) {
    const long n = deg(reciprocal);
    if (n < 64) // scaled, so that the quotient is a product's high word
        return "gf2n_inline_mul_lows(p, gf2n_inline_join(" + literal(reciprocal << (64 - 2 * n)) +
               ", 0))";
    if (weight(reciprocal) > 5)
        return "gf2n_inline_xor(p, gf2n_inline_high_times(p, " + literal(reciprocal) + "))";
    // The multiplier is what limits independent products, so a few shifts are quicker. The high
    // word of p has 63 bits, and the two lowest terms leave none of them.
    std::string sum = "p";
    for (long i = 2; i < 64; i++)
        if (IsOne(coeff(reciprocal, i)) != 0)
            sum = filled_in("gf2n_inline_xor({sum}, gf2n_inline_each_down(p, {bits}))",
                            {{"{bits}", std::to_string(64 - i)}, {"{sum}", sum}});
    return sum;
}

std::string one_word_functions(const Field &field) {
    const long n = field.degree;
    const NTL::GF2X leading(NTL::INIT_MONO, n);
    const NTL::GF2X tail = modulus_tail(field.modulus);
    const NTL::GF2X reciprocal = reciprocal_tail(field.modulus) + leading;
    const auto narrowed = [](bool is_wider, const std::string &value) {
        return is_wider ? "GF2N_INLINE_CAST(@_t, " + value + ")" : value;
    };
    return filled_in(one_word,
                     {{"{quotient by multiplier}", quotient_of_p(reciprocal)},
                      {"{modulus}", literal(tail)},
                      {"{high half}", n == 64 ? "p.high" : "p.low >> {degree}"},
                      {"{quotient by shifts}", shifts("h", n - 1, reciprocal, n)},
                      {"{q times tail}", shifts("q", n - 1, tail, 0)},
                      {"{r}", narrowed(n < 64, "r")},
                      {"{sum}", narrowed(n < 32, "a ^ b")},
                      {"{loaded}", narrowed(n < 64, "gf2n_inline_load(packed, 0, sizeof(@_t))")},
                      {"{degree}", std::to_string(n)}});
}

std::string two_word_functions(const Field &field) {
    const NTL::GF2X tail = modulus_tail(field.modulus);
    return filled_in(two_words, {{"{modulus}", literal(tail)},
                                 {"{q times tail}", shifts("q", 64, tail, 0)},
                                 {"{overflow of q times tail}", shifts("q", 64, tail, 64)}});
}

} // namespace

bool has_inline_functions(const Field &field) {
    const long n = field.degree;
    return n == 8 || n == 16 || n == 32 || n == 64 ||
           (n == 128 && deg(modulus_tail(field.modulus)) < 64);
}

std::string inline_header(const std::vector<Field> &fields) {
    std::string text = "/* " + generated_notice + " */\n" + inline_opening;
    for (const Field &field : fields)
        if (has_inline_functions(field))
            text += type_definition(field) +
                    filled_in((field.words() == 1 ? one_word_functions : two_word_functions)(field),
                              {{"{id}", field.id()}, {"@", "gf2n" + field.id()}});
    return text + "\n#endif\n";
}

} // namespace gen
