#include "context.hpp"

#include <gf2n/core.h>
#include <sys/utsname.h>

#ifdef __APPLE__
#include <sys/sysctl.h>
#endif

#include <fstream>

#include "erasure/arena.hpp"
#include "harness.hpp"

namespace bench {
namespace {

// The first value that Linux gives under this key, or nothing.
std::string cpu_info(const std::string &key) {
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line);) {
        const size_t colon = line.find(": ");
        if (colon != std::string::npos && line.rfind(key, 0) == 0 &&
            line.find_first_not_of(" \t", key.size()) == colon)
            return line.substr(colon + 2);
    }
    return "";
}

// A virtual machine's name for its CPU is often vague, and Arm has none, so the numbers go too.
std::string cpu_name() {
#ifdef __APPLE__
    char brand[128] = "";
    size_t size = sizeof brand - 1;
    if (sysctlbyname("machdep.cpu.brand_string", brand, &size, nullptr, 0) == 0)
        return brand;
#endif
    std::string name = cpu_info("model name");
    if (utsname system{}; name.empty() && uname(&system) == 0)
        name = system.machine;
    if (const std::string family = cpu_info("cpu family"); !family.empty())
        return name + " (family " + family + ", model " + cpu_info("model") + ")";
    if (const std::string part = cpu_info("CPU part"); !part.empty())
        return name + " (implementer " + cpu_info("CPU implementer") + ", part " + part + ")";
    return name;
}

} // namespace

Context describe_context() {
    Context context = {{"gf2n_version", gf2n_version()},
                       {"gf2n_cpu", cpu_name()},
                       {"gf2n_cpu_features", gf2n_cpu_features()},
                       {"gf2n_compiler", GF2N_BENCH_COMPILER},
                       {"gf2n_build", GF2N_BENCH_BUILD},
                       {"gf2n_memory", std::to_string(arena_size() >> 20) + " MiB"}};
    for (const auto &[name, description] : peers())
        context["gf2n_peer_" + name] = description;
    return context;
}

} // namespace bench
