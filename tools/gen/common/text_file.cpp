#include "common/text_file.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <sstream>

#include "common/error.hpp"
#include "common/words.hpp"

namespace gen {
namespace {

std::string read_whole(const std::string &path) {
    constexpr size_t max_size = 1 << 20;
    std::ifstream file(path, std::ios::binary);
    std::string content;
    for (char piece[4096]; file && content.size() <= max_size;)
        content.append(piece, static_cast<size_t>(file.read(piece, sizeof piece).gcount()));
    if (!file.is_open() || file.bad())
        throw Error(path + ": cannot read it: " + std::strerror(errno));
    if (content.size() > max_size)
        throw Error(path + ": the file is larger than 1 MiB");
    if (content.find('\0') != std::string::npos)
        throw Error(path + ": this is binary or UTF-16; save it as UTF-8 text");
    return content;
}

void replace_all(std::string &text, const std::string &from, const std::string &to) {
    std::string result;
    size_t done = 0;
    for (size_t at; (at = text.find(from, done)) != std::string::npos; done = at + from.size())
        result.append(text, done, at - done).append(to);
    text = result.append(text, done);
}

} // namespace

std::vector<Line> split_lines(std::string content, const std::string &path) {
    replace_all(content, "\xEF\xBB\xBF", ""); // byte-order mark
    replace_all(content, "\xC2\xA0", " ");    // no-break space
    for (const char *blank : {"\t", "\v", "\f"})
        replace_all(content, blank, " ");
    replace_all(content, "\r\n", "\n");
    replace_all(content, "\r", "\n");

    std::vector<Line> lines;
    std::istringstream stream(lower_case(content));
    std::string text;
    for (int number = 1; std::getline(stream, text); number++) {
        text = trim(text.substr(0, text.find('#')));
        if (!text.empty())
            lines.push_back({path + ":" + std::to_string(number), text});
    }
    return lines;
}

std::vector<Line> read_lines(const std::string &path) {
    return split_lines(read_whole(path), path);
}

} // namespace gen
