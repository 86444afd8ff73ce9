#include "common/words.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <map>
#include <sstream>

#include "common/error.hpp"

namespace gen {
namespace {

// C0, DEL and C1; the line and paragraph separators; and what reorders the text around it.
bool is_control(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

struct Character {
    char32_t code;
    size_t size;
};

// In UTF-8, or else a single byte.
Character character_at(const std::string &text, size_t at) {
    const auto byte = [&](size_t i) -> char32_t {
        return static_cast<unsigned char>(text[at + i]);
    };
    const size_t size = byte(0) < 0xC2 ? 1 : byte(0) < 0xE0 ? 2 : byte(0) < 0xF0 ? 3 : 4;
    char32_t code = byte(0) & (0x7FU >> size);
    size_t taken = 1;
    for (; taken < size && (byte(taken) & 0xC0) == 0x80; taken++)
        code = code << 6 | (byte(taken) & 0x3F);
    return size > 1 && taken == size ? Character{code, size} : Character{byte(0), 1};
}

} // namespace

std::string lower_case(std::string text) {
    for (char &c : text)
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    return text;
}

std::string trim(const std::string &text) {
    const size_t first = text.find_first_not_of(' ');
    if (first == std::string::npos)
        return "";
    return text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

std::vector<std::string> split_words(const std::string &text) {
    std::istringstream stream(text);
    return {std::istream_iterator<std::string>(stream), {}};
}

std::string printable(const std::string &text) {
    std::string shown;
    for (size_t at = 0; at < text.size();) {
        const Character c = character_at(text, at);
        shown += is_control(c.code) ? "?" : text.substr(at, c.size);
        at += c.size;
    }
    return shown;
}

std::optional<long> whole_number(const std::string &text) {
    constexpr long saturation = std::numeric_limits<long>::max() / 16;
    if (text.empty() || text.find_first_not_of("0123456789") != std::string::npos)
        return std::nullopt;
    long value = 0;
    for (const char digit : text)
        value = std::min(value * 10 + (digit - '0'), saturation);
    return value;
}

long read_size(const std::string &word, const std::string &what) {
    static const std::map<std::string, int> shifts = {
        {"", 0}, {"b", 0}, {"k", 10}, {"kib", 10}, {"m", 20}, {"mib", 20}, {"g", 30}, {"gib", 30}};
    const size_t end = std::min(word.find_first_not_of("0123456789"), word.size());
    const std::optional<long> count = whole_number(word.substr(0, end));
    const auto unit = shifts.find(lower_case(trim(word.substr(end))));
    if (!count || unit == shifts.end())
        throw Error(what + " takes a count of bytes such as 65536, 64K or 2M, not '" + word + "'");
    constexpr long largest = std::numeric_limits<long>::max();
    return *count > largest >> unit->second ? largest : *count << unit->second;
}

} // namespace gen
