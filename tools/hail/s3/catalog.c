#include "s3/catalog.h"

#include <stdlib.h>

#include "protocol/text.h"
#include "s3/words.h"

enum { MAX_PAGES = 1000 };

/* A listing of the keys that start alike. Any page may be short, or even empty. */
typedef struct pager {
    client *client;
    const uint8_t *id;
    bool of_uploads;
    char *prefix; /* encoded */
    call page;
} pager;

typedef bool entry_visitor(const pager *p, const node *entry, unsigned column, void *context);

static char *page_url(const pager *p, const node *last) {
    const char *bucket = p->client->address.bucket_url;
    char *mark = uri_encoded(text_of(last, p->of_uploads ? FIELD_NEXT_KEY : FIELD_NEXT_TOKEN), "");
    char *upload = uri_encoded(text_of(last, FIELD_NEXT_UPLOAD_ID), "");
    char *url = NULL;
    if (p->of_uploads)
        url = formatted("%s?%s%s%sprefix=%s%s%s&uploads=", bucket, *mark ? "key-marker=" : "", mark,
                        *mark ? "&" : "", p->prefix, *upload ? "&upload-id-marker=" : "", upload);
    else
        url = formatted("%s?%s%s%slist-type=2&prefix=%s", bucket,
                        *mark ? "continuation-token=" : "", mark, *mark ? "&" : "", p->prefix);
    free(mark);
    free(upload);
    return url;
}

/* False if that would be the same page again. */
static bool ask_for_next_page(pager *p) {
    char *url = page_url(p, &p->page.document.root);
    const bool is_new = p->page.url == NULL || strcmp(url, p->page.url) != 0;
    call_free(&p->page);
    p->page = (call){.method = "GET",
                     .url = url,
                     .expected_root = p->of_uploads ? "ListMultipartUploads" : "ListBucket"};
    if (is_new)
        call_start(p->client, &p->page);
    return is_new;
}

/* For one column, or for all of them if that is MAX_COLUMNS. */
static void pager_start(pager *p, client *c, const uint8_t *id, unsigned column, bool of_uploads) {
    char *key = address_key(&c->address, id, column);
    if (column == MAX_COLUMNS)
        key[strlen(c->address.prefix) + 2 * ID_SIZE] = '\0';
    *p = (pager){.client = c, .id = id, .of_uploads = of_uploads, .prefix = uri_encoded(key, "")};
    free(key);
    ask_for_next_page(p);
}

static bool visit_page(const pager *p, entry_visitor *visit, void *context) {
    const document *d = &p->page.document;
    bool goes_on = true;
    for (unsigned j = 0; j < MAX_COLUMNS && goes_on; j++) {
        char *key = address_key(&p->client->address, p->id, j);
        for (size_t i = 0; i < d->entry_count && goes_on; i++)
            if (strcmp(text_of(&d->entries[i], FIELD_KEY), key) == 0)
                goes_on = visit(p, &d->entries[i], j, context);
        free(key);
    }
    return goes_on;
}

static bool visit_pages(pager *p, entry_visitor *visit, void *context) {
    for (unsigned pages = 1; call_await(&p->page); pages++) {
        if (!visit_page(p, visit, context))
            return false;
        if (strcmp(text_of(&p->page.document.root, FIELD_IS_TRUNCATED), "true") != 0)
            return true;
        if (pages == MAX_PAGES || !ask_for_next_page(p))
            return give_reason(p->client->reason, "the server's listing does not end");
    }
    if (call_was_refused_with(&p->page, "NoSuchKey"))
        return give_reason(p->client->reason, "the server took the bucket for a key: name the "
                                              "bucket after the host, and not in it");
    /* rclone's way to say that there are none */
    return p->of_uploads && call_was_refused_with(&p->page, "NoSuchUpload");
}

static void pager_free(pager *p) {
    call_free(&p->page);
    free(p->prefix);
}

static bool note_entry(const pager *p, const node *entry, unsigned column, void *context) {
    catalog *k = context;
    *(p->of_uploads ? &k->parts : &k->shares) |= only_column(column);
    return p->of_uploads ||
           parse_decimal(text_of(entry, FIELD_SIZE), MAX_OFFSET, &k->sizes[column]) ||
           give_reason(p->client->reason, "the server lists a share without its size");
}

/* MinIO lists uploads only by their whole key, so each column is asked for. */
static bool visit_uploads(client *c, const uint8_t *id, column_set columns, entry_visitor *visit,
                          void *context) {
    pager pagers[MAX_COLUMNS];
    size_t count = 0;
    for (unsigned j = 0; j < MAX_COLUMNS; j++)
        if (has_column(columns, j))
            pager_start(&pagers[count++], c, id, j, true);
    bool visited = true;
    for (size_t i = 0; i < count; i++) {
        visited = visited && visit_pages(&pagers[i], visit, context);
        pager_free(&pagers[i]);
    }
    return visited;
}

static bool glance_at_uploads(catalog *k, client *c) {
    pager uploads;
    pager_start(&uploads, c, k->id, MAX_COLUMNS, true);
    const bool goes_on = visit_pages(&uploads, note_entry, k) || uploads.page.status == 403;
    pager_free(&uploads);
    return goes_on;
}

bool catalog_load(catalog *k, client *c, const uint8_t id[ID_SIZE], upload_search search) {
    *k = (catalog){0};
    memcpy(k->id, id, ID_SIZE);
    pager objects;
    pager_start(&objects, c, id, MAX_COLUMNS, false);
    const bool loaded = visit_pages(&objects, note_entry, k);
    pager_free(&objects);
    if (!loaded || search == UPLOADS_IGNORED)
        return loaded;
    return search == UPLOADS_GLANCED_AT
               ? glance_at_uploads(k, c)
               : visit_uploads(c, id, columns_below(MAX_COLUMNS), note_entry, k);
}

static bool abort_entry(const pager *p, const node *entry, unsigned column, void *spared) {
    const char *upload_id = text_of(entry, FIELD_UPLOAD_ID);
    if (*upload_id == '\0') /* that request would delete the share */
        return give_reason(p->client->reason, "the server lists an upload without its identifier");
    return strcmp(upload_id, *(const char **)spared) == 0 ||
           abort_upload(p->client, p->id, column, upload_id);
}

bool abort_uploads(client *c, const uint8_t id[ID_SIZE], column_set columns, const char *spared) {
    return visit_uploads(c, id, columns, abort_entry, (void *)&spared);
}

static bool delete_unless_gone(client *c, char *url, const char *code_if_gone) {
    call deletion = {.method = "DELETE"};
    deletion.url = url;
    call_start(c, &deletion);
    const bool is_gone = call_await(&deletion) || call_was_refused_with(&deletion, code_if_gone);
    call_free(&deletion);
    return is_gone;
}

bool abort_upload(client *c, const uint8_t id[ID_SIZE], unsigned column, const char *upload_id) {
    char *encoded = uri_encoded(upload_id, "");
    char *query = formatted("uploadId=%s", encoded);
    char *url = address_url(&c->address, id, column, query);
    free(query);
    free(encoded);
    return delete_unless_gone(c, url, "NoSuchUpload");
}

bool delete_share(client *c, const uint8_t id[ID_SIZE], unsigned column) {
    return delete_unless_gone(c, address_url(&c->address, id, column, ""), "NoSuchKey");
}
