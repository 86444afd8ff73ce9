/* The protocol of gf2n-hail, with no files and no processes. */
#ifndef GF2N_TESTS_HAIL_PROTOCOL_H
#define GF2N_TESTS_HAIL_PROTOCOL_H

#include "protocol/codec.h"
#include "support/test.h"

/* A complete record whose key comes from the tests' seeded generator. */
record seeded_record(shape s, uint64_t length);

/* A file of one segment. `truth` is its encoding, and `held` starts as a copy, to be damaged. */
typedef struct stored {
    record record;
    codec *codec;
    uint8_t *content;
    grid truth, held;
} stored;

stored store_segment(shape s, size_t length);
void stored_free(stored *f);

column_set random_columns(unsigned columns, unsigned count);

void add_audit_tests(Suite *suite);
void add_dispersal_tests(Suite *suite);
void add_parser_tests(Suite *suite);
void add_recovery_tests(Suite *suite);

#endif
