/* The audit. A response is linear in the sampled blocks, so the providers' responses, less the same
 * sum over the pads, are one more row of the dispersal code. */
#ifndef HAIL_CHALLENGE_H
#define HAIL_CHALLENGE_H

#include "protocol/codec.h"

enum { CHALLENGE_SIZE = 52, DEFAULT_SAMPLES = 128, SAMPLES_IN_BATCH = 128 };

typedef struct challenge {
    uint8_t seed[KEY_SIZE];
    uint64_t rows;
    size_t segment_rows, block_size;
    size_t samples; /* from each segment */
    /* If not 0, there is only one sample from each run of this many rows, which is several
     * segments. The wire cannot say so: the owner reads those rows, and works out the response
     * itself. */
    uint64_t sparse_rows;
} challenge;

/* With a fresh seed. */
challenge challenge_new(const record *r, size_t samples);

/* Thins it if need be, so that it has at most that many samples in all, which is at least 1. */
void challenge_limit(challenge *c, uint64_t most);

void challenge_format(uint8_t bytes[CHALLENGE_SIZE], const challenge *c);
bool challenge_parse(challenge *c, const uint8_t *bytes, size_t size);

/* How many samples it has in all, and how many whole batches those make. */
uint64_t challenge_count(const challenge *c);
uint64_t challenge_batches(const challenge *c);

/* Goes through the sampled rows, in order. Start it as {.challenge = c}. */
typedef struct sample_walk {
    const challenge *challenge;
    uint64_t first_row, end_row; /* of the segment or the run in hand */
    size_t count, taken;
    uint16_t sampled[MAX_SEGMENT_ROWS];
} sample_walk;

bool next_sample(sample_walk *w, uint64_t *row);

/* Gives a column's block of one row, or false to give up. The rows come in order. */
typedef bool block_source(void *context, uint64_t row, uint8_t *block);

bool challenge_respond(const challenge *c, block_source *source, void *context, uint8_t *response);

/* What the pads add to a column's response. Zeros for a data column. */
void challenge_pads(const challenge *c, const codec *owner, unsigned column, uint8_t *sum);

/* The chance that no sample from a segment of `rows` rows hits any of `damaged`. */
double chance_to_miss(size_t rows, size_t samples, size_t damaged);

/* The chance that a challenge misses damage to this many rows in a hundred: of the segment that it
 * samples most thinly; and, at most, of the whole share, if it is sparse. */
double chance_to_miss_in_segment(const challenge *c, unsigned percent);
double chance_to_miss_in_share(const challenge *c, unsigned percent);

#endif
