// What holds for every text file that gf2n-gen reads.
#pragma once

#include <unistd.h>

#include <optional>
#include <string>

#include "common/error.hpp"
#include "fuzz.h"

// Nothing if the text is refused, which must be by an Error that names the file.
template <class Result>
std::optional<Result> read_as_file(Result (*read)(const std::string &), const std::string &text) {
    const int fd = memory_file(text.data(), text.size());
    const std::string path = "/proc/self/fd/" + std::to_string(fd);
    std::optional<Result> result;
    try {
        result = read(path);
    } catch (const gen::Error &error) {
        CHECK(std::string(error.what()).rfind(path + ":", 0) == 0);
    }
    close(fd);
    return result;
}

// As another editor might save it.
inline std::string resaved(const std::string &text) {
    std::string other = "\xEF\xBB\xBF# a comment\r\n";
    for (const char c : text)
        if (c == '\n')
            other += " \r\n\r\n";
        else
            other += c == ' ' ? '\t' : c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    return other;
}

// The text must mean the same when it is resaved, and when it is printed from what was read.
template <class Result>
std::optional<Result> read_consistently(Result (*read)(const std::string &),
                                        std::string (*print)(const Result &),
                                        const std::string &text) {
    std::optional<Result> result = read_as_file(read, text);
    const auto printed = [&](const std::optional<Result> &r) { return r ? print(*r) : "refused"; };
    CHECK(printed(read_as_file(read, resaved(text))) == printed(result));
    CHECK(!result || printed(read_as_file(read, print(*result))) == print(*result));
    return result;
}
