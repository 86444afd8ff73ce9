// GF-Complete's counterparts of the table backends, each with the arguments that multiply fastest.
//
// SPLIT w,4 and its like use their tables for regions only, and multiply single elements as the
// default mode does, by PCLMULQDQ. So SPLIT here is 8,8, which exists only up to w = 64.
// COMPOSITE takes any base field, so it runs twice: over the carry-less multiplier, and over
// tables.
#include <algorithm>
#include <list>

#include "elementwise.hpp"
#include "reference/gf_complete_field.h"

namespace bench {
namespace {

struct Mode {
    const char *name;
    unsigned degree;
    // The innermost field. Each COMPOSITE on top of it doubles the width, up to the degree.
    unsigned width;
    gf_mult_type_t method;
    int arg1, arg2;
    uint64_t tail;
    const char *modulus;
};

const char *const modulus16 = "x^16+x^12+x^3+x+1";
const char *const modulus64 = "x^64+x^4+x^3+x+1";
const char *const modulus128 = "x^128+x^7+x^2+x+1";

const Mode modes[] = {
    {"split", 64, 64, GF_MULT_SPLIT_TABLE, 8, 8, 0, modulus64},
    {"group", 64, 64, GF_MULT_GROUP, 4, 4, 0, modulus64},
    {"group", 128, 128, GF_MULT_GROUP, 4, 16, 0, modulus128},
    {"composite-log", 64, 16, GF_MULT_LOG_TABLE, 0, 0, 0, modulus16},
    {"composite-log", 128, 16, GF_MULT_LOG_TABLE, 0, 0, 0, modulus16},
    {"composite-clmul", 64, 32, GF_MULT_CARRY_FREE, 0, 0, 0xC5, "x^32+x^7+x^6+x^2+1"},
    {"composite-clmul", 128, 64, GF_MULT_CARRY_FREE, 0, 0, 0, modulus64},
};

// A field, and the COMPOSITE fields stacked on it.
class Stack {
public:
    Stack() = default;
    Stack(const Stack &) = delete;
    Stack &operator=(const Stack &) = delete;
    ~Stack() {
        for (gf_t &level : levels_)
            gf_free(&level, 0);
    }

    bool open(const Mode &mode) {
        reference_open(&innermost_, mode.modulus);
        bool opened = push(mode.width, mode.method, mode.tail, mode.arg1, mode.arg2);
        for (unsigned width = 2 * mode.width; opened && width <= mode.degree; width *= 2) {
            opened = push(width, GF_MULT_COMPOSITE, 0, 2, 0);
            if (opened)
                middle_terms_.push_back(middle_term(width));
        }
        return opened;
    }

    gf_t *top() {
        return &levels_.front();
    }

    // By the reference arithmetic. A COMPOSITE field is its base field's polynomials modulo
    // x^2 + s x + 1.
    // NOLINTNEXTLINE(misc-no-recursion): one call deeper for each of at most three levels
    [[nodiscard]] Bytes product(const Bytes &a, const Bytes &b) const {
        Bytes r(a.size());
        if (a.size() == innermost_.size) {
            reference_mul(&innermost_, r.data(), a.data(), b.data());
            return r;
        }
        const size_t half = a.size() / 2;
        const Bytes &s = *std::find_if(middle_terms_.begin(), middle_terms_.end(),
                                       [&](const Bytes &term) { return term.size() == half; });
        const Bytes top = product(part(a, 1), part(b, 1));
        const Bytes terms[] = {product(part(a, 0), part(b, 0)), product(part(a, 0), part(b, 1)),
                               product(part(a, 1), part(b, 0)), product(top, s)};
        for (size_t i = 0; i < half; i++) {
            r[i] = terms[0][i] ^ top[i];
            r[half + i] = terms[1][i] ^ terms[2][i] ^ terms[3][i];
        }
        return r;
    }

private:
    static Bytes part(const Bytes &a, size_t which) {
        const uint8_t *first = a.data() + which * a.size() / 2;
        return {first, first + a.size() / 2};
    }

    bool push(unsigned width, gf_mult_type_t method, uint64_t tail, int arg1, int arg2) {
        gf_t *base = levels_.empty() ? nullptr : top();
        levels_.emplace_front();
        if (gf_init_hard(top(), static_cast<int>(width), method, GF_REGION_DEFAULT,
                         GF_DIVIDE_DEFAULT, tail, arg1, arg2, base, nullptr) != 0)
            return true;
        levels_.pop_front();
        return false;
    }

    // GF-Complete chooses s, and x * x = s x + 1 shows its choice.
    Bytes middle_term(unsigned width) {
        Bytes packed(width / 8);
        packed[width / 16] = 1;
        gf_complete_value x = to_gf_complete(width, packed.data());
        gf_complete_value square{};
        gf_complete_apply(top(), &top()->multiply, width, &square, &x, &x, 1);
        from_gf_complete(width, packed.data(), square);
        return part(packed, 1);
    }

    std::list<gf_t> levels_; // the widest first
    reference innermost_{};
    std::vector<Bytes> middle_terms_;
};

void time_mode(Timer &timer, const Mode &mode) {
    Stack stack;
    if (!stack.open(mode))
        return timer.skip("GF-Complete refused this mode");
    const unsigned n = mode.degree;
    const auto packed = [&](gf_complete_value value) {
        Bytes bytes(n / 8);
        from_gf_complete(n, bytes.data(), value);
        return bytes;
    };
    constexpr size_t count = Elementwise::count;
    Array<gf_complete_value> a(count);
    Array<gf_complete_value> b(count);
    Array<gf_complete_value> r(count);
    for (size_t i = 0; i < count; i++) {
        a[i] = to_gf_complete(n, random_data(n / 8).data());
        b[i] = to_gf_complete(n, random_data(n / 8).data());
    }
    gf_t *gf = stack.top();
    timer.measure(
        count, count * n / 8,
        [&] { gf_complete_apply(gf, &gf->multiply, n, r.data(), a.data(), b.data(), count); },
        [&] {
            for (size_t i = 0; i < count; i += 31)
                if (packed(r[i]) != stack.product(packed(a[i]), packed(b[i])))
                    return false;
            return true;
        });
}

void add_benchmarks() {
    for (const Mode &mode : modes)
        add("mul/" + std::to_string(mode.degree) + "/gf-complete-" + mode.name,
            [&mode](Timer &timer) { time_mode(timer, mode); });
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
