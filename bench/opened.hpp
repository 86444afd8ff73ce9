// Fields that a benchmark opens for itself.
#pragma once

#include <map>
#include <memory>
#include <stdexcept>

#include "harness.hpp"
#include "reference/dense_modulus.h"

namespace bench {

// The same for each degree throughout a run, so that both sides of a ratio share it.
inline const char *dense_modulus(unsigned degree) {
    if (const subject *s = find_subject(std::to_string(degree) + "-dense/auto"))
        return gf2n_field_modulus(s->field);
    static std::map<unsigned, modulus_text> drawn;
    if (drawn.count(degree) == 0)
        drawn[degree] = random_modulus(degree);
    return drawn[degree].text;
}

enum class Kind { sparse, dense, normal };

inline std::string name_of(Kind kind) {
    return kind == Kind::sparse ? "sparse" : kind == Kind::dense ? "dense" : "normal";
}

using Field = std::unique_ptr<gf2n_field, void (*)(gf2n_field *)>;

// A sparse modulus is the degree's default.
inline Field open_field(unsigned degree, Kind kind, gf2n_backend backend) {
    gf2n_field *f = nullptr;
    const gf2n_basis basis = kind == Kind::normal ? GF2N_BASIS_NORMAL : GF2N_BASIS_POLYNOMIAL;
    const gf2n_status status = kind == Kind::dense
                                   ? gf2n_field_new_modulus(&f, dense_modulus(degree), backend)
                                   : gf2n_field_new(&f, degree, basis, backend);
    if (status != GF2N_OK)
        throw std::runtime_error(gf2n_strerror(status));
    return {f, gf2n_field_free};
}

// Such as pow/256-dense/montgomery.
inline std::string name_of(const std::string &work, unsigned degree, Kind kind,
                           const std::string &implementation) {
    return work + "/" + std::to_string(degree) + "-" + name_of(kind) + "/" + implementation;
}

} // namespace bench
