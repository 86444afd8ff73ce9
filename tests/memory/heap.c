#include "memory/heap.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { MOST_BLOCKS = 64, HUGE_PAGE_SIZE = 2 << 20 };

static struct watch {
    bool is_on;
    refusals refuse;
    heap_use use;
    struct {
        const uint8_t *start;
        size_t size;
    } blocks[MOST_BLOCKS];
} watch;

void watch_heap(refusals refuse) {
    watch = (struct watch){.is_on = true, .refuse = refuse};
}

heap_use stop_watching_heap(void) {
    watch.is_on = false;
    return watch.use;
}

static bool grant(bool is_refused, size_t size) {
    if (!watch.is_on)
        return true;
    if (++watch.use.calls == watch.refuse.call || is_refused) {
        errno = ENOMEM;
        return false;
    }
    watch.use.granted++;
    watch.use.bytes += size;
    return true;
}

static size_t index_of(const void *start) {
    size_t i = 0;
    while (i < MOST_BLOCKS && watch.blocks[i].start != start)
        i++;
    return i;
}

static void *note(void *start, size_t size) {
    if (!watch.is_on)
        return start;
    const size_t i = index_of(NULL);
    if (i == MOST_BLOCKS)
        abort();
    watch.blocks[i].start = start;
    watch.blocks[i].size = size;
    watch.use.live++;
    return start;
}

static void forget(const void *start) {
    const size_t i = index_of(start);
    if (!watch.is_on || start == NULL || i == MOST_BLOCKS)
        return;
    size_t zeros = 0;
    while (zeros < watch.blocks[i].size && watch.blocks[i].start[zeros] == 0)
        zeros++;
    watch.use.freed_unwiped += zeros < watch.blocks[i].size;
    watch.use.live--;
    watch.blocks[i].start = NULL;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
typedef void *mapper(void *at, size_t size, int protection, int flags, int file, off_t offset);
mapper __real_mmap, __wrap_mmap;
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void __real_free(void *start), __wrap_free(void *start);
int __wrap_madvise(void *start, size_t size, int advice);

void *__wrap_malloc(size_t size) {
    return grant(watch.refuse.heap, size) ? note(__real_malloc(size), size) : NULL;
}

void *__wrap_calloc(size_t count, size_t size) {
    const size_t total = count * size;
    return grant(watch.refuse.heap, total) ? note(__real_calloc(count, size), total) : NULL;
}

void __wrap_free(void *start) {
    forget(start);
    __real_free(start);
}

void *__wrap_mmap(void *at, size_t size, int protection, int flags, int file, off_t offset) {
    if (!grant(watch.refuse.mappings, size))
        return MAP_FAILED; /* NOLINT(performance-no-int-to-ptr): the system's constant */
    return __real_mmap(at, size, protection, flags, file, offset);
}

int __wrap_madvise(void *start, size_t size, int advice) {
    if (advice == MADV_HUGEPAGE && (uintptr_t)start % HUGE_PAGE_SIZE == 0)
        watch.use.advised_as_huge += size;
    errno = EINVAL;
    return -1;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
