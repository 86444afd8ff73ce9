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
} challenge;

/* With a fresh seed. */
challenge challenge_new(const record *r, size_t samples);

void challenge_format(uint8_t bytes[CHALLENGE_SIZE], const challenge *c);
bool challenge_parse(challenge *c, const uint8_t *bytes, size_t size);

/* How many whole batches its samples make. */
uint64_t challenge_batches(const challenge *c);

/* Gives a column's block of one row, or false to give up. The rows come in order. */
typedef bool block_source(void *context, uint64_t row, uint8_t *block);

bool challenge_respond(const challenge *c, block_source *source, void *context, uint8_t *response);

/* What the pads add to a column's response. Zeros for a data column. */
void challenge_pads(const challenge *c, const codec *owner, unsigned column, uint8_t *sum);

/* The chance that no sample from a segment of `rows` rows hits any of `damaged`. */
double chance_to_miss(size_t rows, size_t samples, size_t damaged);

#endif
