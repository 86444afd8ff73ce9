#include "s3/download.h"

#include <inttypes.h>
#include <stdlib.h>

#include "s3/words.h"

enum { MAX_FETCH = 2 << 20, MAX_HELD = MAX_UNANSWERED * MAX_PAYLOAD + MAX_FETCH };

/* An attempt takes up where the last one stopped. */
static void ask_for_the_rest(call *c) {
    fetch *f = (fetch *)c;
    char *range = formatted("%" PRIu64 "-%" PRIu64, f->offset + f->filled, f->offset + f->size - 1);
    require(curl_easy_setopt(c->easy, CURLOPT_RANGE, range) ? GF2N_ERR_MEMORY : GF2N_OK);
    free(range);
    f->is_placed = false;
}

/* The status is no guide, since rclone sends a range with 200. The size keeps an error page from
 * passing for the share, and so for damage. */
static bool place_reply(fetch *f) {
    const char *range = call_header(&f->call, "Content-Range");
    uint64_t total = 0;
    if (range != NULL)
        return content_range_parse(range, &f->position, &total) && total == f->share_size &&
               f->position <= f->offset + f->filled;
    curl_off_t length = -1;
    curl_easy_getinfo(f->call.easy, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
    if (f->call.status != 200 || (uint64_t)length != f->share_size)
        return false;
    f->position = 0;
    if (f->size < f->share_size)
        f->call.client->traffic->ranges_are_ignored = true;
    return true;
}

/* Bytes that go past the fetch are left with libcurl, which offers them again when it resumes. */
static size_t take_bytes(call *c, const char *bytes, size_t size) {
    fetch *f = (fetch *)c;
    f->is_placed = f->is_placed || place_reply(f);
    if (!f->is_placed)
        return give_reason(c->reason, "the server sent something other than the part of the share "
                                      "that was asked for");
    const uint64_t wanted = f->offset + f->filled;
    if (f->filled < f->size && wanted < f->position + size) {
        const size_t skipped = (size_t)(wanted - f->position);
        const size_t count = LESSER(size - skipped, f->size - f->filled);
        memcpy(f->bytes + f->filled, bytes + skipped, count);
        f->filled += count;
    }
    if (f->position + size > f->offset + f->size)
        return CURL_WRITEFUNC_PAUSE;
    f->position += size;
    return size;
}

static bool is_full(const call *c) {
    const fetch *f = (const fetch *)c;
    return f->filled == f->size;
}

static fetch *fetch_at(download *d, size_t place) {
    return &d->fetches[(d->first + place) % MAX_CONNECTIONS];
}

static void start(download *d, fetch *f) {
    static const receiver into_fetch = {ask_for_the_rest, take_bytes, is_full};
    if (f->call.state != CALL_UNSTARTED)
        return;
    f->bytes = allocate(f->size);
    f->call = (call){.method = "GET", .url = formatted("%s", d->url), .receiver = &into_fetch};
    call_start(d->client, &f->call);
}

static void add_fetch(download *d, uint64_t offset, size_t size) {
    *fetch_at(d, d->count++) = (fetch){.share_size = d->share_size, .offset = offset, .size = size};
    d->held += size;
}

static void drop_first(download *d) {
    fetch *f = fetch_at(d, 0);
    call_free(&f->call);
    free(f->bytes);
    d->held -= f->size;
    d->first++;
    d->count--;
}

bool download_foresee(download *d, uint64_t offset, size_t size) {
    if (d->client->traffic->ranges_are_ignored || d->failure[0] != '\0' ||
        d->held + size > MAX_HELD)
        return false;
    fetch *last = d->count > 0 ? fetch_at(d, d->count - 1) : NULL;
    if (last != NULL && last->call.state == CALL_UNSTARTED && offset == last->offset + last->size &&
        last->size + size <= MAX_FETCH) {
        last->size += size;
        d->held += size;
        return true;
    }
    if (last != NULL)
        start(d, last);
    if (d->count == MAX_CONNECTIONS)
        return false;
    add_fetch(d, offset, size);
    return true;
}

/* Moves a fetch on to a later part of the reply that it has paused. */
static bool slide(download *d, fetch *f, uint64_t offset, size_t size) {
    if (d->count > 1 || f->call.state != CALL_RUNNING || !f->call.is_paused || offset < f->position)
        return false;
    free(f->bytes);
    f->bytes = allocate(size);
    f->offset = offset;
    d->held = f->size = size;
    f->filled = 0;
    call_resume(&f->call);
    return true;
}

static fetch *fetch_that_covers(download *d, uint64_t offset, size_t size) {
    for (; d->count > 0; drop_first(d)) {
        fetch *f = fetch_at(d, 0);
        if ((offset >= f->offset && offset + size <= f->offset + f->size) ||
            slide(d, f, offset, size))
            return f;
    }
    add_fetch(d, offset, size);
    return fetch_at(d, 0);
}

/* The last read of a fetch waits for the reply to end, so that its connection is kept. */
const char *download_read(download *d, uint64_t offset, uint8_t *bytes, size_t size) {
    if (d->failure[0] != '\0')
        return d->failure;
    fetch *f = fetch_that_covers(d, offset, size);
    start(d, f);
    const size_t end = (size_t)(offset - f->offset) + size;
    while (!call_has_ended(&f->call) && !f->call.is_paused && (f->filled < end || end == f->size))
        client_work(d->client, -1);
    if (f->filled < end) {
        give_reason(d->failure, "%s", f->call.reason);
        while (d->count > 0)
            drop_first(d);
        return d->failure;
    }
    memcpy(bytes, f->bytes + (end - size), size);
    if (end == f->size && call_has_ended(&f->call))
        drop_first(d);
    return NULL;
}

void download_open(download *d, client *c, char *url, uint64_t share_size) {
    *d = (download){.client = c, .share_size = share_size};
    d->url = url;
}

void download_close(download *d) {
    while (d->count > 0)
        drop_first(d);
    free(d->url);
    *d = (download){0};
}
