#include "manifest.hpp"

#include <algorithm>
#include <tuple>

#include "error.hpp"
#include "polynomial.hpp"
#include "text_file.hpp"

namespace gen {
namespace {

long read_degree(const std::string &word) {
    const std::optional<long> degree = whole_number(word);
    if (!degree)
        throw Error("expected a degree and then a modulus, as in '61 x^61+x^5+x^2+x+1'");
    if (*degree < 2 || *degree > 4096)
        throw Error("degree " + word + " is not between 2 and 4096");
    return *degree;
}

void read_option(Field &field, const std::string &word) {
    const size_t equals = word.find('=');
    if (equals == std::string::npos || word.substr(0, equals) != "name")
        throw Error("unknown option '" + word + "'; the only one is name=");
    if (!field.name.empty())
        throw Error("name= is given twice");
    field.name = word.substr(equals + 1);
    if (field.name.empty() || field.name.size() > 32 ||
        field.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos)
        throw Error("a name is 1 to 32 letters, digits and underscores");
}

void check_modulus(Field &field) {
    const std::string degree = std::to_string(field.degree);
    if (deg(field.modulus) != field.degree) {
        const bool lacks_leading_term = deg(field.modulus) < field.degree;
        throw Error("the modulus " + to_text(field.modulus) + " does not have degree " + degree +
                    (lacks_leading_term ? "; is its leading term x^" + degree + " missing?" : ""));
    }
    if (const auto factor = least_factor(field.modulus))
        throw Error("the modulus is reducible: it has the factor " + to_text(*factor));

    const NTL::GF2X standard = default_modulus(field.degree);
    field.is_default = (field.modulus == standard) != 0;
    if (!field.is_default && field.name.empty())
        throw Error("the default modulus of degree " + degree + " is " + to_text(standard) +
                    " and never changes; to add another, give it a name with name=");
}

// Splits a line into words, keeping "name = aes" together as one.
std::vector<std::string> split_entry(const std::string &text) {
    std::vector<std::string> words;
    for (const std::string &word : split_words(text)) {
        if (!words.empty() && (word.front() == '=' || words.back().back() == '='))
            words.back() += word;
        else
            words.push_back(word);
    }
    return words;
}

Field read_field(const std::string &text) {
    const std::vector<std::string> words = split_entry(text);
    Field field;
    field.degree = read_degree(words.at(0));

    std::string modulus;
    size_t next = 1;
    for (; next < words.size() && words[next].find('=') == std::string::npos; next++)
        modulus += words[next] + " ";
    if (modulus.empty())
        throw Error("the modulus is missing after the degree");
    field.modulus = read_polynomial(trim(modulus));

    for (; next < words.size(); next++)
        read_option(field, words[next]);
    check_modulus(field);
    return field;
}

} // namespace

std::vector<Field> read_manifest(const std::string &path) {
    const std::vector<Line> lines = read_lines(path);
    std::vector<Field> fields;
    for (const Line &line : lines) {
        try {
            const Field field = read_field(line.text);
            for (size_t i = 0; i < fields.size(); i++)
                if (fields[i].id() == field.id() || (fields[i].modulus == field.modulus) != 0)
                    throw Error("this repeats the field gf2n" + fields[i].id() + " of " +
                                lines[i].place);
            fields.push_back(field);
        } catch (const Error &error) {
            throw Error(line.place + ": " + error.what());
        }
    }
    if (fields.empty())
        throw Error(path + ": the manifest lists no field");
    std::sort(fields.begin(), fields.end(), [](const Field &a, const Field &b) {
        return std::tie(a.degree, a.name) < std::tie(b.degree, b.name);
    });
    return fields;
}

} // namespace gen
