/* The owner's one secret about a file, and its text. */
#ifndef HAIL_RECORD_H
#define HAIL_RECORD_H

#include "protocol/description.h"

enum { MAX_RECORD_SIZE = 16384, RECORD_TEXT_SIZE = 8192 };

typedef struct record {
    bool complete;
    uint8_t id[ID_SIZE];
    uint8_t key[KEY_SIZE];
    uint64_t length;
    shape shape;
    bool is_described; /* it is of version 2 */
    description description;
} record;

typedef enum {
    RECORD_OK,
    RECORD_FOREIGN, /* it does not look like a record at all */
    RECORD_DAMAGED,
    RECORD_UNDECODED, /* damaged, unless it is in an encoding that this system lacks */
    RECORD_NEWER,
    RECORD_INVALID /* its checksum is right, but no writer of its version made it */
} record_verdict;

/* A pending one, with a fresh identifier and key. */
record record_new(shape s);

/* Returns the text's length. A NUL follows it. */
size_t record_format(const record *r, char text[RECORD_TEXT_SIZE]);

record_verdict record_parse(record *r, const uint8_t *text, size_t size);

/* Only then is the text known to be a record. */
bool record_has_right_checksum(record_verdict verdict);

#endif
