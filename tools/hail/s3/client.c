#include "s3/client.h"

#include <stdlib.h>
#include <time.h>

#include "s3/refusal.h"
#include "s3/words.h"

enum {
    MAX_ATTEMPTS = 10,
    MAX_ATTEMPTS_UNANSWERED = 3, /* a server that is simply not there should not hold up the rest */
    LEAST_PROGRESS = 512,
    LONGEST_SLOW_CALL = 30 * 60,
    FIRST_PAUSE_MILLISECONDS = 100,
    LONGEST_PAUSE_MILLISECONDS = 10000,
    POLL_MILLISECONDS = 50
};

static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec + (double)t.tv_nsec / 1e9;
}

static void require_memory(bool was_there) {
    require(was_there ? GF2N_OK : GF2N_ERR_MEMORY);
}

static size_t give_body(char *bytes, size_t one, size_t size, void *context) {
    call *c = context;
    size = (size_t)LESSER(one * size, c->body->size - c->body_sent);
    const size_t count = size > 0 ? spool_read(c->body, c->body_sent, bytes, size) : 0;
    c->body_sent += count;
    return count > 0 || size == 0 ? count : CURL_READFUNC_ABORT;
}

/* libcurl starts again by itself if a kept connection turns out to be dead. */
static int rewind_body(void *context, curl_off_t offset, int origin) {
    ((call *)context)->body_sent = (uint64_t)offset;
    return origin == SEEK_SET ? CURL_SEEKFUNC_OK : CURL_SEEKFUNC_CANTSEEK;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is libcurl's */
static size_t take_header(char *bytes, size_t one, size_t size, void *context) {
    (void)bytes;
    call *c = context;
    c->client->traffic->bytes += one * size;
    c->client->was_answered = true;
    curl_easy_getinfo(c->easy, CURLINFO_RESPONSE_CODE, &c->status);
    return one * size;
}

static size_t take_text(call *c, const char *bytes, size_t size) {
    if (size > MAX_DOCUMENT_SIZE - c->text_size)
        return give_reason(c->reason, "the server's reply is too long");
    char *longer = realloc(c->text, c->text_size + size + 1);
    if (longer == NULL)
        return give_reason(c->reason, "out of memory");
    c->text = longer;
    memcpy(c->text + c->text_size, bytes, size);
    c->text_size += size;
    return size;
}

static size_t take_body(char *bytes, size_t one, size_t size, void *context) {
    call *c = context;
    const size_t taken = c->receiver != NULL && c->status / 100 == 2
                             ? c->receiver->take(c, bytes, one * size)
                             : take_text(c, bytes, one * size);
    c->is_paused = taken == CURL_WRITEFUNC_PAUSE;
    c->client->traffic->bytes += c->is_paused ? 0 : one * size;
    return taken;
}

static void add_header(call *c, const char *name, const char *value) {
    char *line = formatted("%s%s", name, value);
    c->header_list = curl_slist_append(c->header_list, line);
    require_memory(c->header_list != NULL);
    wipe_and_free(line, strlen(line));
}

/* The signature covers the body's hash, so the server refuses a body that changed on the way. */
static bool set_signing(call *c) {
    char *const *account = c->client->credentials.of;
    char digest[DIGEST_DIGITS + 1];
    spool_digest(c->body != NULL ? c->body : &(spool){0}, digest);
    add_header(c, "x-amz-content-sha256: ", digest);
    if (account[SESSION_TOKEN] != NULL)
        add_header(c, "x-amz-security-token: ", account[SESSION_TOKEN]);
    for (size_t i = 0; i < sizeof c->headers / sizeof *c->headers && c->headers[i] != NULL; i++)
        add_header(c, "", c->headers[i]);
    char *scope = formatted("aws:amz:%s:s3", account[REGION]);
    const bool is_set = !curl_easy_setopt(c->easy, CURLOPT_AWS_SIGV4, scope) &&
                        !curl_easy_setopt(c->easy, CURLOPT_USERNAME, account[KEY_ID]) &&
                        !curl_easy_setopt(c->easy, CURLOPT_PASSWORD, account[SECRET_KEY]) &&
                        !curl_easy_setopt(c->easy, CURLOPT_HTTPHEADER, c->header_list);
    free(scope);
    return is_set;
}

static bool set_body(call *c) {
    CURL *e = c->easy;
    return !curl_easy_setopt(e, CURLOPT_UPLOAD, 1L) &&
           !curl_easy_setopt(e, CURLOPT_INFILESIZE_LARGE, (curl_off_t)c->body->size) &&
           !curl_easy_setopt(e, CURLOPT_READFUNCTION, give_body) &&
           !curl_easy_setopt(e, CURLOPT_READDATA, c) &&
           !curl_easy_setopt(e, CURLOPT_SEEKFUNCTION, rewind_body) &&
           !curl_easy_setopt(e, CURLOPT_SEEKDATA, c);
}

/* Unless it is told otherwise, libcurl verifies TLS, follows no redirect and reads no .netrc. */
static bool set_options(call *c) {
    CURL *e = c->easy;
    const char *authorities = getenv("AWS_CA_BUNDLE");
    return !curl_easy_setopt(e, CURLOPT_URL, c->url) &&
           !curl_easy_setopt(e, CURLOPT_NOBODY, (long)(strcmp(c->method, "HEAD") == 0)) &&
           !curl_easy_setopt(e, CURLOPT_CUSTOMREQUEST, c->method) &&
           !curl_easy_setopt(e, CURLOPT_HTTP_VERSION, (long)CURL_HTTP_VERSION_1_1) &&
           !curl_easy_setopt(e, CURLOPT_USERAGENT, "gf2n-hail") &&
           !curl_easy_setopt(e, CURLOPT_NOSIGNAL, 1L) && !curl_easy_setopt(e, CURLOPT_PRIVATE, c) &&
           !curl_easy_setopt(e, CURLOPT_HEADERFUNCTION, take_header) &&
           !curl_easy_setopt(e, CURLOPT_HEADERDATA, c) &&
           !curl_easy_setopt(e, CURLOPT_WRITEFUNCTION, take_body) &&
           !curl_easy_setopt(e, CURLOPT_WRITEDATA, c) &&
           (authorities == NULL || *authorities == '\0' ||
            !curl_easy_setopt(e, CURLOPT_CAINFO, authorities)) &&
           (c->body == NULL || set_body(c)) && set_signing(c);
}

static void forget_attempt(call *c) {
    if (c->state == CALL_RUNNING)
        curl_multi_remove_handle(c->client->multi, c->easy);
    curl_easy_cleanup(c->easy);
    curl_slist_free_all(c->header_list);
    document_free(&c->document);
    free(c->text);
    c->easy = NULL;
    c->header_list = NULL;
    c->text = NULL;
}

static void begin_attempt(call *c) {
    forget_attempt(c);
    c->status = 0;
    c->body_sent = c->text_size = 0;
    c->running = c->stalled = 0;
    c->moved = 0;
    c->is_paused = false;
    c->reason[0] = '\0';
    c->attempts++;
    c->easy = curl_easy_init();
    require_memory(c->easy != NULL);
    if (c->receiver != NULL)
        c->receiver->prepare(c);
    if (set_options(c) && curl_multi_add_handle(c->client->multi, c->easy) == CURLM_OK) {
        c->state = CALL_RUNNING;
        c->client->traffic->requests++;
    } else {
        c->state = CALL_FAILED;
        give_reason(c->reason, "this libcurl cannot make a signed request");
    }
}

/* The pause is partly random, so that calls which were throttled together do not return so. */
static void retry_or_fail(call *c, bool may_pass) {
    const client *owner = c->client;
    const uint32_t longest = LESSER((uint32_t)FIRST_PAUSE_MILLISECONDS << (c->attempts - 1),
                                    (uint32_t)LONGEST_PAUSE_MILLISECONDS);
    curl_off_t asked = 0;
    curl_easy_getinfo(c->easy, CURLINFO_RETRY_AFTER, &asked);
    const double pause =
        (asked > 0 ? (double)asked : 0) + (longest - randombytes_uniform(longest / 2)) / 1e3;
    c->wasted += pause;
    c->due = now() + pause;
    const bool goes_on =
        may_pass && c->wasted < owner->timeout &&
        c->attempts < (owner->was_answered ? MAX_ATTEMPTS : MAX_ATTEMPTS_UNANSWERED);
    c->state = goes_on ? CALL_WAITING : CALL_FAILED;
}

/* Tells whether the failure may pass. */
static bool explain_transport(call *c, CURLcode result) {
    if (result == CURLE_PEER_FAILED_VERIFICATION)
        return give_reason(c->reason, "the server's TLS certificate is not trusted, or is for "
                                      "another host; AWS_CA_BUNDLE can name a private authority");
    if (result == CURLE_SSL_CACERT_BADFILE)
        return give_reason(c->reason, "cannot read the trusted certificates; check AWS_CA_BUNDLE");
    if (result == CURLE_ABORTED_BY_CALLBACK)
        return give_reason(c->reason, "cannot read a part back from %s", spool_directory());
    if (c->reason[0] == '\0')
        give_reason(c->reason, "%s", curl_easy_strerror(result));
    return true;
}

/* An error can come inside a 200, so the body has the last word. */
static bool has_wanted_reply(const call *c) {
    if (c->status / 100 != 2 || c->receiver != NULL)
        return false;
    return c->expected_root != NULL ? document_is(&c->document, c->expected_root)
                                    : c->text_size == 0;
}

static void end_attempt(call *c, CURLcode result) {
    curl_multi_remove_handle(c->client->multi, c->easy);
    document_parse(&c->document, c->text, c->text_size);
    if (c->receiver != NULL ? c->receiver->has_all(c) : result == CURLE_OK && has_wanted_reply(c))
        c->state = CALL_SUCCEEDED;
    else if (result != CURLE_OK && c->status < 300)
        retry_or_fail(c, explain_transport(c, result));
    else
        retry_or_fail(c,
                      explain_refusal(c->status, &c->document, &c->client->credentials, c->reason));
}

/* The first stall gets a quarter of the timeout, since a new connection usually cures it. The
 * second gets the rest, in case the server is only slow. */
static void watch_for_stall(call *c, double elapsed) {
    curl_off_t sent = 0;
    curl_off_t received = 0;
    curl_easy_getinfo(c->easy, CURLINFO_SIZE_UPLOAD_T, &sent);
    curl_easy_getinfo(c->easy, CURLINFO_SIZE_DOWNLOAD_T, &received);
    c->running += elapsed;
    c->stalled += elapsed;
    const bool any_byte_counts = c->may_be_slow && c->running < LONGEST_SLOW_CALL;
    if (sent + received - c->moved >= (any_byte_counts ? 1 : LEAST_PROGRESS)) {
        c->moved = sent + received;
        c->stalled = 0;
    }
    const double timeout = c->client->timeout;
    if (c->stalled < (c->has_stalled || c->may_be_slow ? timeout - c->wasted : timeout / 4))
        return;
    c->has_stalled = true;
    c->wasted += c->stalled;
    give_reason(c->reason, "no progress for %g s", timeout);
    end_attempt(c, CURLE_OPERATION_TIMEDOUT);
}

static bool is_busy(const call *c) {
    return c->state == CALL_WAITING || (c->state == CALL_RUNNING && !c->is_paused);
}

/* Only the time that is spent here counts against a server, and not a suspension of this
 * process. */
void client_work(client *c, int fd) {
    const double start = now();
    struct curl_waitfd watched = {.fd = fd, .events = CURL_WAIT_POLLIN};
    int count = 0;
    require_memory(curl_multi_poll(c->multi, &watched, fd >= 0, POLL_MILLISECONDS, NULL) ==
                       CURLM_OK &&
                   curl_multi_perform(c->multi, &count) == CURLM_OK);
    for (const CURLMsg *m; (m = curl_multi_info_read(c->multi, &count)) != NULL;) {
        char *ended = NULL;
        curl_easy_getinfo(m->easy_handle, CURLINFO_PRIVATE, &ended);
        end_attempt((void *)ended, m->data.result);
    }
    const double end = now();
    for (call *each = c->calls; each != NULL; each = each->next) {
        if (each->state == CALL_WAITING && each->due <= end)
            begin_attempt(each);
        else if (each->state == CALL_RUNNING && !each->is_paused)
            watch_for_stall(each, LESSER(end - start, 2 * POLL_MILLISECONDS / 1e3));
    }
    c->traffic->pulse++;
}

bool client_is_busy(const client *c) {
    for (const call *each = c->calls; each != NULL; each = each->next)
        if (is_busy(each))
            return true;
    return false;
}

bool client_open(client *c, const char *name, double timeout, traffic *t) {
    *c = (client){.timeout = timeout, .traffic = t};
    const char *fault = address_parse(&c->address, name);
    if (fault != NULL)
        return give_reason(c->reason, "%s", fault);
    if (!credentials_load(&c->credentials, c->address.profile, c->reason))
        return false;
    c->multi = curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK ? curl_multi_init() : NULL;
    return (c->multi != NULL &&
            curl_multi_setopt(c->multi, CURLMOPT_MAXCONNECTS, 2L * MAX_CONNECTIONS) == CURLM_OK) ||
           give_reason(c->reason, "libcurl cannot start");
}

void client_close(client *c) {
    if (c->multi != NULL) {
        curl_multi_cleanup(c->multi);
        curl_global_cleanup();
    }
    credentials_free(&c->credentials);
    address_free(&c->address);
}

void call_start(client *owner, call *c) {
    c->client = owner;
    c->next = owner->calls;
    owner->calls = c;
    begin_attempt(c);
}

bool call_has_ended(const call *c) {
    return c->state == CALL_SUCCEEDED || c->state == CALL_FAILED;
}

bool call_await(call *c) {
    while (!call_has_ended(c))
        client_work(c->client, -1);
    return c->state == CALL_SUCCEEDED || give_reason(c->client->reason, "%s", c->reason);
}

void call_resume(call *c) {
    c->attempts = 1;
    c->wasted = c->stalled = 0;
    c->has_stalled = c->is_paused = false;
    const CURLcode result = curl_easy_pause(c->easy, CURLPAUSE_CONT);
    if (result != CURLE_OK)
        end_attempt(c, result);
}

const char *call_header(const call *c, const char *name) {
    struct curl_header *header = NULL;
    return curl_easy_header(c->easy, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK
               ? header->value
               : NULL;
}

bool call_was_refused_with(const call *c, const char *code) {
    return c->state == CALL_FAILED && strcmp(text_of(&c->document.root, FIELD_CODE), code) == 0;
}

void call_free(call *c) {
    if (c->client != NULL) {
        call **link = &c->client->calls;
        while (*link != c)
            link = &(*link)->next;
        *link = c->next;
        forget_attempt(c);
    }
    free(c->url);
    *c = (call){0};
}
