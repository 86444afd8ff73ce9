/* Watches what the static library asks of the heap and of the system, and refuses on request. The
 * linker sends the calls through heap.c. */
#ifndef GF2N_TESTS_HEAP_H
#define GF2N_TESTS_HEAP_H

#include <stdbool.h>
#include <stddef.h>

typedef struct refusals {
    int call; /* this one alone; the first is 1 */
    bool heap, mappings;
} refusals;

typedef struct heap_use {
    int calls, granted;
    int live; /* blocks that were not freed */
    int freed_unwiped;
    size_t bytes;
    size_t advised_as_huge; /* the advice itself is refused, as on a system without huge pages */
} heap_use;

/* A test asserts nothing between these two, as Check itself allocates. */
void watch_heap(refusals refuse);
heap_use stop_watching_heap(void);

#endif
