// The two inversions that a field of the manifest is built with.
#pragma once

#include "chain/plan.hpp"
#include "manifest.hpp"

namespace gen {

struct Inversions {
    Plan table_free; // for inv
    Plan tabled;     // for inv_vartime
};

// Estimates the costs of a field that the file lacks, and says so.
Inversions plan_inversions(const Field &field, const CostFile &file, bool has_byte_subfield);

} // namespace gen
