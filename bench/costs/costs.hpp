// What the steps of an inversion cost on this CPU, in cycles.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "costs/probe.h"

namespace bench {

constexpr unsigned most_tables = 6;

struct Costs {
    double mul = 0, sqr = 0, subfield = 0;
    // For each block size in bits, one pass while 1, 2, ... tables are in use.
    std::map<unsigned, std::vector<double>> tables;
};

struct FieldResult {
    size_t field; // an index into typed_fields
    const cost_probe *probe;
    Costs costs;
    double inv, inv_vartime; // the library's whole inversions
};

// One for each of typed_fields that has one of these degrees, or for all if none is given.
std::vector<FieldResult> measure_costs(int rounds, const std::set<unsigned> &degrees = {});

} // namespace bench
