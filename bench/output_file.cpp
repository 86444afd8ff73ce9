#include "output_file.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace bench {
namespace {

void write_beside(const std::string &path, const std::string &content, bool replaces) {
    if (std::filesystem::exists(path) && !std::filesystem::is_regular_file(path))
        throw std::runtime_error(path + ": this is not a regular file");
    const std::string temporary = path + ".gf2n-bench-" + std::to_string(getpid());
    std::ofstream file(temporary);
    file << content;
    file.close();
    const bool failed = !file || (replaces && std::rename(temporary.c_str(), path.c_str()) != 0);
    const std::string cause = std::strerror(errno);
    std::remove(temporary.c_str());
    if (failed)
        throw std::runtime_error(path + ": cannot write it: " + cause);
}

} // namespace

void replace_file(const std::string &path, const std::string &content) {
    write_beside(path, content, true);
}

void check_replaceable(const std::string &path) {
    write_beside(path, "", false);
}

} // namespace bench
