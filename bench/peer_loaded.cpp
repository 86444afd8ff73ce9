// The peers of wide codes, from the shared libraries that GF2N_BENCH_PEERS lists.
#include <dlfcn.h>

#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "erasure/wide.hpp"
#include "peers/peer.h"

namespace bench {
namespace {

template <typename Function> Function *find(void *library, const char *name) {
    void *address = library != nullptr ? dlsym(library, name) : nullptr;
    if (address == nullptr)
        throw std::runtime_error(std::string("GF2N_BENCH_PEERS: ") + dlerror());
    return reinterpret_cast<Function *>(address);
}

void add_peer(const std::string &path) {
    void *library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    const std::string release = find<decltype(peer_release)>(library, "peer_release")();
    auto *const open = find<decltype(peer_open)>(library, "peer_open");
    auto *const run = find<decltype(peer_run)>(library, "peer_run");
    auto *const close = find<decltype(peer_close)>(library, "peer_close");
    const WideOpener opener = [=](Shape shape, uint8_t *shards, const bool *present) -> WideCoder {
        const uintptr_t coder = open(shape.k, shape.m, shape.size, shards, present);
        if (coder == 0)
            return {};
        const std::shared_ptr<void> closer(nullptr, [=](void *) { close(coder); });
        return [run, coder, closer](Job job, bool must_store) {
            return run(coder, job == Job::rebuild, must_store);
        };
    };

    const std::string name = release.substr(0, release.find(' '));
    const size_t most_in_bytes = name == "klauspost" ? 256 : 0;
    peers()[name] = release;
    add_wide_benchmarks("8/" + name, 0, most_in_bytes, opener);
    add_wide_benchmarks("16/" + name, most_in_bytes + 1, size_t{1} << 16, opener);
}

void add_benchmarks() {
    const char *list = std::getenv("GF2N_BENCH_PEERS");
    std::istringstream paths(list != nullptr ? list : "");
    for (std::string path; std::getline(paths, path, ':');)
        if (!path.empty())
            add_peer(path);
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
