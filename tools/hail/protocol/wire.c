#include "protocol/wire.h"

#include "protocol/challenge.h"

greeting_verdict greeting_parse(const uint8_t bytes[GREETING_SIZE], const char *expected) {
    if (memcmp(bytes, expected, GREETING_SIZE) == 0)
        return GREETING_OK;
    return memcmp(bytes, expected, GREETING_SIZE - strlen("1\n")) == 0 ? GREETING_OTHER_VERSION
                                                                       : GREETING_FOREIGN;
}

void request_format(uint8_t bytes[REQUEST_SIZE], const request *q) {
    bytes[0] = (uint8_t)q->operation;
    store_le(bytes + 1, 3, q->column);
    store_le(bytes + 4, 4, q->size);
    memcpy(bytes + 8, q->id, ID_SIZE);
    store_le(bytes + 24, 8, q->argument);
}

bool request_parse(request *q, const uint8_t bytes[REQUEST_SIZE]) {
    if (bytes[0] < OP_LIST || bytes[0] > OP_AUDIT)
        return false;
    q->operation = (operation)bytes[0];
    q->column = (unsigned)load_le(bytes + 1, 3);
    q->size = (size_t)load_le(bytes + 4, 4);
    memcpy(q->id, bytes + 8, ID_SIZE);
    q->argument = load_le(bytes + 24, 8);
    if (q->column >= MAX_COLUMNS || q->size > MAX_PAYLOAD || q->argument >= MAX_OFFSET)
        return false;
    switch (q->operation) {
    case OP_READ: return true;
    case OP_APPEND: return q->argument == 0;
    case OP_COMMIT: return q->size == 0;
    case OP_REMOVE: return q->size == 0 && q->argument <= columns_below(MAX_COLUMNS);
    case OP_AUDIT: return q->size == CHALLENGE_SIZE && q->argument == 0;
    default: return q->size == 0 && q->argument == 0;
    }
}

size_t request_payload(const request *q) {
    return q->operation == OP_READ ? 0 : q->size;
}

void reply_format(uint8_t bytes[REPLY_SIZE], reply a) {
    store_le(bytes, 4, a.refused);
    store_le(bytes + 4, 4, a.size);
}

bool reply_parse(reply *a, const uint8_t bytes[REPLY_SIZE], const request *q) {
    const uint64_t status = load_le(bytes, 4);
    *a = (reply){status != 0, (size_t)load_le(bytes + 4, 4)};
    if (a->refused)
        return status == 1 && a->size <= MAX_REASON;
    if (q->operation == OP_READ)
        return a->size <= q->size;
    return a->size == (q->operation == OP_LIST ? LISTING_SIZE : 0);
}

void listing_format(uint8_t bytes[LISTING_SIZE], const listing *l) {
    store_le(bytes, 2, l->shares);
    store_le(bytes + 2, 2, l->parts);
    store_le(bytes + 4, 8, l->device);
    store_le(bytes + 12, 8, l->inode);
}

listing listing_parse(const uint8_t bytes[LISTING_SIZE]) {
    return (listing){(column_set)load_le(bytes, 2), (column_set)load_le(bytes + 2, 2),
                     load_le(bytes + 4, 8), load_le(bytes + 12, 8)};
}
