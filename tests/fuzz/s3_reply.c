/* What an S3 server sends. The input is tried as a document and as a Content-Range, and then as the
 * text of a listing's fields, which must come back as it was. */
#include <stdio.h>

#include "fuzz.h"
#include "s3/refusal.h"
#include "s3/words.h"

static void check_fields(const node *e) {
    for (field f = 0; f < FIELD_COUNT; f++)
        CHECK(strlen(text_of(e, f)) <= MAX_FIELD_SIZE);
}

static void check_refusals(const document *d) {
    static const long statuses[] = {200, 307, 403, 503};
    const credentials c = {
        {(char[]){"KEYID"}, (char[]){"SECRET"}, (char[]){"TOKEN"}, (char[]){"here"}}};
    for (size_t i = 0; i < COUNT(statuses); i++) {
        char reason[MAX_REASON + 1];
        const bool may_pass = explain_refusal(statuses[i], d, &c, reason);
        CHECK(!may_pass || statuses[i] != 307);
        CHECK(!strstr(reason, "KEYID") && !strstr(reason, "SECRET") && !strstr(reason, "TOKEN"));
        for (const char *next = reason; *next != '\0'; next++)
            CHECK(*next >= ' ' && *next <= '~');
    }
}

static void check_as_document(const uint8_t *data, size_t size) {
    document d;
    CHECK(document_parse(&d, (const char *)data, size) == (d.root_name != NULL));
    CHECK(d.entry_count <= size / strlen("<Upload/>"));
    check_fields(&d.root);
    for (size_t i = 0; i < d.entry_count; i++)
        check_fields(&d.entries[i]);
    check_refusals(&d);
    document_free(&d);
}

static void check_as_range(const char *text) {
    uint64_t first = 0;
    uint64_t total = 0;
    if (content_range_parse(text, &first, &total))
        CHECK(first < total && first == strtoull(text + strlen("bytes"), NULL, 10) &&
              total == strtoull(strrchr(text, '/') + 1, NULL, 10));
}

/* An owner's Key, one level down, must not pass for the entry's. */
static void check_as_fields(char *text) {
    enum { REFERENCE_SIZE = sizeof "&#000;" - 1 };
    const size_t length = strlen(text);
    char *escaped = (char *)filled(0, REFERENCE_SIZE * length + 1);
    for (size_t i = 0; i < length; i++) {
        text[i] = (char)(' ' + (uint8_t)text[i] % 95);
        snprintf(escaped + REFERENCE_SIZE * i, REFERENCE_SIZE + 1, "&#%03d;", text[i]);
    }
    char *xml = formatted("<R><Upload><Key>%s</Key><Owner><Key>x</Key></Owner></Upload>"
                          "<NextKeyMarker>%s</NextKeyMarker></R>",
                          escaped, escaped);
    document d;
    CHECK(document_parse(&d, xml, strlen(xml)) == (length <= MAX_FIELD_SIZE));
    if (length <= MAX_FIELD_SIZE)
        CHECK(d.entry_count == 1 && strcmp(text_of(d.entries, FIELD_KEY), text) == 0 &&
              strcmp(text_of(&d.root, FIELD_NEXT_KEY), text) == 0);
    document_free(&d);
    free(xml);
    free(escaped);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_as_document(data, size);
    char *text = take_text(&(input){data, size});
    check_as_range(text);
    check_as_fields(text);
    free(text);
    return 0;
}
