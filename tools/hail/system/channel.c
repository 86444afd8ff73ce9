#include "system/channel.h"

#include <errno.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "protocol/text.h"
#include "system/clock.h"

enum {
    /* Less than this, short of a message's end, is not progress: a byte now and then must not be
     * enough to hold the owner for ever. */
    LEAST_PROGRESS = 512,
    POLL_MILLISECONDS = 100,
    LONGEST_CHATTER = 1 << 16
};

/* Tells whether there was anything to read. */
static bool hear_errors(channel *c) {
    uint8_t bytes[MAX_LAST_WORDS];
    const ssize_t count = read(c->child.errors, bytes, sizeof bytes);
    c->errors_ended = count == 0;
    if (count <= 0)
        return false;
    const size_t kept = LESSER(c->last_words_size, MAX_LAST_WORDS - (size_t)count);
    memmove(c->last_words, c->last_words + c->last_words_size - kept, kept);
    memcpy(c->last_words + kept, bytes, (size_t)count);
    c->last_words_size = kept + (size_t)count;
    return true;
}

/* Returns the seconds to count against the provider. A poll that overruns means that we were
 * suspended, which is not the provider's fault. */
static double wait_briefly(channel *c, int fd, short events) {
    struct pollfd watched[] = {{.fd = fd, .events = events},
                               {.fd = c->errors_ended ? -1 : c->child.errors, .events = POLLIN}};
    const double start = seconds_now();
    if (poll(watched, 2, POLL_MILLISECONDS) > 0 && watched[1].revents != 0)
        hear_errors(c);
    const double elapsed = seconds_now() - start;
    return LESSER(elapsed, 2 * POLL_MILLISECONDS / 1e3);
}

/* What we have sent that it has not read yet, or 0 where the system cannot tell. */
static size_t unread(const channel *c) {
    int count = 0;
    return ioctl(c->child.input, FIONREAD, &count) == 0 && count > 0 ? (size_t)count : 0;
}

static unsigned pulse(const channel *c) {
    return c->child.traffic != NULL ? c->child.traffic->pulse : 0;
}

/* A pipe holds enough to keep a slow provider busy for longer than the timeout, so what it takes
 * from there meanwhile is added to *progress. A bucket's server keeps to the timeout by itself, and
 * may rightly be silent while it sends a part, so it need only be alive. */
static double wait_and_watch(channel *c, int fd, short events, size_t *progress) {
    const size_t before = unread(c);
    const unsigned pulse_before = pulse(c);
    const double waited = wait_briefly(c, fd, events);
    const size_t after = unread(c);
    *progress += pulse(c) != pulse_before ? LEAST_PROGRESS : before - LESSER(after, before);
    return waited;
}

/* One of `outgoing` and `incoming` is NULL. */
static channel_result transfer(channel *c, const uint8_t *outgoing, uint8_t *incoming,
                               size_t size) {
    const int fd = outgoing != NULL ? c->child.input : c->child.output;
    double waited = 0;
    for (size_t done = 0, progress = 0; done < size;) {
        const ssize_t moved = outgoing != NULL ? write(fd, outgoing + done, size - done)
                                               : read(fd, incoming + done, size - done);
        if (c->abandoned)
            return CHANNEL_CLOSED;
        if (moved > 0) {
            done += (size_t)moved;
            progress += (size_t)moved;
        } else if (moved == 0 || (errno != EAGAIN && errno != EINTR)) {
            return CHANNEL_CLOSED;
        } else if (waited >= c->timeout) {
            return CHANNEL_STALLED;
        } else {
            waited += wait_and_watch(c, fd, outgoing != NULL ? POLLOUT : POLLIN, &progress);
        }
        if (progress >= LEAST_PROGRESS) {
            progress = 0;
            waited = 0;
        }
    }
    return CHANNEL_OK;
}

channel_result channel_send(channel *c, const void *bytes, size_t size) {
    return transfer(c, bytes, NULL, size);
}

channel_result channel_receive(channel *c, void *bytes, size_t size) {
    return transfer(c, NULL, bytes, size);
}

void channel_last_words(channel *c, char text[MAX_LAST_WORDS + 1]) {
    for (size_t heard = 0; heard < LONGEST_CHATTER && hear_errors(c);)
        heard += MAX_LAST_WORDS;
    make_printable(text, c->last_words, c->last_words_size);
}
