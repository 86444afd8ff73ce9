// A field's description, and the list of all fields.
#include <iomanip>
#include <sstream>

#include "chain.hpp"
#include "constants.hpp"
#include "emit.hpp"
#include "polynomial.hpp"

namespace gen {
namespace {

// With more terms than this, one multiplication beats a shift for each.
constexpr size_t most_sparse_terms = 6;

std::string words_of(const NTL::GF2X &value, long words) {
    std::ostringstream out;
    for (long w = 0; w < words; w++) {
        uint64_t word = 0;
        for (long bit = 0; bit < 64; bit++)
            word |= static_cast<uint64_t>(rep(coeff(value, 64 * w + bit))) << bit;
        out << (w > 0 ? ", " : "") << "0x" << std::hex << std::setw(16) << std::setfill('0')
            << word;
    }
    return out.str();
}

// Each of these writes the arrays that a member of the spec points to, and returns its initializer.

std::string emit_words(std::ostream &out, const std::string &name, const NTL::GF2X &value,
                       long words) {
    out << "static const uint64_t field_" << name << "[] = {" << words_of(value, words) << "};\n";
    return "field_" + name;
}

std::string emit_constant(std::ostream &out, const std::string &name, const NTL::GF2X &value,
                          long words) {
    const std::string start =
        "{" + emit_words(out, name, value, words) + ", " + std::to_string(deg(value) + 1) + ", ";
    const std::vector<long> terms = exponents(value);
    if (terms.size() > most_sparse_terms)
        return start + "0, NULL}";
    out << "static const uint16_t field_" << name << "_terms[] = {";
    for (size_t i = 0; i < terms.size(); i++)
        out << (i > 0 ? ", " : "") << terms[i];
    out << "};\n";
    return start + std::to_string(terms.size()) + ", field_" + name + "_terms}";
}

std::string emit_map(std::ostream &out, const std::string &name,
                     const std::vector<NTL::GF2X> &columns, long words) {
    const size_t per_line = static_cast<size_t>(std::max(4 / words, 1L));
    out << "\nstatic const uint64_t field_" << name << "[] = {";
    for (size_t i = 0; i < columns.size(); i++)
        out << (i % per_line == 0 ? "\n    " : " ") << words_of(columns[i], words) << ",";
    out << "\n};\n";
    return "field_" + name;
}

std::string emit_chain(std::ostream &out, const std::string &name, const Chain &chain) {
    if (chain.empty())
        return "{0, NULL}";
    std::vector<long> elements = {1};
    out << "\nstatic const gf2n_chain_step field_" << name << "[] = {\n";
    for (const ChainStep &step : chain) {
        elements.push_back(elements.at(static_cast<size_t>(step.raised)) + step.squarings);
        out << "    {" << step.raised << ", " << step.factor << ", " << step.squarings << ", "
            << step.table << "}, /* " << elements.back() << " */\n";
    }
    out << "};\n";
    return "{" + std::to_string(chain.size()) + ", field_" + name + "}";
}

} // namespace

std::string field_header(const Field &field) {
    const Constants c = derive_constants(field.modulus);
    const long words = field.words();
    const Chain chain = shortest_chain(field.degree);
    const Chain tabled_chain = with_tables(chain, words + 1);

    std::ostringstream out;
    out << "/* " << generated_notice << " */\n\n"
        << "#define GF2N_FIELD_ID " << field.id() << "\n"
        << "#define GF2N_DEGREE " << field.degree << "\n"
        << "#define GF2N_WORDS " << words << "\n"
        << "#define GF2N_IS_DEFAULT " << (field.is_default ? 1 : 0) << "\n"
        << "#define GF2N_TABLE_COUNT " << table_count(tabled_chain) << "\n"
        << "#define GF2N_DIGIT_BITS " << (words <= 2 ? 8 : 4) << "\n\n";

    const std::vector<std::pair<std::string, std::string>> members = {
        {"degree", "GF2N_DEGREE"},
        {"words", "GF2N_WORDS"},
        {"modulus", '"' + to_text(field.modulus) + '"'},
        {"modulus_tail", emit_constant(out, "modulus_tail", c.modulus_tail, words)},
        {"reciprocal_tail", emit_constant(out, "reciprocal_tail", c.reciprocal_tail, words)},
        {"sqrt_x", emit_constant(out, "sqrt_x", c.sqrt_x, words)},
        {"trace_mask", emit_words(out, "trace_mask", c.trace_mask, words)},
        {"quadratic_roots", emit_map(out, "quadratic_roots", c.quadratic_roots, words)},
        {"chain", emit_chain(out, "chain", chain)},
        {"tabled_chain", emit_chain(out, "tabled_chain", tabled_chain)},
    };
    out << "\nstatic const gf2n_spec field_spec = {\n";
    for (const auto &[member, initializer] : members)
        out << "    ." << member << " = " << initializer << ",\n";
    out << "};\n";
    return out.str();
}

std::string field_list_header(const std::vector<Field> &fields) {
    std::ostringstream out;
    out << "/* " << generated_notice << " */\n\n"
        << "/* X(id, degree, passed by, modulus) for each field. CMake reads this too. */\n"
        << "#define GF2N_EACH_FIELD(X)";
    for (const Field &field : fields)
        out << " \\\n    X(" << field.id() << ", " << field.degree << ", "
            << (field.is_passed_by_value() ? "VALUE" : "POINTER") << ", \""
            << to_text(field.modulus) << "\")";
    out << "\n";
    return out.str();
}

} // namespace gen
