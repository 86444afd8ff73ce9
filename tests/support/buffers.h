/* Memory for one test. It is all released when the test ends. */
#ifndef GF2N_TESTS_BUFFERS_H
#define GF2N_TESTS_BUFFERS_H

#include "reference/reference.h"
#include "support/guard_pages.h"

#ifdef __cplusplus
extern "C" {
#endif

guarded_pages pages_between_guards(size_t size);

/* Zeroed, and ending at a page that faults if it is touched. */
uint8_t *buffer_before_guard(size_t size);
/* Zeroed, and starting right after such a page. */
uint8_t *buffer_after_guard(size_t size);

/* Before a guard page, and filled by random_elements. */
uint8_t *random_array(const reference *ref, size_t count);
uint8_t *copy_of(const uint8_t *bytes, size_t size);

void release_buffers(void);

#ifdef __cplusplus
}
#endif

#endif
