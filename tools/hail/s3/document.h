/* What is needed of a server's replies. They are not trusted. */
#ifndef HAIL_S3_DOCUMENT_H
#define HAIL_S3_DOCUMENT_H

#include "protocol/base.h"

enum { MAX_DOCUMENT_SIZE = 4 << 20, MAX_FIELD_SIZE = 4096, MAX_ENTRIES = 10000 };

typedef enum {
    FIELD_CODE,
    FIELD_REGION,
    FIELD_KEY,
    FIELD_SIZE,
    FIELD_UPLOAD_ID,
    FIELD_IS_TRUNCATED,
    FIELD_NEXT_TOKEN,
    FIELD_NEXT_KEY,
    FIELD_NEXT_UPLOAD_ID,
    FIELD_COUNT
} field;

/* The text of an element's children. */
typedef struct node {
    char *fields[FIELD_COUNT];
} node;

typedef struct document {
    char *root_name;
    node root;
    node *entries; /* each Contents or Upload of a listing */
    size_t entry_count;
} document;

/* XML. If it is malformed or past the limits, the document is left empty. */
bool document_parse(document *d, const char *bytes, size_t size);

/* Leaves it empty. */
void document_free(document *d);

/* The root's name may have "Result" added, as S3 does and rclone does not always. */
bool document_is(const document *d, const char *root_name);

/* Empty for a field that is not there. */
const char *text_of(const node *e, field f);

/* The header "bytes FIRST-LAST/TOTAL". */
bool content_range_parse(const char *text, uint64_t *first, uint64_t *total);

#endif
