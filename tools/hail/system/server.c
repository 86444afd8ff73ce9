#include "system/server.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "protocol/challenge.h"
#include "system/files.h"
#include "system/message.h"
#include "system/store.h"

typedef enum { INPUT_REQUEST, INPUT_ENDED, INPUT_MALFORMED } input_kind;

typedef struct arrival {
    input_kind kind;
    request request;
} arrival;

typedef struct server {
    store *store;
    uint64_t share_size; /* of the one that is selected */

    /* The request in hand and those behind it. All but the last are reads. */
    arrival queue[MAX_UNANSWERED];
    size_t queued, foreseen;

    challenge challenge;
    uint64_t sampled;
    sample_walk ahead;
    bool has_row_ahead;
    uint64_t row_ahead; /* the first that the store has not been told of */

    uint8_t message[REPLY_SIZE + MAX_PAYLOAD];
} server;

/* A request's payload arrives here, and a reply's leaves from here. */
static uint8_t *payload(server *s) {
    return s->message + REPLY_SIZE;
}

static bool send_bytes(const void *bytes, size_t size) {
    return write_fully(STDOUT_FILENO, bytes, size) ||
           complain("serve: the owner has stopped listening");
}

static bool send_reply(server *s, const char *refusal, size_t size) {
    if (refusal != NULL) {
        size = strnlen(refusal, MAX_REASON);
        memcpy(payload(s), refusal, size);
    }
    reply_format(s->message, (reply){refusal != NULL, size});
    return send_bytes(s->message, REPLY_SIZE + size);
}

static bool answer_list(server *s, const request *q) {
    listing found = {0};
    const char *refusal = s->store->kind->list(s->store, q, &found);
    listing_format(payload(s), &found);
    return send_reply(s, refusal, LISTING_SIZE);
}

static void queue_next_request(server *s) {
    arrival *a = &s->queue[s->queued++];
    uint8_t bytes[REQUEST_SIZE];
    size_t count = 0;
    if (read_fully(STDIN_FILENO, bytes, sizeof bytes, &count) && count == 0)
        a->kind = INPUT_ENDED;
    else if (count == sizeof bytes && request_parse(&a->request, bytes))
        a->kind = INPUT_REQUEST;
    else
        a->kind = INPUT_MALFORMED;
}

static bool reads_share_of(const arrival *a, const request *q) {
    return a->kind == INPUT_REQUEST && a->request.operation == OP_READ &&
           a->request.column == q->column && memcmp(a->request.id, q->id, ID_SIZE) == 0;
}

/* How many of `size` bytes from the offset the share has. */
static size_t extent(const server *s, uint64_t offset, size_t size) {
    return (size_t)LESSER(size, s->share_size - LESSER(offset, s->share_size));
}

static bool foresee(server *s, uint64_t offset, size_t size) {
    size = extent(s, offset, size);
    return size == 0 || s->store->kind->foresee(s->store, offset, size);
}

/* The owner sends reads ahead of their replies, so the store can learn exactly what is wanted. */
static void foresee_reads(server *s, const request *q) {
    while (s->queued < MAX_UNANSWERED && reads_share_of(&s->queue[s->queued - 1], q) &&
           poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) > 0)
        queue_next_request(s);
    for (; s->foreseen < s->queued; s->foreseen++) {
        const arrival *a = &s->queue[s->foreseen];
        if (!reads_share_of(a, q) || !foresee(s, a->request.argument, a->request.size))
            break;
    }
}

/* For a failure after the reply has begun. Ending the conversation is the one way left to say that
 * the share could not be read, which is not to say that it is damaged. */
static bool goes_on_after(const char *failure) {
    return failure == NULL || complain("serve: cannot read the share: %s", failure);
}

/* With zeros for whatever lies past the end. */
static const char *read_share(server *s, uint64_t offset, uint8_t *bytes, size_t size) {
    const size_t count = extent(s, offset, size);
    memset(bytes + count, 0, size - count);
    return count > 0 ? s->store->kind->read(s->store, offset, bytes, count) : NULL;
}

static bool answer_read(server *s, const request *q) {
    const store_kind *kind = s->store->kind;
    const char *refusal = kind->select(s->store, q, &s->share_size);
    if (refusal != NULL)
        return send_reply(s, refusal, 0);
    if (kind->foresee != NULL)
        foresee_reads(s, q);
    const size_t size = extent(s, q->argument, q->size);
    if (kind->send == NULL)
        return send_reply(s, read_share(s, q->argument, payload(s), size), size);
    reply_format(s->message, (reply){false, size});
    return send_bytes(s->message, REPLY_SIZE) &&
           goes_on_after(kind->send(s->store, q->argument, payload(s), size, STDOUT_FILENO));
}

static bool read_sample(void *context, uint64_t row, uint8_t *block) {
    server *s = context;
    const size_t size = s->challenge.block_size;
    while (s->has_row_ahead &&
           (s->row_ahead < row || foresee(s, row_offset(size, s->row_ahead), size)))
        s->has_row_ahead =
            next_sample(&s->ahead, &s->row_ahead) && row_offset(size, s->row_ahead) < s->share_size;
    return goes_on_after(read_share(s, row_offset(size, row), block, size)) &&
           (++s->sampled % SAMPLES_IN_BATCH != 0 || send_bytes(&(char){BATCH_MARK}, 1));
}

static bool answer_audit(server *s, const request *q) {
    const char *refusal = challenge_parse(&s->challenge, payload(s), q->size)
                              ? s->store->kind->select(s->store, q, &s->share_size)
                              : "the challenge is malformed";
    if (refusal != NULL)
        return send_reply(s, refusal, 0);
    s->sampled = 0;
    s->ahead = (sample_walk){.challenge = &s->challenge};
    s->has_row_ahead = s->store->kind->foresee != NULL && next_sample(&s->ahead, &s->row_ahead);
    return send_reply(s, NULL, 0) && challenge_respond(&s->challenge, read_sample, s, payload(s)) &&
           send_bytes(payload(s), s->challenge.block_size);
}

static bool answer(server *s, const request *q) {
    switch (q->operation) {
    case OP_LIST: return answer_list(s, q);
    case OP_READ: return answer_read(s, q);
    case OP_CREATE: return send_reply(s, s->store->kind->create(s->store, q), 0);
    case OP_APPEND: return send_reply(s, s->store->kind->append(s->store, q, payload(s)), 0);
    case OP_COMMIT: return send_reply(s, s->store->kind->commit(s->store, q), 0);
    case OP_REMOVE: return send_reply(s, s->store->kind->remove(s->store, q), 0);
    case OP_AUDIT: return answer_audit(s, q);
    }
    return false;
}

static bool receive(uint8_t *bytes, size_t size) {
    size_t count = 0;
    return read_fully(STDIN_FILENO, bytes, size, &count) && count == size;
}

static bool answer_requests(server *s) {
    for (const arrival *next = s->queue;;) {
        if (s->queued == 0 && s->store->kind->work_until_readable != NULL)
            s->store->kind->work_until_readable(s->store, STDIN_FILENO);
        if (s->queued == 0)
            queue_next_request(s);
        if (next->kind == INPUT_ENDED)
            return true;
        if (next->kind == INPUT_MALFORMED || !receive(payload(s), request_payload(&next->request)))
            return complain("serve: a request is malformed or cut short");
        if (!answer(s, &next->request))
            return false;
        memmove(s->queue, s->queue + 1, --s->queued * sizeof *s->queue);
        s->foreseen -= s->foreseen > 0;
    }
}

static bool greet_and_answer(server *s) {
    uint8_t greeting[GREETING_SIZE] = {0};
    size_t count = 0;
    if (read_fully(STDIN_FILENO, greeting, sizeof greeting, &count) && count == 0)
        return true;
    const greeting_verdict verdict = greeting_parse(greeting, OWNER_GREETING);
    if (verdict == GREETING_FOREIGN)
        return complain("serve: the input is not from gf2n-hail; give this command as a provider, "
                        "after exec:");
    if (!send_bytes(PROVIDER_GREETING, GREETING_SIZE))
        return false;
    if (verdict == GREETING_OTHER_VERSION)
        return complain("serve: the owner speaks another version of the protocol");
    return answer_requests(s);
}

static exit_status serve_and_close(store *opened) {
    server *s = allocate(sizeof *s);
    s->store = opened;
    const bool served = greet_and_answer(s);
    opened->kind->close(opened);
    free(s);
    return served ? STATUS_DONE : STATUS_FAILED;
}

exit_status serve(int directory) {
    return serve_and_close(store_in_directory(directory));
}

exit_status serve_bucket(const char *name, double timeout, traffic *t,
                         char reason[MAX_REASON + 1]) {
    reason[0] = '\0';
    store *opened = s3_open(name, timeout, t, reason);
    return opened != NULL ? serve_and_close(opened) : STATUS_FAILED;
}
