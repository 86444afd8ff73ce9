#include <gf2n/core.h>

#include <algorithm>
#include <iostream>

#include "commands.hpp"
#include "error.hpp"

namespace {

const char *const usage = R"(Usage: gf2n-gen tables MANIFEST --out DIR
       gf2n-gen --help | --version

tables   Checks each modulus in MANIFEST, and writes to DIR the headers that libgf2n is built
         from. The manifest has one field a line: the degree, the modulus, and name=NAME if the
         modulus is not the default for that degree. A # starts a comment.

Exit status: 0 done; 2 bad usage, bad input, or a file that cannot be read or written.
)";

int run(const std::vector<std::string> &words) {
    const auto given = [&](const char *word) {
        return std::find(words.begin(), words.end(), word) != words.end();
    };
    if (given("--help") || given("-h")) {
        std::cout << usage;
        return gen::exit_yes;
    }
    if (given("--version")) {
        std::cout << "gf2n-gen " << gf2n_version() << "\n";
        return gen::exit_yes;
    }
    if (words.empty())
        throw gen::UsageError("a command is required");

    const std::vector<std::string> rest(words.begin() + 1, words.end());
    if (words[0] == "tables")
        return gen::tables_command(rest);
    throw gen::UsageError("unknown command " + words[0]);
}

} // namespace

int main(int argc, char **argv) {
    try {
        const int status = run({argv + 1, argv + argc});
        if (!std::cout.flush())
            throw gen::Error("cannot write to standard output");
        return status;
    } catch (const gen::UsageError &error) {
        std::cerr << "gf2n-gen: " << error.what() << "\nTry gf2n-gen --help.\n";
    } catch (const std::exception &error) {
        std::cerr << "gf2n-gen: " << error.what() << "\n";
    }
    return gen::exit_bad_input;
}
