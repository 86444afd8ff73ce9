// How the binding fails. module.cpp turns these into the exceptions of gf2n._errors.
#pragma once

#include <gf2n/core.h>

#include <sstream>
#include <stdexcept>

namespace binding {

struct Failure : std::runtime_error {
    Failure(gf2n_status cause, const std::string &message)
        : std::runtime_error(message), status(cause) {}
    gf2n_status status;
};

// An object of the wrong kind, for which C has no status.
struct Mismatch : std::runtime_error {
    using std::runtime_error::runtime_error;
};

template <typename... Parts> std::string sentence(const Parts &...parts) {
    std::ostringstream text;
    (text << ... << parts);
    return text.str();
}

inline void check(gf2n_status status) {
    if (status != GF2N_OK)
        throw Failure(status, gf2n_strerror(status));
}

} // namespace binding
