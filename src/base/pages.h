/* Memory for tables that last as long as the process. */
#ifndef GF2N_BASE_PAGES_H
#define GF2N_BASE_PAGES_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Zeroed, aligned to a cache line, and never freed. NULL if there is none to be had. */
void *gf2n_lasting_pages(size_t size);

#ifdef __cplusplus
}
#endif

#endif
