/* Bytes to and from a provider's process, with a limit on how long it may make no progress. */
#ifndef HAIL_CHANNEL_H
#define HAIL_CHANNEL_H

#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#include "system/child.h"

enum { MAX_LAST_WORDS = 300 };

typedef enum { CHANNEL_OK, CHANNEL_CLOSED, CHANNEL_STALLED } channel_result;

typedef struct channel {
    child child;
    double timeout;        /* seconds */
    atomic_bool abandoned; /* any thread may set it, and a transfer then ends as if closed */
    bool errors_ended;
    uint8_t last_words[MAX_LAST_WORDS]; /* the end of its standard error */
    size_t last_words_size;
} channel;

channel_result channel_send(channel *c, const void *bytes, size_t size);
channel_result channel_receive(channel *c, void *bytes, size_t size);

/* As one printable line. */
void channel_last_words(channel *c, char text[MAX_LAST_WORDS + 1]);

#endif
