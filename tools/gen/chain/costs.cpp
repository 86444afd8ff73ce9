#include "chain/costs.hpp"

#include <algorithm>
#include <cstdlib>

#include "common/error.hpp"
#include "common/limits.hpp"
#include "common/text_file.hpp"
#include "common/words.hpp"
#include "core/linear_table_size.h"

namespace gen {
namespace {

constexpr long max_cycles = 100'000'000;
constexpr long max_block_bits = 16;

// The lines of one field, as far as they have been read.
struct Entry {
    std::optional<Cost> mul, sqr;
    FieldCosts costs;
};

std::string joined_from(const std::vector<std::string> &words, size_t first) {
    std::string text;
    for (size_t i = first; i < words.size(); i++)
        text += (i > first ? " " : "") + words[i];
    return text;
}

bool stands_between_digits(char mark, const std::string &text) {
    const auto is_digit = [&](size_t at) { return text[at] >= '0' && text[at] <= '9'; };
    for (size_t at = 1; at + 1 < text.size(); at++)
        if (text[at] == mark && is_digit(at - 1) && is_digit(at + 1))
            return true;
    return false;
}

void read_table_line(FieldCosts &costs, const std::vector<std::string> &words) {
    const std::optional<long> bits = whole_number(words.size() > 2 ? words[2] : "");
    if (!bits || *bits < 1 || *bits > max_block_bits)
        throw Error("after 'table' comes a block size of 1 to " + std::to_string(max_block_bits) +
                    " bits, and then the cycles for 1, 2, ... tables");
    if (!costs.tables.emplace(*bits, read_table_costs(joined_from(words, 3), "table")).second)
        throw Error("table " + words[2] + " is given twice for this field");
}

void read_line(std::map<std::string, Entry> &entries, const std::vector<std::string> &words) {
    if (!whole_number(words[0].substr(0, words[0].find('_'))))
        throw Error("expected a degree, an operation and its cycles, as in '233 mul 41.5'");
    Entry &entry = entries[read_field_id(words[0]).text];
    const std::string operation = words.size() > 1 ? words[1] : "";
    if (operation == "table") {
        read_table_line(entry.costs, words);
        return;
    }
    std::optional<Cost> *const cost = operation == "mul"        ? &entry.mul
                                      : operation == "sqr"      ? &entry.sqr
                                      : operation == "subfield" ? &entry.costs.subfield
                                                                : nullptr;
    if (cost == nullptr)
        throw Error("expected mul, sqr, table or subfield after the degree, not '" + operation +
                    "'");
    if (cost->has_value())
        throw Error(operation + " is given twice for this field");
    *cost = (operation == "mul" ? read_mul_cost : read_cost)(joined_from(words, 2), operation);
}

FieldCosts completed(Entry entry, const std::string &path, const std::string &id) {
    if (!entry.mul || !entry.sqr || entry.costs.tables.empty()) {
        const char *missing = !entry.mul ? "mul" : !entry.sqr ? "sqr" : "table";
        throw Error(path + ": the costs of " + id + " are incomplete: it has no " + missing +
                    " line");
    }
    entry.costs.mul = *entry.mul;
    entry.costs.sqr = *entry.sqr;
    return entry.costs;
}

} // namespace

Cost read_cost(const std::string &word, const std::string &what) {
    if (word.empty())
        throw Error("the cost of " + what + " is missing");
    const size_t point = std::min(word.find('.'), word.size());
    const std::string fraction = word.substr(std::min(point + 1, word.size()));
    const std::string digits = word.substr(0, point) + fraction;
    if (digits.size() > 1 && word[0] == '-' && whole_number(digits.substr(1)))
        throw Error("the cost of " + what + " is negative: " + word);
    if (!whole_number(digits))
        throw Error("the cost of " + what + " is not a number such as 41.5: '" + word + "'");
    const long cycles = std::min(*whole_number("0" + word.substr(0, point)), max_cycles + 1);
    const Cost cost = cycles * one_cycle + *whole_number((fraction + "000").substr(0, 3));
    if (cost > max_cycles * one_cycle)
        throw Error("the cost of " + what + " is above " + std::to_string(max_cycles));
    return cost;
}

Cost read_mul_cost(const std::string &word, const std::string &what) {
    const Cost cost = read_cost(word, what);
    if (cost == 0)
        throw Error("the cost of " + what + " must be at least 0.001");
    return cost;
}

std::vector<Cost> read_table_costs(const std::string &text, const std::string &what) {
    if (stands_between_digits(',', text) && stands_between_digits(' ', text))
        throw Error("the costs of " + what +
                    " have a comma inside a number; write them as in 1234.5");
    std::vector<Cost> costs;
    for (size_t start = 0; start <= text.size();) {
        const size_t end = std::min(text.find(',', start), text.size());
        std::vector<std::string> words = split_words(text.substr(start, end - start));
        words.resize(std::max<size_t>(words.size(), 1));
        for (const std::string &word : words)
            costs.push_back(std::max(read_cost(word, what), costs.empty() ? 0 : costs.back()));
        start = end + 1;
    }
    return costs;
}

CostFile read_cost_file(const std::string &path) {
    std::map<std::string, Entry> entries;
    for (const Line &line : read_lines(path)) {
        try {
            read_line(entries, split_words(line.text));
        } catch (const Error &error) {
            throw Error(line.place + ": " + error.what());
        }
    }
    if (entries.empty())
        throw Error(path + ": the file holds no costs");

    CostFile file;
    for (const auto &[id, entry] : entries)
        file[id] = completed(entry, path, id);
    return file;
}

std::string to_text(Cost cost) {
    const Cost size = std::abs(cost);
    std::string fraction = std::to_string(one_cycle + size % one_cycle).substr(1);
    fraction.erase(fraction.find_last_not_of('0') + 1);
    return (cost < 0 ? "-" : "") + std::to_string(size / one_cycle) +
           (fraction.empty() ? "" : "." + fraction);
}

FieldCosts estimated_costs(long degree) {
    const long words = (degree + 63) / 64;
    const auto strips =
        static_cast<long>(LINEAR_ROW_WORDS(degree) + LINEAR_APART_WORDS(degree) + 1) / 2;
    FieldCosts costs;
    costs.mul = (14 + words * (words + 4)) * one_cycle;
    costs.sqr = (10 + 3 * words) * one_cycle;
    for (const long bits : {4, 8})
        costs.tables[bits] = {(12 + (degree + bits - 1) / bits * (strips + 1) * bits / 7) *
                              one_cycle};
    costs.subfield = 12 * one_cycle;
    return costs;
}

} // namespace gen
