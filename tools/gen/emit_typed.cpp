// The public header that declares each field's typed functions.
#include "emit.hpp"
#include "polynomial.hpp"

namespace gen {
namespace {

const char *const opening = R"(
/* Typed functions: one element of one built-in field. The rules for every function are in gf2n.h.
 *
 * gf2nN_t is an unsigned integer up to N = 64, and above that a struct of 64-bit words, low word
 * first. Spare high bits are ignored on input and zero on output.
 *
 * An array of these is NOT a packed array: a gf2n233_t takes 32 bytes, and a packed element 30.
 * Cross over with load and store.
 *
 *   field                       the handle for the array functions, on the AUTO backend. It needs no
 *                               freeing. Unlike gf2n_field_get, it brings only this field into a
 *                               static link.
 *   add, mul, sqr, sqrt
 *   inv, div                    the inverse of 0 is 0, and so is anything divided by 0
 *   inv_vartime, div_vartime    the same results, faster, from tables that are built on first use.
 *                               Their timing depends on the divisor, so keep secrets out of it.
 *   trace                       0 or 1
 *   is_zero
 *   load, store                 from and to ceil(N/8) little-endian bytes, at any alignment. load
 *                               ignores spare bits, so it accepts encodings that are not canonical.
 *
 * Above N = 128 elements go by pointer, result first, and a result may be one of the operands.
 * Those fields have two more functions, for elliptic curves:
 *
 *   swap_if                     exchanges a and b if swap is true, without revealing whether it did
 *   solve_quadratic             the root of z^2 + z = a that has bit 0 clear; the other is z + 1.
 *                               If a has trace 1 it returns NO_SOLUTION, and z keeps its value.
 */
#ifndef GF2N_TYPED_H
#define GF2N_TYPED_H

#include <gf2n/field.h>

#ifdef __cplusplus
extern "C" {
#endif
)";

const char *const closing = R"(
#ifdef __cplusplus
}
#endif

#endif
)";

// In these, @ stands for the field's prefix, such as gf2n64.
const char *const handle = "GF2N_API const gf2n_field *@_field(void);\n";

const char *const by_value = R"(GF2N_API @_t @_add(@_t a, @_t b);
GF2N_API @_t @_mul(@_t a, @_t b);
GF2N_API @_t @_sqr(@_t a);
GF2N_API @_t @_inv(@_t a);
GF2N_API @_t @_div(@_t a, @_t b);
GF2N_API @_t @_inv_vartime(@_t a);
GF2N_API @_t @_div_vartime(@_t a, @_t b);
GF2N_API @_t @_sqrt(@_t a);
GF2N_API int @_trace(@_t a);
GF2N_API bool @_is_zero(@_t a);
GF2N_API @_t @_load(const void *packed);
GF2N_API void @_store(void *packed, @_t a);
)";

const char *const by_pointer = R"(GF2N_API void @_add(@_t *r, const @_t *a, const @_t *b);
GF2N_API void @_mul(@_t *r, const @_t *a, const @_t *b);
GF2N_API void @_sqr(@_t *r, const @_t *a);
GF2N_API void @_inv(@_t *r, const @_t *a);
GF2N_API void @_div(@_t *r, const @_t *a, const @_t *b);
GF2N_API void @_inv_vartime(@_t *r, const @_t *a);
GF2N_API void @_div_vartime(@_t *r, const @_t *a, const @_t *b);
GF2N_API void @_sqrt(@_t *r, const @_t *a);
GF2N_API int @_trace(const @_t *a);
GF2N_API bool @_is_zero(const @_t *a);
GF2N_API void @_load(@_t *r, const void *packed);
GF2N_API void @_store(void *packed, const @_t *a);
GF2N_API void @_swap_if(@_t *a, @_t *b, bool swap);
GF2N_API gf2n_status @_solve_quadratic(@_t *z, const @_t *a);
)";

std::string c_type(const Field &field) {
    for (const int bits : {8, 16, 32, 64})
        if (field.degree <= bits)
            return "uint" + std::to_string(bits) + "_t";
    return "struct { uint64_t w[" + std::to_string(field.words()) + "]; }";
}

} // namespace

std::string filled_in(std::string text,
                      const std::vector<std::pair<std::string, std::string>> &replacements) {
    for (const auto &[placeholder, value] : replacements)
        for (size_t at = text.find(placeholder); at != std::string::npos;
             at = text.find(placeholder, at + value.size()))
            text.replace(at, placeholder.size(), value);
    return text;
}

// Both public headers define a type that has inline functions, and C99 allows it only once.
std::string type_definition(const Field &field) {
    const std::string title = "\n/* GF(2^" + std::to_string(field.degree) + "), modulo " +
                              to_text(field.modulus) + " */\n";
    const std::string definition = "typedef " + c_type(field) + " gf2n" + field.id() + "_t;\n";
    if (!has_inline_functions(field))
        return title + definition;
    const std::string guard = "GF2N_HAS_TYPE_" + field.id();
    return title + "#ifndef " + guard + "\n#define " + guard + "\n" + definition + "#endif\n";
}

std::string typed_header(const std::vector<Field> &fields) {
    std::string text = "/* " + generated_notice + " */\n" + opening;
    for (const Field &field : fields)
        text +=
            type_definition(field) +
            filled_in(std::string(handle) + (field.is_passed_by_value() ? by_value : by_pointer),
                      {{"@", "gf2n" + field.id()}});
    return text + closing;
}

} // namespace gen
