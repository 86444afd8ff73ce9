#include "system/server.h"

#include <stdlib.h>
#include <unistd.h>

#include "protocol/challenge.h"
#include "system/files.h"
#include "system/message.h"
#include "system/store.h"

typedef struct server {
    store store;
    challenge challenge;
    uint64_t sampled;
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
    const char *refusal = store_list(&s->store, q, &found);
    listing_format(payload(s), &found);
    return send_reply(s, refusal, LISTING_SIZE);
}

/* The size has been promised by the time a read can fail, so that ends the conversation. */
static bool answer_read(server *s, const request *q) {
    const char *failure = store_select(&s->store, q);
    if (failure != NULL)
        return send_reply(s, failure, 0);
    const size_t size = store_extent(&s->store, q->argument, q->size);
    reply_format(s->message, (reply){false, size});
    if (!send_bytes(s->message, REPLY_SIZE))
        return false;
    const size_t sent = store_send(&s->store, q->argument, size, STDOUT_FILENO);
    failure = store_read(&s->store, q->argument + sent, payload(s), size - sent);
    return failure == NULL ? send_bytes(payload(s), size - sent)
                           : complain("serve: cannot read the share: %s", failure);
}

static bool read_sample(void *context, uint64_t row, uint8_t *block) {
    server *s = context;
    const size_t size = s->challenge.block_size;
    store_read(&s->store, row_offset(size, row), block, size); /* a failure shows as damage */
    return ++s->sampled % SAMPLES_IN_BATCH != 0 || send_bytes(&(char){BATCH_MARK}, 1);
}

static bool answer_audit(server *s, const request *q) {
    const char *refusal = challenge_parse(&s->challenge, payload(s), q->size)
                              ? store_select(&s->store, q)
                              : "the challenge is malformed";
    if (refusal != NULL)
        return send_reply(s, refusal, 0);
    s->sampled = 0;
    return send_reply(s, NULL, 0) && challenge_respond(&s->challenge, read_sample, s, payload(s)) &&
           send_bytes(payload(s), s->challenge.block_size);
}

static bool answer(server *s, const request *q) {
    switch (q->operation) {
    case OP_LIST: return answer_list(s, q);
    case OP_READ: return answer_read(s, q);
    case OP_CREATE: return send_reply(s, store_create(&s->store, q), 0);
    case OP_APPEND: return send_reply(s, store_append(&s->store, q, payload(s)), 0);
    case OP_COMMIT: return send_reply(s, store_commit(&s->store, q), 0);
    case OP_REMOVE: return send_reply(s, store_remove(&s->store, q), 0);
    case OP_AUDIT: return answer_audit(s, q);
    }
    return false;
}

static bool receive(uint8_t *bytes, size_t size) {
    size_t count = 0;
    return read_fully(STDIN_FILENO, bytes, size, &count) && count == size;
}

static bool answer_requests(server *s) {
    for (;;) {
        uint8_t bytes[REQUEST_SIZE];
        size_t count = 0;
        request q;
        if (read_fully(STDIN_FILENO, bytes, sizeof bytes, &count) && count == 0)
            return true;
        if (count < sizeof bytes || !request_parse(&q, bytes) ||
            !receive(payload(s), request_payload(&q)))
            return complain("serve: a request is malformed or cut short");
        if (!answer(s, &q))
            return false;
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

exit_status serve(int directory) {
    server *s = allocate(sizeof *s);
    store_open(&s->store, directory);
    const bool served = greet_and_answer(s);
    store_close(&s->store);
    free(s);
    return served ? STATUS_DONE : STATUS_FAILED;
}
