// The description of a field or a tower, and the list of them all.
#include <algorithm>
#include <iomanip>
#include <sstream>

#include "constants.hpp"
#include "emit.hpp"
#include "inversions.hpp"
#include "released.hpp"
#include "ring.hpp"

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

std::string emit_numbers(std::ostream &out, const std::string &name,
                         const std::vector<long> &numbers) {
    out << "static const uint16_t field_" << name << "[] = {";
    for (size_t i = 0; i < numbers.size(); i++)
        out << (i > 0 ? ", " : "") << numbers[i];
    out << "};\n";
    return "field_" + name;
}

std::string emit_constant(std::ostream &out, const std::string &name, const NTL::GF2X &value,
                          long words) {
    const std::string start =
        "{" + emit_words(out, name, value, words) + ", " + std::to_string(deg(value) + 1) + ", ";
    std::vector<long> terms;
    for (const auto &term : from_ntl(value).terms)
        terms.insert(terms.begin(), term.first);
    if (terms.size() > most_sparse_terms)
        return start + "0, NULL}";
    return start + std::to_string(terms.size()) + ", " + emit_numbers(out, name + "_terms", terms) +
           "}";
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

// -1 if it is not in the list.
long index_of(const std::vector<long> &list, long value) {
    const auto found = std::find(list.begin(), list.end(), value);
    return found == list.end() ? -1 : found - list.begin();
}

std::string emit_chain(std::ostream &out, const std::string &name, const Plan &plan) {
    const Chain &chain = plan.chain;
    const long unit = plan.subfield_bits;
    const std::string ending =
        unit > 1 ? ", true, " + std::to_string(index_of(chain.tables, 1)) + "}" : ", false, -1}";
    if (chain.steps.empty())
        return "{0, NULL" + ending;

    std::vector<long> elements = {1};
    out << "\n/* Predicted: " << to_text(plan.cost) << " cycles, with " << plan.bytes
        << " bytes of tables. */\n"
        << "static const gf2n_chain_step field_" << name << "[] = {\n";
    for (const Step &step : chain.steps) {
        out << "    {" << index_of(elements, step.sum - step.run) << ", "
            << index_of(elements, step.run) << ", " << step.run * unit << ", "
            << index_of(chain.tables, step.run) << "}, /* " << step.sum * unit << " */\n";
        elements.push_back(step.sum);
    }
    out << "};\n";
    return "{" + std::to_string(chain.steps.size()) + ", field_" + name + ending;
}

std::string emit_tower(std::ostream &out, const Polynomial &modulus) {
    std::vector<long> coefficients;
    for (long i = 0; i < modulus.degree(); i++)
        coefficients.push_back(modulus.coefficient(i));
    std::ostringstream initializer;
    initializer << "{GF2N_BASE_BITS, 0x" << std::hex << base_modulus(modulus.base_bits) << std::dec
                << ", " << modulus.degree() << ", "
                << emit_numbers(out, "coefficients", coefficients) << "}";
    return initializer.str();
}

using Members = std::vector<std::pair<std::string, std::string>>;

void emit_opening(std::ostream &out, const Field &field) {
    out << "/* " << generated_notice << " */\n\n"
        << "#define GF2N_FIELD_ID " << field.id() << "\n"
        << "#define GF2N_DEGREE " << field.degree << "\n"
        << "#define GF2N_WORDS " << field.words() << "\n";
}

// Writes the spec: the members that fields and towers both have, and then those given.
void emit_spec(std::ostream &out, const Field &field, const LinearMaps &maps, const Members &own) {
    const long words = field.words();
    const Polynomial standard = field.is_default ? field.modulus : default_modulus(field.degree);
    out << "\n";
    Members members = {
        {"degree", "GF2N_DEGREE"},
        {"words", "GF2N_WORDS"},
        {"modulus", '"' + modulus_text(field.modulus) + '"'},
        {"default_modulus", emit_words(out, "default_modulus", modulus_tail(standard), words)},
        {"trace_mask", emit_words(out, "trace_mask", maps.trace_mask, words)},
        {"quadratic_roots", emit_map(out, "quadratic_roots", maps.quadratic_roots, words)},
    };
    members.insert(members.end(), own.begin(), own.end());
    out << "\nstatic const gf2n_spec field_spec = {\n";
    for (const auto &[member, initializer] : members)
        out << "    ." << member << " = " << initializer << ",\n";
    out << "};\n";
}

} // namespace

std::string field_header(const Field &field, const CostFile &costs) {
    const Polynomial &f = field.modulus;
    const LinearMaps maps = derive_linear_maps(f);
    const long words = field.words();
    const std::optional<ByteSubfield> subfield = byte_subfield(f);
    const Inversions inversions = plan_inversions(field, costs, subfield.has_value());
    const Plan &tabled = inversions.tabled;

    std::ostringstream out;
    emit_opening(out, field);
    out << "#define GF2N_IS_DEFAULT " << (field.is_default ? 1 : 0) << "\n"
        << "#define GF2N_TABLE_COUNT " << tabled.chain.tables.size() << "\n"
        << "#define GF2N_DIGIT_BITS " << std::max(tabled.block_bits, 1L) << "\n\n";
    Members members = {
        {"modulus_tail", emit_constant(out, "modulus_tail", modulus_tail(f), words)},
        {"reciprocal_tail", emit_constant(out, "reciprocal_tail", reciprocal_tail(f), words)},
        {"sqrt_x", emit_constant(out, "sqrt_x", maps.square_roots.at(1), words)},
        {"chain", emit_chain(out, "chain", inversions.table_free)},
        {"tabled_chain", emit_chain(out, "tabled_chain", tabled)},
    };
    std::vector<long> squarings = tabled.chain.tables;
    for (long &run : squarings)
        run *= tabled.subfield_bits;
    if (!squarings.empty())
        members.emplace_back("table_squarings", emit_numbers(out, "table_squarings", squarings));
    if (subfield && tabled.subfield_bits > 1)
        members.emplace_back("subfield",
                             "{" + emit_words(out, "subfield", subfield->generator, words) + ", " +
                                 std::to_string(subfield->window) + "}");
    emit_spec(out, field, maps, members);
    return out.str();
}

std::string tower_header(const Field &tower) {
    const LinearMaps maps = derive_linear_maps(tower.modulus);

    std::ostringstream out;
    emit_opening(out, tower);
    out << "#define GF2N_BASE_BITS " << tower.modulus.base_bits << "\n\n";
    const Members members = {
        {"tower", emit_tower(out, tower.modulus)},
        {"square_roots", emit_map(out, "square_roots", maps.square_roots, tower.words())},
    };
    emit_spec(out, tower, maps, members);
    return out.str();
}

std::string field_list_header(const Manifest &manifest) {
    std::ostringstream out;
    out << "/* " << generated_notice << " */\n\n"
        << "/* X(id, degree, passed by, modulus) for each field. CMake reads this too. */\n"
        << "#define GF2N_EACH_FIELD(X)";
    for (const Field &field : manifest.fields)
        out << " \\\n    X(" << field.id() << ", " << field.degree << ", "
            << (field.is_passed_by_value() ? "VALUE" : "POINTER") << ", \""
            << modulus_text(field.modulus) << "\")";
    out << "\n\n/* I(id, degree, modulus) for each field of inline.h. */\n"
        << "#define GF2N_EACH_INLINE_FIELD(I)";
    for (const Field &field : manifest.fields)
        if (has_inline_functions(field))
            out << " \\\n    I(" << field.id() << ", " << field.degree << ", \""
                << modulus_text(field.modulus) << "\")";
    out << "\n\n/* T(id, degree, bits of the base field, modulus) for each tower. */\n"
        << "#define GF2N_EACH_TOWER(T)";
    for (const Field &tower : manifest.towers)
        out << " \\\n    T(" << tower.id() << ", " << tower.degree << ", "
            << tower.modulus.base_bits << ", \"" << modulus_text(tower.modulus) << "\")";
    out << "\n";
    return out.str();
}

} // namespace gen
