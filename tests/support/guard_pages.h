/* Whole pages from the system, between two that fault if they are touched. A failure aborts. */
#ifndef GF2N_TESTS_GUARD_PAGES_H
#define GF2N_TESTS_GUARD_PAGES_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct guarded_pages {
    uint8_t *start;
    size_t size;
} guarded_pages;

/* Zeroed, and more than `size` bytes. */
guarded_pages map_guarded(size_t size);
void make_read_only(guarded_pages pages);
void unmap_guarded(guarded_pages pages);

#ifdef __cplusplus
}
#endif

#endif
