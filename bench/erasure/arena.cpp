#include "erasure/arena.hpp"

#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <string>

#include "reference/random.h"

namespace bench {
namespace {

constexpr size_t page_size = 4096;

size_t in_whole_pages(size_t size) {
    return (size + page_size - 1) / page_size * page_size;
}

} // namespace

size_t &arena_size() {
    static size_t size = size_t{1} << 30;
    return size;
}

// Every page is written here, so no timed call meets a page fault or the shared page of zeros.
uint8_t *arena_start(size_t size) {
    static std::unique_ptr<uint64_t[], void (*)(void *)> words(nullptr, std::free);
    static size_t allocated = 0;
    if (size > allocated) {
        allocated = in_whole_pages(size > arena_size() ? size : arena_size());
        words.reset(static_cast<uint64_t *>(std::aligned_alloc(page_size, allocated)));
        if (!words)
            throw std::runtime_error("cannot allocate " + std::to_string(allocated >> 20) +
                                     " MiB of stripes; --memory asks for less");
        for (size_t i = 0; i < allocated / sizeof words[0]; i++)
            words[i] = random_word();
    }
    return reinterpret_cast<uint8_t *>(words.get());
}

uint8_t *arena_next(size_t size) {
    static size_t end = 0;
    const size_t start = end + size <= arena_size() ? end : 0;
    end = start + in_whole_pages(size);
    return arena_start(size) + start;
}

} // namespace bench
