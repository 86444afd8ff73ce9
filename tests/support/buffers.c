#include "support/buffers.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/random.h"

typedef struct mapping {
    struct mapping *previous;
    uint8_t *start;
    size_t size;
} mapping;

static mapping *latest;

/* Whole pages, with a guard page on either side. Rounds *size up to them. */
static uint8_t *map_guarded(size_t *size) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    *size = (*size / page + 1) * page;
    const size_t total = *size + 2 * page;
    uint8_t *start = mmap(NULL, total, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mapping *record = malloc(sizeof *record);
    if (start == MAP_FAILED || record == NULL ||
        mprotect(start + page, *size, PROT_READ | PROT_WRITE) != 0)
        abort();
    *record = (mapping){latest, start, total};
    latest = record;
    return start + page;
}

uint8_t *buffer_before_guard(size_t size) {
    size_t mapped = size;
    uint8_t *start = map_guarded(&mapped);
    return start + mapped - size;
}

uint8_t *buffer_after_guard(size_t size) {
    return map_guarded(&size);
}

uint8_t *random_array(const reference *ref, size_t count) {
    uint8_t *array = buffer_before_guard(count * ref->size);
    random_elements(ref, array, count);
    return array;
}

uint8_t *copy_of(const uint8_t *bytes, size_t size) {
    return memcpy(buffer_before_guard(size), bytes, size);
}

void release_buffers(void) {
    while (latest != NULL) {
        mapping *record = latest;
        latest = record->previous;
        munmap(record->start, record->size);
        free(record);
    }
}
