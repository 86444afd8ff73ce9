#include <poll.h>
#include <stdlib.h>

#include "s3/catalog.h"
#include "s3/download.h"
#include "s3/multipart.h"
#include "s3/words.h"

typedef struct bucket {
    store store;
    client client;
    catalog catalog;
    bool catalog_is_fresh;
    bool is_writing; /* then the owner tells by the parts whether two providers are one place */
    download download;
    unsigned download_column;
    multipart uploads[MAX_COLUMNS];
} bucket;

static const char *outcome(const bucket *b, bool succeeded) {
    return succeeded ? NULL : b->client.reason;
}

static void forget_shares(bucket *b) {
    download_close(&b->download);
    b->catalog_is_fresh = false;
}

static bool load_catalog(bucket *b, const request *q, upload_search search) {
    forget_shares(b);
    b->catalog_is_fresh = catalog_load(&b->catalog, &b->client, q->id, search);
    return b->catalog_is_fresh;
}

static const char *bucket_list(store *s, const request *q, listing *found) {
    bucket *b = (bucket *)s;
    const bool loaded = load_catalog(b, q, b->is_writing ? UPLOADS_ALL_FOUND : UPLOADS_GLANCED_AT);
    *found = (listing){.shares = b->catalog.shares, .parts = b->catalog.parts};
    address_identify(&b->client.address, found);
    return outcome(b, loaded);
}

static const char *bucket_remove(store *s, const request *q) {
    bucket *b = (bucket *)s;
    for (unsigned j = 0; j < MAX_COLUMNS; j++)
        if (memcmp(b->uploads[j].id, q->id, ID_SIZE) == 0)
            multipart_discard(&b->uploads[j]);
    b->is_writing = true;
    bool removed = abort_uploads(&b->client, q->id, columns_below(MAX_COLUMNS), "") &&
                   (q->argument == 0 || load_catalog(b, q, UPLOADS_IGNORED));
    for (unsigned j = 0; j < MAX_COLUMNS && removed; j++)
        if (has_column(b->catalog.shares & (column_set)q->argument, j))
            removed = delete_share(&b->client, q->id, j);
    forget_shares(b);
    return outcome(b, removed);
}

static const char *discard_unless(bucket *b, multipart *m, bool succeeded) {
    if (!succeeded)
        multipart_discard(m);
    return outcome(b, succeeded);
}

static const char *bucket_create(store *s, const request *q) {
    bucket *b = (bucket *)s;
    multipart *m = &b->uploads[q->column];
    multipart_discard(m);
    b->is_writing = true;
    return discard_unless(b, m, multipart_open(m, &b->client, q->id, q->column));
}

static multipart *find_upload(bucket *b, const request *q) {
    multipart *m = &b->uploads[q->column];
    return m->upload_id != NULL && memcmp(m->id, q->id, ID_SIZE) == 0 ? m : NULL;
}

static const char *bucket_append(store *s, const request *q, const uint8_t *bytes) {
    bucket *b = (bucket *)s;
    multipart *m = find_upload(b, q);
    return m != NULL ? discard_unless(b, m, multipart_append(m, bytes, q->size))
                     : NOT_BEING_WRITTEN;
}

static const char *bucket_commit(store *s, const request *q) {
    bucket *b = (bucket *)s;
    multipart *m = find_upload(b, q);
    if (m == NULL)
        return NOT_BEING_WRITTEN;
    forget_shares(b);
    const char *reason = m->size != q->argument ? WRONG_SIZE : outcome(b, multipart_complete(m));
    multipart_discard(m);
    return reason;
}

static const char *bucket_select(store *s, const request *q, uint64_t *size) {
    bucket *b = (bucket *)s;
    if ((!b->catalog_is_fresh || memcmp(b->catalog.id, q->id, ID_SIZE) != 0) &&
        !load_catalog(b, q, UPLOADS_IGNORED))
        return b->client.reason;
    if (!has_column(b->catalog.shares, q->column))
        return "it is not in the bucket";
    *size = b->catalog.sizes[q->column];
    if (b->download.url == NULL || b->download_column != q->column) {
        download_close(&b->download);
        download_open(&b->download, &b->client,
                      address_url(&b->client.address, q->id, q->column, ""), *size);
        b->download_column = q->column;
    }
    return NULL;
}

static const char *bucket_read(store *s, uint64_t offset, uint8_t *bytes, size_t size) {
    return download_read(&((bucket *)s)->download, offset, bytes, size);
}

static bool bucket_foresee(store *s, uint64_t offset, size_t size) {
    return download_foresee(&((bucket *)s)->download, offset, size);
}

/* It always takes one turn, so that a steady stream of requests cannot hold the parts back. */
static void bucket_work_until_readable(store *s, int fd) {
    client *c = &((bucket *)s)->client;
    for (bool is_readable = false; !is_readable && client_is_busy(c);) {
        client_work(c, fd);
        is_readable = poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, 0) != 0;
    }
}

static void bucket_close(store *s) {
    bucket *b = (bucket *)s;
    forget_shares(b);
    for (unsigned j = 0; j < MAX_COLUMNS; j++)
        multipart_discard(&b->uploads[j]);
    client_close(&b->client);
    free(b);
}

store *s3_open(const char *name, double timeout, traffic *t, char reason[MAX_REASON + 1]) {
    static const store_kind kind = {.list = bucket_list,
                                    .create = bucket_create,
                                    .append = bucket_append,
                                    .commit = bucket_commit,
                                    .remove = bucket_remove,
                                    .select = bucket_select,
                                    .read = bucket_read,
                                    .close = bucket_close,
                                    .foresee = bucket_foresee,
                                    .work_until_readable = bucket_work_until_readable};
    bucket *b = allocate(sizeof *b);
    b->store.kind = &kind;
    if (client_open(&b->client, name, timeout, t))
        return &b->store;
    give_reason(reason, "%s", b->client.reason);
    bucket_close(&b->store);
    return NULL;
}
