/* Guesses whether a call's outputs are in a cache, from where recent calls wrote.
 *
 * Streaming stores win where the outputs are in memory, and lose where they are in a cache already.
 * A call's size cannot tell the two apart, as the same stripe may be one of thousands, or the only
 * one.
 *
 * So the library counts the bytes that its large calls move, and notes that count for each output.
 * An output is warm if less than the caches hold has moved since. Cold calls stream only once they
 * lead the warm ones by that much, so a small pool of buffers never does, not even at its first
 * use. Only addresses and sizes go into this, and a wrong guess costs only time.
 */
#ifndef GF2N_REGION_RECENCY_H
#define GF2N_REGION_RECENCY_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { GF2N_RECENCY_BITS = 11 };

/* Counts are in units of 4 KiB, and wrap. Threads share this with no ordering: a lost update is one
 * more wrong guess. */
typedef struct gf2n_recency {
    _Atomic uint32_t moved, cold_lead;
    struct {
        _Atomic uint32_t tag, moved;
    } outputs[1 << GF2N_RECENCY_BITS];
} gf2n_recency;

/* Notes a call that moves so many bytes, and gives the guess for caches of that size. */
bool gf2n_recency_is_cold(gf2n_recency *history, uint64_t cache_size, uintptr_t output,
                          uint64_t size);

/* The same for this process's history and this CPU. Never true if the caches' size is unknown. */
bool gf2n_output_is_cold(const void *output, uint64_t size);

#endif
