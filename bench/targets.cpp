#include "targets.hpp"

#include "clock.hpp"

namespace bench {

std::vector<Target> &targets() {
    static std::vector<Target> list;
    return list;
}

void add_targets(const std::string &ours, const std::string &against,
                 const std::map<unsigned, double> &ratios) {
    for (const auto &[degree, ratio] : ratios) {
        Target target{ours, against, ratio};
        for (std::string *name : {&target.ours, &target.against})
            if (const size_t at = name->find('N'); at != std::string::npos)
                name->replace(at, 1, std::to_string(degree));
        targets().push_back(target);
    }
}

void add_cycle_target(const std::string &ours, double cycles, size_t bytes, double ratio) {
    targets().push_back({ours, clock_benchmark, ratio, cycles, static_cast<double>(bytes)});
}

} // namespace bench
