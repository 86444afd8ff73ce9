#include <NTL/tools.h>
#include <gf2n/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <new>

#include "commands.hpp"
#include "common/error.hpp"
#include "common/progress.hpp"
#include "common/words.hpp"

namespace {

const char *const usage =
    R"(Usage: gf2n-gen search --degree N [--over 8|16] [--primitive] [--count C]
       gf2n-gen check POLYNOMIAL [--over 8|16] [--primitive]
       gf2n-gen chain --degree N --mul C --sqr C [--table T1,T2,...] [--max-tables T]
       gf2n-gen chain --degree N --costs FILE [--max-bytes B | --pareto]
       gf2n-gen tables MANIFEST --out DIR [--costs FILE]
       gf2n-gen --help | --version

search   Prints the C best moduli of GF(2^N), one a line, best first. N is 2 to 4096, and C is 1
         (the default) to 1000. Over GF(2) they are trinomials, then pentanomials. With --over
         they are over GF(2^8) or GF(2^16): those with the fewest coefficients outside GF(2),
         then the fewest terms, each with the cost of a product after a #.
         --primitive keeps only primitive ones, and stops if 2^N - 1 cannot be factored quickly.

check    Says whether POLYNOMIAL is irreducible, and names a factor if not. Write it as
         x^8+x^4+x^3+x+1, 0x11B or 8,4,3,1,0, or paste it from search, a paper or a program. A
         tower's coefficients are decimal: x^4+x^2+6x+1 --over 8. With --primitive it must also be
         primitive.

chain    Finds the cheapest Itoh-Tsujii inversion in GF(2^N), and prints its steps, its tables
         and, last, its cost. --mul and --sqr are the costs of a product and a square, and --table
         that of one multi-squaring by table while 1, 2, ... tables are in use. --costs takes all
         these, for several block sizes, from a file that gf2n-bench --costs writes. --max-bytes
         bounds the tables' memory, as in 64K, and --pareto lists the best for every bound.

tables   Checks each modulus in MANIFEST, and writes to DIR the headers that libgf2n is built
         from. The manifest has one field a line: the degree, the modulus, and then name=NAME if
         that is not the degree's default, memory=B to bound its inversion tables, or "over 8" or
         "over 16" for a tower. A # starts a comment. Inversions are planned from --costs, or else
         from costs.txt beside the manifest. A field that is in neither gets estimated costs.

Exit status: 0 yes or done; 1 no; 2 bad usage, bad input, a file that cannot be read or written,
too little memory, or a --primitive that cannot be decided.
)";

[[noreturn]] void stop(const char *cause) {
    gen::erase_progress();
    std::fprintf(stderr, "gf2n-gen: %s\n", cause);
    std::fflush(stdout);
    std::_Exit(gen::exit_bad_input);
}

// An exception would not do: streams swallow it and drop their text, and NTL aborts instead.
void stop_when_memory_runs_out() {
    std::set_new_handler([] { stop("out of memory"); });
    NTL::ErrorMsgCallback = stop;
}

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
    if (words[0] == "search")
        return gen::search_command(rest);
    if (words[0] == "check")
        return gen::check_command(rest);
    if (words[0] == "chain")
        return gen::chain_command(rest);
    if (words[0] == "tables")
        return gen::tables_command(rest);
    throw gen::UsageError("unknown command " + words[0]);
}

} // namespace

int main(int argc, char **argv) {
    stop_when_memory_runs_out();
    try {
        const int status = run({argv + 1, argv + argc});
        if (!std::cout.flush())
            throw gen::Error("cannot write to standard output");
        return status;
    } catch (const gen::UsageError &error) {
        std::cerr << "gf2n-gen: " << gen::printable(error.what()) << "\nTry gf2n-gen --help.\n";
    } catch (const std::bad_alloc &) {
        stop("out of memory");
    } catch (const std::exception &error) {
        std::cerr << "gf2n-gen: " << gen::printable(error.what()) << "\n";
    }
    return gen::exit_bad_input;
}
