#include "s3/document.h"

#include <expat.h>
#include <stdio.h>
#include <stdlib.h>

#include "protocol/layout.h"
#include "protocol/text.h"
#include "s3/words.h"

enum { ROOT_DEPTH = 1, ENTRY_DEPTH = 2, MAX_DEPTH = 16 };

static const char *const field_names[FIELD_COUNT] = {[FIELD_CODE] = "Code",
                                                     [FIELD_REGION] = "Region",
                                                     [FIELD_KEY] = "Key",
                                                     [FIELD_SIZE] = "Size",
                                                     [FIELD_UPLOAD_ID] = "UploadId",
                                                     [FIELD_IS_TRUNCATED] = "IsTruncated",
                                                     [FIELD_NEXT_TOKEN] = "NextContinuationToken",
                                                     [FIELD_NEXT_KEY] = "NextKeyMarker",
                                                     [FIELD_NEXT_UPLOAD_ID] = "NextUploadIdMarker"};

typedef struct reader {
    XML_Parser parser;
    document *document;
    unsigned depth;
    bool is_in_entry;
    char **field; /* where the text in hand belongs, or NULL */
    char text[MAX_FIELD_SIZE];
    size_t length;
} reader;

static void refuse(reader *r) {
    r->field = NULL;
    XML_StopParser(r->parser, XML_FALSE);
}

static char **find_field(node *e, const char *name) {
    for (size_t f = 0; f < FIELD_COUNT; f++)
        if (strcmp(name, field_names[f]) == 0)
            return &e->fields[f];
    return NULL;
}

static void start_entry(reader *r) {
    document *d = r->document;
    if (d->entries == NULL)
        d->entries = allocate(MAX_ENTRIES * sizeof *d->entries);
    r->is_in_entry = d->entry_count < MAX_ENTRIES;
    if (r->is_in_entry)
        d->entry_count++;
    else
        refuse(r);
}

static void start_element(void *context, const char *name, const char **attributes) {
    (void)attributes;
    reader *r = context;
    document *d = r->document;
    r->length = 0;
    if (++r->depth > MAX_DEPTH || r->field != NULL)
        refuse(r);
    else if (r->depth == ROOT_DEPTH)
        d->root_name = formatted("%s", name);
    else if (r->depth == ENTRY_DEPTH && (!strcmp(name, "Contents") || !strcmp(name, "Upload")))
        start_entry(r);
    else if (r->depth == ROOT_DEPTH + 1)
        r->field = find_field(&d->root, name);
    else if (r->depth == ENTRY_DEPTH + 1 && r->is_in_entry)
        r->field = find_field(&d->entries[d->entry_count - 1], name);
}

static void end_element(void *context, const char *name) {
    (void)name;
    reader *r = context;
    if (r->field != NULL) {
        free(*r->field);
        *r->field = memcpy(allocate(r->length + 1), r->text, r->length);
    }
    r->field = NULL;
    r->is_in_entry &= r->depth-- > ENTRY_DEPTH;
}

static void add_text(void *context, const char *text, int length) {
    reader *r = context;
    if (r->field != NULL && (size_t)length > MAX_FIELD_SIZE - r->length)
        refuse(r);
    if (r->field == NULL)
        return;
    memcpy(r->text + r->length, text, (size_t)length);
    r->length += (size_t)length;
}

/* Without a document type there are no entities to expand. */
static void start_document_type(void *context, const char *name, const char *system_id,
                                const char *public_id, int has_subset) {
    (void)name, (void)system_id, (void)public_id, (void)has_subset;
    refuse(context);
}

bool document_parse(document *d, const char *bytes, size_t size) {
    *d = (document){0};
    /* White space that kept the connection alive may not come before XML's declaration. */
    for (; size > 0 && *bytes != '\0' && strchr(" \t\r\n", *bytes) != NULL; size--)
        bytes++;
    if (size == 0 || size > MAX_DOCUMENT_SIZE)
        return false;
    reader r = {.parser = XML_ParserCreate(NULL), .document = d};
    require(r.parser != NULL ? GF2N_OK : GF2N_ERR_MEMORY);
    XML_SetUserData(r.parser, &r);
    XML_SetElementHandler(r.parser, start_element, end_element);
    XML_SetCharacterDataHandler(r.parser, add_text);
    XML_SetStartDoctypeDeclHandler(r.parser, start_document_type);
    const bool parsed = XML_Parse(r.parser, bytes, (int)size, XML_TRUE) == XML_STATUS_OK;
    XML_ParserFree(r.parser);
    if (!parsed)
        document_free(d);
    return parsed;
}

static void free_fields(node *e) {
    for (size_t f = 0; f < FIELD_COUNT; f++)
        free(e->fields[f]);
}

void document_free(document *d) {
    for (size_t i = 0; i < d->entry_count; i++)
        free_fields(&d->entries[i]);
    free_fields(&d->root);
    free(d->entries);
    free(d->root_name);
    *d = (document){0};
}

bool document_is(const document *d, const char *root_name) {
    const size_t length = strlen(root_name);
    return d->root_name != NULL && strncmp(d->root_name, root_name, length) == 0 &&
           (d->root_name[length] == '\0' || strcmp(d->root_name + length, "Result") == 0);
}

const char *text_of(const node *e, field f) {
    return e->fields[f] != NULL ? e->fields[f] : "";
}

bool content_range_parse(const char *text, uint64_t *first, uint64_t *total) {
    char digits[3][21];
    int end = 0;
    uint64_t last = 0;
    return sscanf(text, "bytes %20[0-9]-%20[0-9]/%20[0-9]%n", digits[0], digits[1], digits[2],
                  &end) == 3 &&
           text[end] == '\0' && parse_decimal(digits[0], MAX_OFFSET, first) &&
           parse_decimal(digits[1], MAX_OFFSET, &last) &&
           parse_decimal(digits[2], MAX_OFFSET, total) && *first <= last && last < *total;
}
