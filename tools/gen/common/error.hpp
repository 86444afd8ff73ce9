#pragma once

#include <stdexcept>

namespace gen {

enum ExitStatus { exit_yes = 0, exit_no = 1, exit_bad_input = 2 };

// Bad input or a failure to read or write. Its text is shown to the user, as one line.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A command line that cannot be understood.
struct UsageError : Error {
    using Error::Error;
};

} // namespace gen
