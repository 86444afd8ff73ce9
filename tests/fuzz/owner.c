/* The owner's side of the wire protocol. The input gives some tasks, what the provider writes to
 * standard error, and then its replies. A model says how each task must end. */
#include <fcntl.h>
#include <unistd.h>

#include "fuzz.h"
#include "system/message.h"
#include "system/provider.h"

enum { MAX_TASKS = 8, BLOCK = MIN_BLOCK_SIZE, UNWRITTEN = 0xA5 };

typedef struct model {
    input replies;
    bool is_broken, has_failed;
} model;

/* NULL if the conversation has broken off. */
static const uint8_t *hear(model *m, size_t size) {
    m->is_broken |= size > m->replies.size;
    if (m->is_broken)
        return NULL;
    m->replies = (input){m->replies.next + size, m->replies.size - size};
    return m->replies.next - size;
}

static bool hear_exactly(model *m, const char *text) {
    const uint8_t *bytes = hear(m, strlen(text));
    m->is_broken = bytes == NULL || memcmp(bytes, text, strlen(text)) != 0;
    return !m->is_broken;
}

/* The payload of a reply that says "done", or NULL. */
static const uint8_t *hear_reply(model *m, size_t least, size_t most, size_t *size) {
    const uint8_t *bytes = hear(m, REPLY_SIZE);
    if (bytes == NULL)
        return NULL;
    const uint64_t status = load_le(bytes, 4);
    *size = load_le(bytes + 4, 4);
    m->is_broken = status > 1 || (status == 1 ? *size > 255 : *size < least || *size > most);
    bytes = hear(m, *size);
    return status == 0 ? bytes : NULL;
}

/* All the pieces are asked for at once. What is read counts up to the first one that is short. */
static bool expect_pieces(model *m, const task *t) {
    bool succeeded = true;
    size_t received = 0;
    for (size_t at = 0; at < t->size; at += MAX_PAYLOAD) {
        const size_t most = t->operation == OP_READ ? LESSER(t->size - at, MAX_PAYLOAD) : 0;
        size_t size = 0;
        const uint8_t *payload = hear_reply(m, 0, most, &size);
        succeeded &= payload != NULL;
        if (payload != NULL && received == at) {
            CHECK(memcmp(t->bytes + at, payload, size) == 0);
            received += size;
        }
    }
    CHECK(t->received == received);
    CHECK(t->operation == OP_READ || is_all(UNWRITTEN, t->bytes, t->size));
    return succeeded && !m->is_broken;
}

static bool expect_success(model *m, const task *t) {
    if (t->operation == OP_READ || t->operation == OP_APPEND)
        return expect_pieces(m, t);
    size_t size = t->operation == OP_LIST ? LISTING_SIZE : 0;
    const uint8_t *payload = hear_reply(m, size, size, &size);
    if (payload == NULL)
        return false;
    const listing *l = &t->provider->listing;
    if (t->operation == OP_LIST)
        CHECK(l->shares == load_le(payload, 2) && l->parts == load_le(payload + 2, 2) &&
              l->device == load_le(payload + 4, 8) && l->inode == load_le(payload + 12, 8));
    if (t->operation != OP_AUDIT)
        return true;
    for (uint64_t rows = t->challenge->rows; rows >= 128; rows -= 128)
        hear_exactly(m, ".");
    payload = hear(m, BLOCK);
    CHECK(payload == NULL || memcmp(t->bytes, payload, BLOCK) == 0);
    return payload != NULL;
}

static void check_task(provider *p, model *m, input *script) {
    const operation what = (operation)(OP_LIST + take_below(script, OP_AUDIT));
    const size_t amount = take_below(script, 256); /* the few greatest take several pieces */
    const challenge c = {
        .rows = 128 * (amount % 4) + 5, .segment_rows = 1, .block_size = BLOCK, .samples = 1};
    const size_t moved = amount < 253 ? amount : (amount - 252) * MAX_PAYLOAD + 9;
    const size_t size = what == OP_AUDIT ? BLOCK : what == OP_READ || what == OP_APPEND ? moved : 0;
    task t;
    task_submit(&t, (task){.provider = p,
                           .operation = what,
                           .bytes = filled(UNWRITTEN, size),
                           .size = size,
                           .challenge = &c});
    const bool succeeded = task_await(&t);
    CHECK(succeeded == expect_success(m, &t));
    m->has_failed |= !succeeded;
    CHECK(p->broken == m->is_broken && p->failed == m->has_failed);
    free(t.bytes);
}

/* One provider and its thread serve every input, with files in place of a process. */
static provider *fresh_provider(input *in) {
    static provider p = {.name = "exec:provider", .channel.timeout = 1};
    if (!p.greeted) {
        be_quiet();
        p.channel.child.input = open("/dev/null", O_WRONLY);
        provider_run(&p);
    }
    p.greeted = p.channel.errors_ended = false;
    p.broken = p.failed = false;
    p.channel.last_words_size = 0;
    uint8_t errors[8 * 100];
    take_bytes(in, errors, 8);
    for (size_t i = 8; i < sizeof errors; i++)
        errors[i] = errors[i - 8];
    p.channel.child.errors = memory_file(errors, errors[0] * sizeof errors / 255);
    p.channel.child.output = memory_file(in->next, in->size);
    return &p;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input in = {data, size};
    const size_t tasks = 1 + take_below(&in, MAX_TASKS);
    uint8_t choices[2 * MAX_TASKS];
    take_bytes(&in, choices, sizeof choices);
    input script = {choices, sizeof choices};
    provider *p = fresh_provider(&in);
    model m = {.replies = in};
    hear_exactly(&m, PROVIDER_GREETING);

    capture_messages();
    for (size_t i = 0; i < tasks; i++)
        check_task(p, &m, &script);
    /* A failure is told once, and nothing from the provider may reach the terminal as a control. */
    const char *told = captured_messages();
    while (*told >= ' ' && *told <= '~')
        told++;
    CHECK(strcmp(told, m.has_failed ? "\n" : "") == 0);
    close(p->channel.child.errors);
    close(p->channel.child.output);
    return 0;
}
