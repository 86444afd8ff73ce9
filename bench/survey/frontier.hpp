// What tables buy an inversion on this CPU.
#pragma once

#include <vector>

namespace bench {

struct Inversion {
    long bytes; // of tables
    double cycles;
};

struct Frontier {
    unsigned degree;
    // Every plan that is faster than all smaller ones, as the measured costs of its steps predict.
    std::vector<Inversion> planned;
    std::vector<Inversion> measured; // the library's inv and inv_vartime
};

std::vector<Frontier> measure_frontiers(int rounds);

} // namespace bench
