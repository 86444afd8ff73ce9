#include "system/provider.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "protocol/text.h"
#include "system/clock.h"
#include "system/message.h"

enum { MILLISECONDS_TO_EXIT = 2000, MILLISECONDS_TO_ABORT_UPLOADS = 20000 };

static atomic_uint all_unfinished; /* tasks, of every provider */

/* Only the first failure is told, since the rest follow from it. */
static bool fail(provider *p, const char *what, const char *detail) {
    if (!atomic_exchange(&p->failed, true))
        complain("%s: %s%s%s", p->name, what, *what != '\0' && *detail != '\0' ? ": " : "", detail);
    return false;
}

static bool give_up(provider *p, const char *what, const char *detail) {
    p->broken = true;
    return fail(p, what, detail);
}

static bool went_well(provider *p, channel_result result) {
    if (result == CHANNEL_OK)
        return true;
    char words[MAX_LAST_WORDS + 1];
    char what[64] = "the connection closed";
    channel_last_words(&p->channel, words);
    if (result == CHANNEL_STALLED)
        snprintf(what, sizeof what, "no progress for %g s", p->channel.timeout);
    else if (provider_command(p->name) == NULL && *words != '\0')
        *what = '\0';
    return give_up(p, what, words);
}

static bool send_bytes(provider *p, const void *bytes, size_t size) {
    return !p->broken && went_well(p, channel_send(&p->channel, bytes, size));
}

static bool receive_bytes(provider *p, void *bytes, size_t size) {
    return !p->broken && went_well(p, channel_receive(&p->channel, bytes, size));
}

static bool greet(provider *p) {
    uint8_t answer[GREETING_SIZE];
    p->greeted = true;
    if (!send_bytes(p, OWNER_GREETING, GREETING_SIZE) || !receive_bytes(p, answer, sizeof answer))
        return false;
    const greeting_verdict verdict = greeting_parse(answer, PROVIDER_GREETING);
    char text[GREETING_SIZE + 1];
    make_printable(text, answer, sizeof answer);
    return verdict == GREETING_OK ||
           give_up(p,
                   verdict == GREETING_FOREIGN ? "this is not how gf2n-hail serve answers"
                                               : "it speaks another version of the protocol",
                   text);
}

static request request_for(const task *t) {
    request q = {.operation = t->operation, .column = t->column, .argument = t->argument};
    memcpy(q.id, t->provider->id, ID_SIZE);
    return q;
}

static bool send_request(provider *p, const request *q, const uint8_t *payload) {
    uint8_t bytes[REQUEST_SIZE];
    request_format(bytes, q);
    return send_bytes(p, bytes, sizeof bytes) && send_bytes(p, payload, request_payload(q));
}

static bool hear_refusal(provider *p, const request *q, size_t size) {
    static const char *const failures[] = {
        [OP_LIST] = "cannot list its shares",    [OP_READ] = "cannot read the share",
        [OP_CREATE] = "cannot create the share", [OP_APPEND] = "cannot write the share",
        [OP_COMMIT] = "cannot finish the share", [OP_REMOVE] = "cannot clear its directory",
        [OP_AUDIT] = "cannot read the share"};
    uint8_t reason[MAX_REASON];
    char text[MAX_REASON + 1];
    if (!receive_bytes(p, reason, size))
        return false;
    make_printable(text, reason, size);
    return fail(p, failures[q->operation], text);
}

/* `payload` has room for the most that can answer the request. */
static bool receive_reply(provider *p, const request *q, uint8_t *payload, size_t *size) {
    uint8_t bytes[REPLY_SIZE];
    reply a;
    *size = 0;
    if (!receive_bytes(p, bytes, sizeof bytes))
        return false;
    if (!reply_parse(&a, bytes, q))
        return give_up(p, "its reply is malformed", "");
    if (a.refused)
        return hear_refusal(p, q, a.size);
    if (!receive_bytes(p, payload, a.size))
        return false;
    *size = a.size;
    return true;
}

static bool exchange(provider *p, const request *q, const uint8_t *outgoing, uint8_t *incoming) {
    size_t size = 0;
    return send_request(p, q, outgoing) && receive_reply(p, q, incoming, &size);
}

static request piece_at(const task *t, size_t offset) {
    request q = request_for(t);
    q.size = LESSER(t->size - offset, MAX_PAYLOAD);
    q.argument += t->operation == OP_READ ? offset : 0;
    return q;
}

/* Requests run ahead of their replies, so a distant provider's latency is paid once. After a
 * refusal, the replies that are owed must still be read. */
static bool move_in_pieces(task *t) {
    provider *p = t->provider;
    bool succeeded = true;
    for (size_t asked = 0, answered = 0; !p->broken;) {
        if (succeeded && asked < t->size && asked - answered < MAX_UNANSWERED * MAX_PAYLOAD) {
            const request q = piece_at(t, asked);
            succeeded = send_request(p, &q, t->bytes + asked);
            asked += q.size;
        } else if (answered < asked) {
            const request q = piece_at(t, answered);
            size_t size = 0;
            succeeded &= receive_reply(p, &q, t->bytes + answered, &size);
            t->received += t->received == answered ? size : 0;
            answered += q.size;
        } else {
            return succeeded;
        }
    }
    return false;
}

static bool ask_for_listing(task *t) {
    const request q = request_for(t);
    uint8_t bytes[LISTING_SIZE];
    if (!exchange(t->provider, &q, NULL, bytes))
        return false;
    t->provider->listing = listing_parse(bytes);
    return true;
}

typedef struct sparse_audit {
    task *task;
    sample_walk ahead;
    unsigned unanswered;
} sparse_audit;

static request read_of_row(const task *t, uint64_t row) {
    request q = request_for(t);
    q.operation = OP_READ;
    q.size = t->challenge->block_size;
    q.argument = row_offset(q.size, row);
    return q;
}

static bool fetch_sample(void *context, uint64_t row, uint8_t *block) {
    sparse_audit *a = context;
    provider *p = a->task->provider;
    for (uint64_t later = 0; a->unanswered < MAX_UNANSWERED && next_sample(&a->ahead, &later);) {
        const request q = read_of_row(a->task, later);
        if (!send_request(p, &q, NULL))
            return false;
        a->unanswered++;
    }
    const request q = read_of_row(a->task, row);
    size_t size = 0;
    memset(block, 0, q.size);
    progress_add(q.size);
    a->unanswered--;
    return receive_reply(p, &q, block, &size);
}

static bool work_out_response(task *t) {
    sparse_audit a = {.task = t, .ahead.challenge = t->challenge};
    const bool succeeded = challenge_respond(t->challenge, fetch_sample, &a, t->bytes);
    const request q = read_of_row(t, 0);
    for (size_t size = 0; a.unanswered > 0; a.unanswered--) /* those owed after a refusal */
        receive_reply(t->provider, &q, t->bytes, &size);
    return succeeded;
}

static bool ask_for_response(task *t) {
    provider *p = t->provider;
    uint8_t bytes[CHALLENGE_SIZE];
    request q = request_for(t);
    q.size = sizeof bytes;
    challenge_format(bytes, t->challenge);
    if (!exchange(p, &q, bytes, NULL))
        return false;
    for (uint64_t left = challenge_batches(t->challenge); left > 0; left--) {
        uint8_t mark = 0;
        if (!receive_bytes(p, &mark, 1))
            return false;
        if (mark != BATCH_MARK)
            return give_up(p, "its reply is malformed", "");
        progress_add(SAMPLES_IN_BATCH * t->challenge->block_size);
    }
    return receive_bytes(p, t->bytes, t->challenge->block_size);
}

static bool perform(task *t) {
    const request q = request_for(t);
    switch (t->operation) {
    case OP_LIST: return ask_for_listing(t);
    case OP_READ:
    case OP_APPEND: return move_in_pieces(t);
    case OP_AUDIT:
        return t->challenge->sparse_rows != 0 ? work_out_response(t) : ask_for_response(t);
    default: return exchange(t->provider, &q, NULL, NULL);
    }
}

static void run_task(void *context) {
    task *t = context;
    t->succeeded = (t->provider->greeted || greet(t->provider)) && perform(t);
    t->provider->unfinished--;
    all_unfinished--;
}

void task_submit(task *t, task what) {
    *t = what;
    t->provider->unfinished++;
    all_unfinished++;
    worker_submit(&t->provider->worker, &t->job, run_task, t);
}

void provider_call_slow(provider *p) {
    if (!p->called_slow)
        note("waiting for %s", p->name);
    p->called_slow = true;
}

void provider_abandon(provider *p) {
    p->failed = true;
    p->broken = true;
    p->channel.abandoned = true;
}

bool task_await(task *t) {
    if (t->provider == NULL)
        return true;
    provider *p = t->provider;
    for (unsigned waits_alone = 0; !worker_await_briefly(&p->worker, &t->job);) {
        waits_alone += p->unfinished == all_unfinished;
        if (waits_alone > p->channel.timeout * BRIEF_WAITS_A_SECOND)
            provider_call_slow(p);
    }
    return t->succeeded;
}

bool task_is_done(task *t) {
    return worker_has_done(&t->provider->worker, &t->job);
}

double task_await_briefly(task *t) {
    const double start = seconds_now();
    worker_await_briefly(&t->provider->worker, &t->job);
    const double elapsed = seconds_now() - start;
    return LESSER(elapsed, 2.0 / BRIEF_WAITS_A_SECOND);
}

bool provider_name_is_valid(const char *name) {
    const char *command = provider_command(name);
    if (*name == '\0' || (command != NULL && *command == '\0'))
        return complain("a provider is a directory, s3:URL or exec:COMMAND, not '%s'", name);
    const char *fault = provider_kind_of(name) == PROVIDER_S3 ? s3_name_fault(name) : NULL;
    return fault == NULL || complain("%s", fault);
}

provider *provider_start(const char *name, const uint8_t id[ID_SIZE], double timeout) {
    provider *p = allocate(sizeof *p);
    p->name = name;
    p->channel.timeout = timeout;
    memcpy(p->id, id, ID_SIZE);
    atomic_init(&p->unfinished, 0);
    atomic_init(&p->broken, false);
    atomic_init(&p->failed, false);
    if (!child_start(&p->channel.child, name, timeout)) {
        complain("cannot start a process for %s: %s", name, strerror(errno));
        exit(STATUS_FAILED); /* the fault is ours, and must not pass for a lost share */
    }
    return p;
}

void provider_run(provider *p) {
    worker_start(&p->worker);
}

void provider_dismiss(provider *p) {
    worker_stop(&p->worker);
    child_dismiss(&p->channel.child);
}

void provider_free(provider *p) {
    const bool is_bucket = provider_traffic(p) != NULL;
    const int patience = is_bucket ? MILLISECONDS_TO_ABORT_UPLOADS : MILLISECONDS_TO_EXIT;
    child_reap(&p->channel.child, p->broken ? 0 : patience);
    free(p);
}
