/* The messages between an owner and a provider. Parsing checks everything that can be checked
 * without touching a share. */
#ifndef HAIL_WIRE_H
#define HAIL_WIRE_H

#include "protocol/layout.h"

#define OWNER_GREETING "gf2n-hail owner 1\n"
#define PROVIDER_GREETING "gf2n-hail serve 1\n"

enum {
    GREETING_SIZE = sizeof OWNER_GREETING - 1,
    REQUEST_SIZE = 32,
    REPLY_SIZE = 8,
    LISTING_SIZE = 20,
    MAX_PAYLOAD = 1 << 18,
    MAX_REASON = 255,
    MAX_UNANSWERED = 32,
    BATCH_MARK = '.'
};

typedef enum { GREETING_OK, GREETING_OTHER_VERSION, GREETING_FOREIGN } greeting_verdict;

greeting_verdict greeting_parse(const uint8_t bytes[GREETING_SIZE], const char *expected);

typedef enum {
    OP_LIST = 1,
    OP_READ = 2,
    OP_CREATE = 3,
    OP_APPEND = 4,
    OP_COMMIT = 5,
    OP_REMOVE = 6,
    OP_AUDIT = 7
} operation;

typedef struct request {
    operation operation;
    unsigned column;
    size_t size;
    uint8_t id[ID_SIZE];
    uint64_t argument;
} request;

void request_format(uint8_t bytes[REQUEST_SIZE], const request *q);
bool request_parse(request *q, const uint8_t bytes[REQUEST_SIZE]);

/* How many bytes follow it. */
size_t request_payload(const request *q);

typedef struct reply {
    bool refused;
    size_t size;
} reply;

void reply_format(uint8_t bytes[REPLY_SIZE], reply a);

/* False unless it could answer that request, so its size never exceeds what was asked for. */
bool reply_parse(reply *a, const uint8_t bytes[REPLY_SIZE], const request *q);

typedef struct listing {
    column_set shares, parts;
    uint64_t device, inode;
} listing;

void listing_format(uint8_t bytes[LISTING_SIZE], const listing *l);
listing listing_parse(const uint8_t bytes[LISTING_SIZE]);

#endif
