#include "inversions.hpp"

#include <iostream>

#include "common/error.hpp"
#include "common/progress.hpp"
#include "core/spec.h"

namespace gen {
namespace {

// Enough for a few tables of 4-bit blocks in a large field, and of 8-bit blocks in a small one.
long default_memory(const Field &field) {
    return field.words() * field.words() * (16 << 10) + (32 << 10);
}

} // namespace

Inversions plan_inversions(const Field &field, const CostFile &file, bool has_byte_subfield) {
    const auto measured = file.find(field.id());
    FieldCosts costs = measured != file.end() ? measured->second : estimated_costs(field.degree);
    if (!has_byte_subfield)
        costs.subfield.reset();

    Planner planner(field.degree, costs);
    Inversions inversions = {planner.fastest(0),
                             planner.fastest(field.memory.value_or(default_memory(field)))};
    if (inversions.tabled.chain.steps.size() > GF2N_MAX_CHAIN_STEPS)
        throw Error("the best chain for gf2n" + field.id() + " has more than the " +
                    std::to_string(GF2N_MAX_CHAIN_STEPS) +
                    " steps that the library can follow; allow more tables with memory=");
    if (measured == file.end()) {
        erase_progress();
        std::cout << "estimated the costs of gf2n" << field.id() << "\n";
    }
    warn_if_unproved(inversions.tabled);
    return inversions;
}

} // namespace gen
