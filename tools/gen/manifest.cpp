#include "manifest.hpp"

#include <algorithm>
#include <string_view>
#include <tuple>

#include "common/error.hpp"
#include "common/limits.hpp"
#include "common/progress.hpp"
#include "common/text_file.hpp"
#include "common/words.hpp"
#include "irreducible.hpp"
#include "released.hpp"

namespace gen {
namespace {

void read_option(Field &field, const std::string &word) {
    const size_t equals = word.find('=');
    const std::string option = word.substr(0, equals == std::string::npos ? 0 : equals + 1);
    const std::string value = word.substr(option.size());
    if (option != "name=" && option != "memory=")
        throw Error("unknown option '" + word + "'; there are name= and memory=");
    if (option == "name=" ? !field.name.empty() : field.memory.has_value())
        throw Error(option + " is given twice");

    if (option == "memory=") {
        field.memory = read_size(value, option);
        if (*field.memory > max_table_memory)
            throw Error("memory= is at most " + std::to_string(max_table_memory >> 20) + "M");
        return;
    }
    if (value.empty() || value.size() > 32 ||
        value.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos)
        throw Error("a name is 1 to 32 letters, digits and underscores");
    field.name = value;
}

void check_modulus(const Field &field) {
    const long base_bits = field.modulus.base_bits;
    if (field.modulus.field_degree() != field.degree) {
        const std::string length = std::to_string(field.degree / base_bits);
        std::string cause =
            "the modulus " + to_text(field.modulus) + " does not have degree " + length;
        if (field.is_tower())
            cause +=
                ", as " + field_name(field.degree) + " over " + field_name(base_bits) + " needs";
        else if (field.modulus.degree() < field.degree)
            cause += "; is its leading term x^" + length + " missing?";
        throw Error(cause);
    }
    if (const auto factor = least_factor(field.modulus))
        throw Error("the modulus is reducible: it has the factor " + to_text(*factor));
}

void check_field(Field &field) {
    check_modulus(field);
    const Polynomial standard = default_modulus(field.degree);
    field.is_default = field.modulus == standard;
    if (field.is_default && !field.name.empty())
        throw Error("this is the default modulus, whose functions are always gf2n" +
                    std::to_string(field.degree) + "_mul and so on; leave out name=");
    if (!field.is_default && field.name.empty())
        throw Error("the default modulus of degree " + std::to_string(field.degree) + " is " +
                    to_text(standard) +
                    " and never changes; to add another, give it a name with name=");
}

void check_tower(const Field &tower) {
    const long base_bits = tower.modulus.base_bits;
    if (!tower.name.empty())
        throw Error("a tower takes no name=: there is one for each degree and base field");
    if (tower.memory)
        throw Error("a tower takes no memory=: it has no inversion tables");
    check_tower_degree(tower.degree, base_bits, max_built_in_tower_degree);
    check_modulus(tower);
    const std::optional<Polynomial> released = released_modulus(tower.degree, base_bits);
    if (released && released->terms != tower.modulus.terms)
        throw Error("the tower of degree " + std::to_string(tower.degree) + " is " +
                    modulus_text(*released) + " and never changes");
}

// Splits a line into words, keeping "name = aes" together as one, and "memory=64 KiB" too.
std::vector<std::string> split_entry(const std::string &text) {
    std::vector<std::string> words;
    for (const std::string &word : split_words(text)) {
        const std::string_view last = words.empty() ? std::string_view() : words.back();
        const bool is_unit =
            last.rfind("memory=", 0) == 0 && word.find_first_not_of("bgikm") == std::string::npos;
        if (!last.empty() && (word.front() == '=' || last.back() == '=' || is_unit))
            words.back() += word;
        else
            words.push_back(word);
    }
    return words;
}

bool is_known_option(const std::string &word) {
    return word.rfind("name=", 0) == 0 || word.rfind("memory=", 0) == 0;
}

bool looks_like_option(const std::string &word) {
    const size_t end = word.find_first_not_of("abcdefghijklmnopqrstuvwxyz_-");
    return end != std::string::npos && end > 1 && word[end] == '=';
}

// Reads the modulus that starts at words[next], and moves past it. A modulus may itself have an =,
// so a word is an unknown option only if the modulus is unreadable with it.
Polynomial take_modulus(const std::vector<std::string> &words, size_t &next) {
    const size_t first = next;
    const auto read_up_to = [&](size_t end) {
        std::string text;
        for (next = first; next < end; next++)
            text += words[next] + " ";
        if (text.empty())
            throw Error("the modulus is missing after the degree");
        return read_modulus(text);
    };
    size_t end = first;
    while (end < words.size() && !is_known_option(words[end]))
        end++;
    try {
        return read_up_to(end);
    } catch (const Error &) {
        // The = of a name comes before any digit, and that of an argument after a comma.
        bool has_begun = false;
        for (size_t i = first; i < end; i++) {
            if (has_begun && words[i - 1].back() != ',' && looks_like_option(words[i]))
                return read_up_to(i);
            has_begun |= words[i].find_first_of("0123456789+") != std::string::npos;
        }
        throw;
    }
}

Field read_field(const std::string &text) {
    const std::vector<std::string> words = split_entry(text);
    Field field;
    if (!whole_number(words.at(0)))
        throw Error("expected a degree and then a modulus, as in '61 x^61+x^5+x^2+x+1'");
    field.degree = read_degree(words[0]);

    size_t next = 1;
    field.modulus = take_modulus(words, next);
    for (; next < words.size(); next++)
        read_option(field, words[next]);
    if (field.is_tower())
        check_tower(field);
    else
        check_field(field);
    return field;
}

std::string title(const Field &field) {
    return (field.is_tower() ? "tower " : "field gf2n") + field.id();
}

} // namespace

Manifest read_manifest(const std::string &path) {
    const std::vector<Line> lines = read_lines(path);
    std::vector<Field> entries;
    for (const Line &line : lines) {
        try {
            const Activity activity("checking " + line.place);
            const Field field = read_field(line.text);
            for (size_t i = 0; i < entries.size(); i++)
                if (entries[i].id() == field.id() || entries[i].modulus == field.modulus)
                    throw Error("this repeats the " + title(entries[i]) + " of " + lines[i].place);
            entries.push_back(field);
        } catch (const Error &error) {
            throw Error(line.place + ": " + error.what());
        }
    }
    std::sort(entries.begin(), entries.end(), [](const Field &a, const Field &b) {
        return std::tie(a.degree, a.modulus.base_bits, a.name) <
               std::tie(b.degree, b.modulus.base_bits, b.name);
    });

    Manifest manifest;
    for (const Field &entry : entries)
        (entry.is_tower() ? manifest.towers : manifest.fields).push_back(entry);
    if (manifest.fields.empty())
        throw Error(path + ": the manifest lists no field over GF(2)");
    return manifest;
}

} // namespace gen
