/* Finds which shards are wrong at one position, from its syndromes.
 *
 * The present shards form a generalized Reed-Solomon code. With r of them to spare, the syndromes
 *     S_t = sum over present shards of weight * point^t * symbol,    t < r
 * are zero for a codeword, and so depend on the errors alone. They reveal up to r / 2 of them.
 */
#ifndef GF2N_ERASURE_LOCATOR_H
#define GF2N_ERASURE_LOCATOR_H

#include "erasure/code.h"

/* Shards are numbered here by their place among the present ones. */
typedef struct gf2n_locator {
    const gf2n_field *field;
    size_t count;     /* of present shards */
    size_t spare;     /* r */
    uint32_t *shards; /* each one's number in the code */
    uint8_t *points;
    uint8_t *checks; /* r rows that give the syndromes; the first holds the weights */

    uint32_t *suspects;
    size_t suspect_count;
    /* With e suspects: e + 1 coefficients that sum every run of as many syndromes to zero, exactly
     * where no other shard is wrong. */
    uint8_t *recurrence;
    uint8_t *to_errors; /* e rows of e, which there turn the first e syndromes into their errors */

    uint32_t *roots; /* scratch */
    uint8_t *scratch;
} gf2n_locator;

/* At least k shards must be present, and with none to spare it sets only the counts. Release it
 * even after a failure, which is MEMORY. */
gf2n_status gf2n_locator_init(gf2n_locator *l, const gf2n_erasure *code, const bool present[]);
void gf2n_locator_release(gf2n_locator *l);

/* Sets the suspects, and what follows from them, so that they account for these r packed syndromes.
 * A few earlier suspects stay, but only while that makes no more than `room`: so a count above it
 * is this position's own errors. Returns false if no r / 2 errors give such syndromes. */
bool gf2n_locator_suspect(gf2n_locator *l, const uint8_t *syndromes, size_t room);

#endif
