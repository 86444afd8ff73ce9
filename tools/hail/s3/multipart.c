#include "s3/multipart.h"

#include <errno.h>
#include <stdlib.h>

#include "s3/catalog.h"
#include "s3/words.h"

enum { MAX_ETAG = 256 };

#define MARK_HEADER "x-amz-meta-upload"

/* `before` is the start of the query. */
static char *upload_url(const multipart *m, const char *before) {
    char *encoded = uri_encoded(m->upload_id, "");
    char *query = formatted("%suploadId=%s", before, encoded);
    char *url = address_url(&m->client->address, m->id, m->column, query);
    free(query);
    free(encoded);
    return url;
}

static bool keep(multipart *m, spool *s, const void *bytes, size_t size) {
    return spool_add(s, bytes, size) ||
           give_reason(m->client->reason,
                       "cannot keep a part in %s: %s; TMPDIR can name another place",
                       spool_directory(), strerror(errno));
}

static bool add_to_receipts(multipart *m, const char *text) {
    return keep(m, &m->receipts, text, strlen(text));
}

bool multipart_open(multipart *m, client *c, const uint8_t id[ID_SIZE], unsigned column) {
    *m = (multipart){.client = c, .column = column};
    memcpy(m->id, id, ID_SIZE);
    uint8_t random[MARK_SIZE];
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(m->mark, sizeof m->mark, random, sizeof random);
    char *mark_line = formatted(MARK_HEADER ": %s", m->mark);
    call creation = {.method = "POST",
                     .url = address_url(&c->address, id, column, "uploads="),
                     .headers = {"Content-Type: application/octet-stream", mark_line},
                     .body = &(spool){0},
                     .expected_root = "InitiateMultipartUpload"};
    call_start(c, &creation);
    if (call_await(&creation)) {
        const char *upload_id = text_of(&creation.document.root, FIELD_UPLOAD_ID);
        if (*upload_id != '\0' ||
            give_reason(c->reason, "the server gave the upload no identifier"))
            m->upload_id = formatted("%s", upload_id);
    }
    const bool may_have_twins = creation.attempts > 1; /* whose replies were lost */
    call_free(&creation);
    free(mark_line);
    return m->upload_id != NULL &&
           (!may_have_twins || abort_uploads(c, id, only_column(column), m->upload_id)) &&
           add_to_receipts(
               m, "<CompleteMultipartUpload xmlns=\"http://s3.amazonaws.com/doc/2006-03-01/\">");
}

static outgoing *part_numbered(multipart *m, unsigned part) {
    return &m->parts[part % PARTS_IN_HAND];
}

static void start_part(multipart *m) {
    outgoing *part = part_numbered(m, m->started++);
    char *number = formatted("partNumber=%u&", m->started);
    part->call = (call){.method = "PUT", .url = upload_url(m, number), .body = &part->bytes};
    free(number);
    call_start(m->client, &part->call);
}

static void free_part(outgoing *part) {
    call_free(&part->call);
    spool_free(&part->bytes);
}

static bool finish_oldest_part(multipart *m) {
    outgoing *part = part_numbered(m, m->finished++);
    if (!call_await(&part->call))
        return false;
    const char *tag = call_header(&part->call, "ETag");
    if (tag == NULL || *tag == '\0' || strlen(tag) > MAX_ETAG || !is_visible_ascii(tag) ||
        strpbrk(tag, "<>&") != NULL)
        return give_reason(m->client->reason, "the server gave a part no usable ETag");
    char *receipt =
        formatted("<Part><ETag>%s</ETag><PartNumber>%u</PartNumber></Part>", tag, m->finished);
    const bool added = add_to_receipts(m, receipt);
    free(receipt);
    free_part(part);
    return added;
}

bool multipart_append(multipart *m, const uint8_t *bytes, size_t size) {
    m->size += size;
    while (size > 0) {
        if (m->started == MAX_PARTS)
            return give_reason(m->client->reason, "the share is too large for S3's 10000 parts");
        if (m->started - m->finished == PARTS_IN_HAND && !finish_oldest_part(m))
            return false;
        spool *filling = &part_numbered(m, m->started)->bytes;
        const size_t count = (size_t)LESSER(size, part_size(m->started) - filling->size);
        if (!keep(m, filling, bytes, count))
            return false;
        if (filling->size == part_size(m->started))
            start_part(m);
        bytes += count;
        size -= count;
    }
    return true;
}

/* The size would not tell this object from a damaged one that it was to replace. */
static bool object_has_mark(multipart *m) {
    call head = {.method = "HEAD", .url = address_url(&m->client->address, m->id, m->column, "")};
    call_start(m->client, &head);
    const char *mark = call_await(&head) ? call_header(&head, MARK_HEADER) : NULL;
    const bool has_mark = mark != NULL && strcmp(mark, m->mark) == 0;
    call_free(&head);
    return has_mark;
}

/* If a reply was lost, the next attempt may find the upload gone because it was completed. */
static bool send_receipts(multipart *m) {
    call completion = {.method = "POST",
                       .url = upload_url(m, ""),
                       .headers = {"Content-Type: application/xml"},
                       .body = &m->receipts,
                       .expected_root = "CompleteMultipartUpload",
                       .may_be_slow = true};
    call_start(m->client, &completion);
    const bool completed =
        call_await(&completion) ||
        (call_was_refused_with(&completion, "NoSuchUpload") && object_has_mark(m)) ||
        give_reason(m->client->reason, "%s", completion.reason);
    call_free(&completion);
    return completed;
}

bool multipart_complete(multipart *m) {
    const bool is_filling =
        m->started - m->finished < PARTS_IN_HAND && part_numbered(m, m->started)->bytes.size > 0;
    if (is_filling || m->started == 0)
        start_part(m);
    while (m->finished < m->started)
        if (!finish_oldest_part(m))
            return false;
    if (!add_to_receipts(m, "</CompleteMultipartUpload>") || !send_receipts(m))
        return false;
    free(m->upload_id);
    m->upload_id = NULL;
    return true;
}

/* The parts are stopped first, since one that arrives after the abort may be kept. */
void multipart_discard(multipart *m) {
    for (size_t i = 0; i < PARTS_IN_HAND; i++)
        free_part(&m->parts[i]);
    if (m->upload_id != NULL) {
        char reason[MAX_REASON + 1];
        memcpy(reason, m->client->reason, sizeof reason);
        abort_upload(m->client, m->id, m->column, m->upload_id);
        memcpy(m->client->reason, reason, sizeof reason);
    }
    spool_free(&m->receipts);
    free(m->upload_id);
    *m = (multipart){0};
}
