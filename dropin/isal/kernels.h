/* The library's loops, compiled once more for ISA-L's layout of tables and with no job to fill in.
 * A short call is over in a few nanoseconds, and each layer on the way would show. */
#ifndef GF2N_DROPIN_KERNELS_H
#define GF2N_DROPIN_KERNELS_H

#include "region/kernel.h"

/* No size or count is 0, and `tables` has none of the bits of `misalignment` set. */
typedef void isal_encoder(size_t size, size_t k, const uint8_t *tables, uint8_t *const *data,
                          uint8_t *const *parity);
typedef void isal_updater(size_t size, size_t k, const uint8_t *column, const uint8_t *data,
                          uint8_t *const *parity);

typedef struct isal_kernels {
    unsigned needs;
    uintptr_t misalignment;
    void (*make_table)(uint8_t c, uint8_t *table);
    isal_encoder *encode[GF2N_MOST_RUNNING_ROWS]; /* by the count of rows, from 1 */
    isal_updater *update[GF2N_MOST_RUNNING_ROWS];
    void (*scale)(size_t size, const uint8_t *table, const uint8_t *data, uint8_t *product);
    void (*sum)(size_t size, size_t count, uint8_t *const *regions); /* into the one after them */
} isal_kernels;

#endif
