#include "support/guard_pages.h"

#include <stdbool.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>

enum { READ_ONLY = PAGE_READONLY, READ_WRITE = PAGE_READWRITE };

static size_t page_size(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwPageSize;
}

static uint8_t *reserve(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_NOACCESS);
}

static bool allow(guarded_pages pages, int access) {
    DWORD before = 0;
    return VirtualProtect(pages.start, pages.size, (DWORD)access, &before);
}

static void give_back(uint8_t *start, size_t size) {
    (void)size;
    VirtualFree(start, 0, MEM_RELEASE);
}

#else
#include <sys/mman.h>
#include <unistd.h>

enum { READ_ONLY = PROT_READ, READ_WRITE = PROT_READ | PROT_WRITE };

static size_t page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static uint8_t *reserve(size_t size) {
    void *start = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return start != MAP_FAILED ? start : NULL;
}

static bool allow(guarded_pages pages, int access) {
    return mprotect(pages.start, pages.size, access) == 0;
}

static void give_back(uint8_t *start, size_t size) {
    munmap(start, size);
}

#endif

guarded_pages map_guarded(size_t size) {
    const size_t page = page_size();
    size = (size / page + 1) * page;
    uint8_t *block = reserve(size + 2 * page);
    if (block == NULL || !allow((guarded_pages){block + page, size}, READ_WRITE))
        abort();
    return (guarded_pages){block + page, size};
}

void make_read_only(guarded_pages pages) {
    if (!allow(pages, READ_ONLY))
        abort();
}

void unmap_guarded(guarded_pages pages) {
    give_back(pages.start - page_size(), pages.size + 2 * page_size());
}
