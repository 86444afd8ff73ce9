/* The input as a record, and then with a right checksum added, so that its fields are reached. */
#include <ctype.h>
#include <sodium.h>
#include <stdio.h>

#include "fuzz.h"
#include "protocol/challenge.h"

/* As docs/hail-format.md has it: each word in lower case, and then a space. */
static char *words_of(const uint8_t *text, size_t size) {
    char *plain = (char *)filled(0, size + 1);
    char *words = (char *)filled(0, size + 2);
    for (size_t i = 0, length = 0; i < size; i++)
        if (text[i] != 0 && text[i] < 0xFE)
            plain[length++] = (char)(text[i] > 0x7F ? ' ' : tolower(text[i]));
    for (char *comment = plain; (comment = strchr(comment, '#')) != NULL;)
        memset(comment, ' ', strcspn(comment, "\r\n"));
    char *end = words;
    for (char *rest = plain, *word; (word = strsep(&rest, " \t\n\v\f\r")) != NULL;)
        if (*word != '\0')
            end += sprintf(end, "%s ", word);
    free(plain);
    return words;
}

/* The same of text in units of `width` bytes. No unit outside ASCII is part of a word. */
static char *words_of_units(const uint8_t *text, size_t size, size_t width, bool is_big_endian) {
    uint8_t *narrow = filled(0, size / width + 1);
    for (size_t i = 0; i < size / width; i++) {
        uint32_t unit = 0;
        for (size_t j = 0; j < width; j++)
            unit = unit << 8 | text[i * width + (is_big_endian ? j : width - 1 - j)];
        narrow[i] = (uint8_t)LESSER(unit, 0x80);
    }
    char *words = words_of(narrow, size / width);
    free(narrow);
    return words;
}

/* Up to the checksum, which differs if a number has leading zeros. */
static bool says_the_same(const char *a, const char *b, bool may_go_on) {
    while (strncmp(a, "checksum ", strlen("checksum ")) != 0) {
        a += strspn(a, "0");
        b += strspn(b, "0");
        const size_t length = strcspn(a, " ") + 1;
        if (strncmp(a, b, length) != 0)
            return false;
        a += length;
        b += length;
    }
    return strlen(a) == strlen(b) || (may_go_on && strlen(a) < strlen(b));
}

static bool is_within_limits(const record *r) {
    const size_t n = r->shape.columns;
    const size_t l = r->shape.data_columns;
    const size_t block = r->shape.block_size;
    const size_t stripes = r->shape.stripes;
    return l >= 1 && l < n && n <= 16 && stripes >= 1 && l * stripes <= 64 && n * stripes <= 96 &&
           block >= 64 && 4096 % block == 0 && r->length <= UINT64_C(1) << 60;
}

/* Decoding stops at a malformed unit, so in a wide encoding anything may follow the record. */
static bool is_a_reading_of(const char *wanted, const uint8_t *text, size_t size) {
    char *words = words_of(text, size);
    bool same = says_the_same(wanted, words, false);
    for (unsigned form = 0; form < 4 && !same; form++) {
        free(words);
        words = words_of_units(text, size, form < 2 ? 2 : 4, form % 2);
        same = says_the_same(wanted, words, true);
    }
    free(words);
    return same;
}

static void check_accepted(const record *r, const uint8_t *source, size_t size) {
    CHECK(is_within_limits(r));
    char text[RECORD_TEXT_SIZE];
    char *again = words_of((const uint8_t *)text, record_format(r, text));
    CHECK(is_a_reading_of(again, source, size));
    free(again);

    /* Every provider must be able to hold its shares and to answer for them. */
    uint8_t bytes[CHALLENGE_SIZE];
    challenge c = challenge_new(r, DEFAULT_SAMPLES);
    challenge_format(bytes, &c);
    CHECK(challenge_parse(&c, bytes, sizeof bytes));
    CHECK(share_size(&r->shape, r->length) > r->length / r->shape.data_columns);
}

static record_verdict check(const uint8_t *text, size_t size) {
    static const uint8_t zeros[sizeof(record)];
    record r;
    const record_verdict verdict = record_parse(&r, text, size);
    if (verdict == RECORD_OK)
        check_accepted(&r, text, size);
    else
        CHECK(memcmp((const uint8_t *)&r, zeros, sizeof r) == 0);
    return verdict;
}

/* Of any bytes, and not empty. */
static void take_name(input *in, char name[MAX_NAME_LENGTH + 1]) {
    memset(name, 0, MAX_NAME_LENGTH + 1);
    take_bytes(in, name, take_below(in, MAX_NAME_LENGTH + 1));
    if (*name == '\0')
        *name = '%';
}

static void take_description(input *in, description *d) {
    memcpy(d->date, "2026-01-31T23:59:59Z", DATE_SIZE);
    take_name(in, d->name);
    for (size_t count = take_below(in, MAX_LISTED + 2); count > 0; count--) {
        char name[MAX_NAME_LENGTH + 1];
        take_name(in, name);
        name_list_add(&d->providers, name);
    }
}

static bool is_same_description(const description *a, const description *b) {
    return strcmp(a->name, b->name) == 0 && strcmp(a->date, b->date) == 0 &&
           a->providers.count == b->providers.count &&
           memcmp(a->providers.texts, b->providers.texts, sizeof a->providers.texts) == 0;
}

/* Mutated text is seldom a whole record, so the input also gives the numbers of one. */
static void check_numbers(input in) {
    record r = {.complete = take_below(&in, 2)};
    r.shape.columns = (unsigned)take_below(&in, 18);
    r.shape.data_columns = (unsigned)take_below(&in, 18);
    r.shape.stripes = take_below(&in, 66);
    r.shape.block_size = (size_t)32 << take_below(&in, 9);
    r.shape.block_size += take_below(&in, 8) / 7;
    r.length = UINT64_C(1) << take_below(&in, 64);
    r.length += take_below(&in, 3) - 1;
    take_bytes(&in, r.key, sizeof r.key);
    r.is_described = take_below(&in, 4) == 1;
    if (r.is_described)
        take_description(&in, &r.description);
    char text[RECORD_TEXT_SIZE];
    record back;
    if (record_parse(&back, (const uint8_t *)text, record_format(&r, text)) == RECORD_OK)
        CHECK(is_same_description(&back.description, &r.description));
    CHECK(check((const uint8_t *)text, record_format(&r, text)) ==
          (is_within_limits(&r) ? RECORD_OK : RECORD_INVALID));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    check_numbers((input){data, size});
    check(data, size);

    uint8_t hash[16];
    char digits[2 * sizeof hash + 1];
    char line[64];
    char *words = words_of(data, size);
    crypto_generichash(hash, sizeof hash, (const uint8_t *)words, strlen(words), NULL, 0);
    free(words);
    const size_t added = (size_t)sprintf(line, "\nchecksum %s",
                                         sodium_bin2hex(digits, sizeof digits, hash, sizeof hash));
    uint8_t *text = filled(0, size + added);
    memcpy(text, data, size);
    memcpy(text + size, line, added);
    const record_verdict verdict = check(text, size + added);
    CHECK(verdict != RECORD_DAMAGED);
    CHECK((verdict == RECORD_FOREIGN) == (size + added > MAX_RECORD_SIZE));

    text[size + added - 1] = text[size + added - 1] == '0' ? '1' : '0';
    const record_verdict mistyped = check(text, size + added);
    const bool may_be_wide = memchr(data, 0, size) != NULL; /* and whole without the added line */
    CHECK(may_be_wide || mistyped == RECORD_DAMAGED ||
          (mistyped == RECORD_FOREIGN && verdict != RECORD_OK));
    free(text);
    return 0;
}
