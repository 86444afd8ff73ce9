#include "support/buffers.h"

#include <stdlib.h>
#include <string.h>

#include "reference/random.h"

typedef struct mapping {
    struct mapping *previous;
    guarded_pages pages;
} mapping;

static mapping *latest;

guarded_pages pages_between_guards(size_t size) {
    mapping *record = malloc(sizeof *record);
    if (record == NULL)
        abort();
    *record = (mapping){latest, map_guarded(size)};
    latest = record;
    return record->pages;
}

uint8_t *buffer_before_guard(size_t size) {
    const guarded_pages pages = pages_between_guards(size);
    return pages.start + pages.size - size;
}

uint8_t *buffer_after_guard(size_t size) {
    return pages_between_guards(size).start;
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
        unmap_guarded(record->pages);
        free(record);
    }
}
