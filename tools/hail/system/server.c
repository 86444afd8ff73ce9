#include "system/server.h"

#include <stdlib.h>
#include <unistd.h>

#include "protocol/challenge.h"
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

static bool send_reply(server *s, const char *refusal, size_t size) {
    if (refusal != NULL) {
        size = strnlen(refusal, MAX_REASON);
        memcpy(payload(s), refusal, size);
    }
    reply_format(s->message, (reply){refusal != NULL, size});
    return write_fully(STDOUT_FILENO, s->message, REPLY_SIZE + size);
}

static bool answer_list(server *s, const request *q) {
    listing found = {0};
    const char *refusal = store_list(&s->store, q, &found);
    listing_format(payload(s), &found);
    return send_reply(s, refusal, LISTING_SIZE);
}

static bool answer_read(server *s, const request *q) {
    size_t size = 0;
    const char *refusal = store_select(&s->store, q);
    if (refusal == NULL)
        refusal = store_read(&s->store, q->argument, payload(s), q->size, &size);
    return send_reply(s, refusal, size);
}

static bool read_sample(void *context, uint64_t row, uint8_t *block) {
    server *s = context;
    const size_t size = s->challenge.block_size;
    size_t count = 0;
    store_read(&s->store, row_offset(size, row), block, size, &count);
    memset(block + count, 0, size - count);
    return ++s->sampled % SAMPLES_IN_BATCH != 0 ||
           write_fully(STDOUT_FILENO, &(char){BATCH_MARK}, 1);
}

static bool answer_audit(server *s, const request *q) {
    const char *refusal = challenge_parse(&s->challenge, payload(s), q->size)
                              ? store_select(&s->store, q)
                              : "the challenge is malformed";
    if (refusal != NULL)
        return send_reply(s, refusal, 0);
    s->sampled = 0;
    return send_reply(s, NULL, 0) && challenge_respond(&s->challenge, read_sample, s, payload(s)) &&
           write_fully(STDOUT_FILENO, payload(s), s->challenge.block_size);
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
            return complain("serve: the owner has stopped listening");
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
    if (!write_fully(STDOUT_FILENO, PROVIDER_GREETING, GREETING_SIZE))
        return complain("serve: the owner has stopped listening");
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
