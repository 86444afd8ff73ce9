/* The record, the header and the wire: bytes from outside. */
#include <sodium.h>
#include <stdio.h>

#include "protocol.h"
#include "protocol/challenge.h"
#include "protocol/share.h"
#include "protocol/text.h"
#include "protocol/wire.h"

static bool is_same_record(const record *a, const record *b) {
    return a->complete == b->complete && a->length == b->length &&
           memcmp(a->id, b->id, ID_SIZE) == 0 && memcmp(a->key, b->key, KEY_SIZE) == 0 &&
           a->shape.columns == b->shape.columns && a->shape.data_columns == b->shape.data_columns &&
           a->shape.block_size == b->shape.block_size && a->shape.stripes == b->shape.stripes;
}

static record_verdict parse(record *r, const char *text, size_t size) {
    return record_parse(r, copy_of((const uint8_t *)text, size), size);
}

START_TEST(every_shape_has_a_record_and_bounded_segments) {
    for (unsigned n = 2; n <= MAX_COLUMNS; n++) {
        for (unsigned l = 1; l < n; l++) {
            const record r = seeded_record(shape_for(n, l, MAX_BLOCK_SIZE), MAX_LENGTH);
            char text[RECORD_TEXT_SIZE];
            record back;
            EXPECT(parse(&back, text, record_format(&r, text)) == RECORD_OK, "%u of %u", l, n);
            EXPECT(is_same_record(&r, &back), "%u of %u changed", l, n);
            const size_t rows = full_segment_rows(&r.shape);
            EXPECT(rows <= MAX_SEGMENT_ROWS && n * rows * MAX_BLOCK_SIZE <= 96 << 20, "too long");
        }
    }
    const shape widest = shape_for(2, 1, MIN_BLOCK_SIZE);
    EXPECT(share_size(&widest, MAX_LENGTH) > MAX_LENGTH, "the size wrapped round");
    EXPECT(share_size(&widest, MAX_LENGTH) < MAX_OFFSET, "the wire cannot reach the end");
}
END_TEST

START_TEST(a_changed_record_is_the_same_or_damaged) {
    const record r = seeded_record(shape_for(6, 4, 4096), 123456789);
    char text[RECORD_TEXT_SIZE];
    const size_t size = record_format(&r, text);
    record back;
    for (size_t bit = 0; bit < 8 * size; bit++) {
        uint8_t changed[RECORD_TEXT_SIZE];
        memcpy(changed, text, size);
        changed[bit / 8] ^= (uint8_t)(1U << bit % 8);
        const record_verdict verdict = record_parse(&back, changed, size);
        EXPECT(verdict == RECORD_OK ? is_same_record(&r, &back) : verdict == RECORD_DAMAGED,
               "bit %zu", bit);
    }
    for (size_t cut = 0; cut < size - 1; cut++)
        EXPECT(parse(&back, text, cut) == (cut < 16 ? RECORD_FOREIGN : RECORD_DAMAGED), "%zu", cut);
}
END_TEST

START_TEST(a_record_survives_utf16) {
    const record r = seeded_record(shape_for(3, 2, 64), 7);
    char text[RECORD_TEXT_SIZE];
    uint8_t wide[2 * RECORD_TEXT_SIZE + 2] = {0xff, 0xfe};
    const size_t size = record_format(&r, text);
    for (size_t i = 0; i < size; i++)
        wide[2 + 2 * i] = (uint8_t)text[i];
    record back;
    EXPECT(record_parse(&back, wide, 2 * size + 2) == RECORD_OK, "refused");
    EXPECT(is_same_record(&r, &back), "changed");
}
END_TEST

START_TEST(a_row_count_gives_the_least_length) {
    const shape s = {.columns = 3, .data_columns = 2, .block_size = 64, .stripes = 2};
    uint64_t next = 0; /* the least length of those with more rows */
    uint64_t length = 0;
    for (uint64_t rows = 0; rows < 3 * full_segment_rows(&s); rows++) {
        const bool exists = row_count(&s, next) == rows;
        EXPECT(least_length(&s, rows, &length) == exists, "%u rows", (unsigned)rows);
        EXPECT(!exists || length == next, "the length of %u rows", (unsigned)rows);
        next += exists ? row_capacity(&s) : 0;
    }
    EXPECT(!least_length(&s, MAX_OFFSET / 64, &length), "longer than any file");
}
END_TEST

/* A record with these last fields, and the right checksum. */
static record_verdict parse_forged(unsigned version, const char *fields) {
    char text[2 * RECORD_TEXT_SIZE];
    size_t size = (size_t)snprintf(text, sizeof text,
                                   "gf2n-hail-record %u state complete id %032d key %064d %s ",
                                   version, 1, 2, fields);
    uint8_t hash[16];
    char digits[33];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)text, size, NULL, 0);
    size += (size_t)snprintf(text + size, sizeof text - size, "checksum %s",
                             sodium_bin2hex(digits, sizeof digits, hash, sizeof hash));
    record r;
    return parse(&r, text, size);
}

#define FIELDS(length, n, l, block, stripes, k)                                                    \
    "length " #length " columns " #n " data-columns " #l " block-size " #block                     \
    " segment-stripes " #stripes " stripe-data " #k " stripe-parity 20"

START_TEST(a_record_is_checked_beyond_its_checksum) {
    static const char *const invalid[] = {FIELDS(1152921504606846977, 6, 4, 4096, 16, 235),
                                          FIELDS(18446744073709551617, 6, 4, 4096, 16, 235),
                                          FIELDS(-1, 6, 4, 4096, 16, 235),
                                          FIELDS(1, 17, 4, 4096, 1, 235),
                                          FIELDS(1, 6, 6, 4096, 1, 235),
                                          FIELDS(1, 6, 0, 4096, 1, 235),
                                          FIELDS(1, 6, 4, 8192, 16, 235),
                                          FIELDS(1, 6, 4, 96, 16, 235),
                                          FIELDS(1, 6, 4, 4096, 17, 235),
                                          FIELDS(1, 6, 4, 4096, 0, 235),
                                          FIELDS(1, 6, 4, 4096, 16, 243),
                                          FIELDS(1, 6, 4, 4096, 16, 235) " more 1",
                                          "length"};
    EXPECT(parse_forged(1, FIELDS(1, 6, 4, 4096, 16, 235)) == RECORD_OK, "the control");
    EXPECT(parse_forged(3, "anything at all") == RECORD_NEWER, "a later version");
    for (size_t i = 0; i < COUNT(invalid); i++)
        EXPECT(parse_forged(1, invalid[i]) == RECORD_INVALID, "%s", invalid[i]);
}
END_TEST

#define DESCRIBED(rest) FIELDS(1, 6, 4, 4096, 16, 235) " name " rest
#define DATE " date 2026-01-31t23:59:59z"

START_TEST(a_description_is_checked) {
    static const char *const invalid[] = {
        FIELDS(1, 6, 4, 4096, 16, 235),  DESCRIBED("a"),
        DESCRIBED("a date 2026-01-31"),  DESCRIBED("a" DATE "z"),
        DESCRIBED("a%00b" DATE),         DESCRIBED("%61" DATE),
        DESCRIBED("a%4" DATE),           DESCRIBED("a;b" DATE),
        DESCRIBED("a" DATE " provider"), DESCRIBED("a" DATE " provider /a more 1")};
    EXPECT(parse_forged(2, DESCRIBED("%41" DATE " provider /a")) == RECORD_OK, "the control");
    EXPECT(parse_forged(1, DESCRIBED("%41" DATE)) == RECORD_INVALID, "version 1 has none");
    for (size_t i = 0; i < COUNT(invalid); i++)
        EXPECT(parse_forged(2, invalid[i]) == RECORD_INVALID, "%s", invalid[i]);
}
END_TEST

START_TEST(the_fullest_record_keeps_every_byte_and_fits_in_utf16) {
    record r = seeded_record(shape_for(16, 15, 4096), MAX_LENGTH);
    description *d = &r.description;
    r.is_described = true;
    memcpy(d->date, "2026-01-31T23:59:59Z", DATE_SIZE);
    memset(d->name, '#', MAX_NAME_LENGTH);
    char name[MAX_LIST_LENGTH + 1] = "";
    for (size_t i = 0; i < 255; i++)
        name[i] = (char)(i + 1);
    EXPECT(name_list_add(&d->providers, name), "every byte");
    while (d->providers.count < MAX_LISTED - 1)
        EXPECT(name_list_add(&d->providers, "checksum"), "a field's name");
    const size_t room = MAX_LIST_LENGTH - d->providers.length;
    memset(name, 'a', room + 1);
    EXPECT(!name_list_add(&d->providers, name), "one byte too many");
    EXPECT(name_list_add(&d->providers, name + 1), "the last byte");

    char text[RECORD_TEXT_SIZE];
    const size_t size = record_format(&r, text);
    record back;
    EXPECT(parse(&back, text, size) == RECORD_OK && is_same_record(&r, &back), "refused");
    EXPECT(strcmp(back.description.name, d->name) == 0, "the name changed");
    EXPECT(strcmp(back.description.date, d->date) == 0, "the date changed");
    EXPECT(memcmp(&back.description.providers, &d->providers, sizeof d->providers) == 0,
           "the list");
    const size_t lines = 14 + MAX_LISTED;
    EXPECT(2 * (1 + size + lines) <= MAX_RECORD_SIZE, "too long with a mark and CR LF");
}
END_TEST

START_TEST(a_header_binds_its_file_and_column) {
    record r = seeded_record(shape_for(6, 4, 4096), 1);
    keys k;
    keys_derive(&k, &r);
    uint8_t *header = buffer_before_guard(HEADER_SIZE);
    unsigned column = 0;
    header_format(header, &k, 5);
    EXPECT(header_parse(header, HEADER_SIZE, &k, 6, &column) && column == 5, "refused");
    EXPECT(!header_parse(header, HEADER_SIZE, &k, 5, &column), "a column past the last");
    EXPECT(!header_parse(header, HEADER_SIZE - 1, &k, 6, &column), "a short header");
    for (size_t bit = 0; bit < 8 * HEADER_SIZE; bit++) {
        header[bit / 8] ^= (uint8_t)(1U << bit % 8);
        EXPECT(!header_parse(header, HEADER_SIZE, &k, 6, &column), "bit %zu", bit);
        header[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    r.key[0] ^= 1;
    keys_derive(&k, &r);
    EXPECT(!header_parse(header, HEADER_SIZE, &k, 6, &column), "another key");
}
END_TEST

static bool is_accepted(request q) {
    uint8_t bytes[REQUEST_SIZE];
    request back;
    request_format(bytes, &q);
    return request_parse(&back, bytes) && back.operation == q.operation &&
           back.column == q.column && back.size == q.size && back.argument == q.argument;
}

START_TEST(requests_are_bounded) {
    EXPECT(is_accepted((request){OP_READ, 15, MAX_PAYLOAD, {0}, MAX_OFFSET - 1}), "the largest");
    const request bad[] = {{0, 0, 0, {0}, 0},
                           {OP_AUDIT + 1, 0, 0, {0}, 0},
                           {OP_READ, 16, 1, {0}, 0},
                           {OP_READ, 256, 1, {0}, 0},
                           {OP_READ, 0, MAX_PAYLOAD + 1, {0}, 0},
                           {OP_READ, 0, 1, {0}, MAX_OFFSET},
                           {OP_APPEND, 0, 1, {0}, 1},
                           {OP_LIST, 0, 1, {0}, 0},
                           {OP_COMMIT, 0, 1, {0}, 0},
                           {OP_REMOVE, 0, 0, {0}, 1 << 16},
                           {OP_AUDIT, 0, CHALLENGE_SIZE + 1, {0}, 0}};
    for (size_t i = 0; i < COUNT(bad); i++)
        EXPECT(!is_accepted(bad[i]), "case %zu", i);
}
END_TEST

static bool can_answer(operation op, uint32_t status, uint32_t size) {
    uint8_t bytes[REPLY_SIZE];
    store_le(bytes, 4, status);
    store_le(bytes + 4, 4, size);
    reply a;
    return reply_parse(&a, bytes, &(request){.operation = op, .size = 100});
}

START_TEST(a_reply_is_never_longer_than_was_asked) {
    EXPECT(can_answer(OP_READ, 0, 100) && can_answer(OP_READ, 0, 0), "a read");
    EXPECT(!can_answer(OP_READ, 0, 101) && !can_answer(OP_READ, 0, UINT32_MAX), "a long read");
    EXPECT(can_answer(OP_LIST, 0, 20) && !can_answer(OP_LIST, 0, 19), "a listing");
    EXPECT(can_answer(OP_APPEND, 0, 0) && !can_answer(OP_APPEND, 0, 1), "an append");
    EXPECT(can_answer(OP_COMMIT, 1, 255) && !can_answer(OP_COMMIT, 1, 256), "a refusal");
    EXPECT(!can_answer(OP_COMMIT, 2, 0) && !can_answer(OP_COMMIT, 256, 0), "another status");
}
END_TEST

START_TEST(a_challenge_is_bounded) {
    const challenge cases[] = {{{0}, 1000, MAX_SEGMENT_ROWS, 4096, 1, 0},
                               {{0}, 1000, MAX_SEGMENT_ROWS + 1, 4096, 1, 0},
                               {{0}, 1000, 0, 4096, 1, 0},
                               {{0}, 1000, 255, 8192, 1, 0},
                               {{0}, 1000, 255, 0, 1, 0},
                               {{0}, 1000, 255, 4096, 0, 0},
                               {{0}, UINT64_MAX, 255, 4096, 1, 0}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        uint8_t bytes[CHALLENGE_SIZE];
        challenge back;
        challenge_format(bytes, &cases[i]);
        EXPECT(challenge_parse(&back, bytes, sizeof bytes) == (i == 0), "case %zu", i);
    }
}
END_TEST

void add_parser_tests(Suite *suite) {
    TCase *tests = add_case(suite, "parsers");
    tcase_add_test(tests, every_shape_has_a_record_and_bounded_segments);
    tcase_add_test(tests, a_changed_record_is_the_same_or_damaged);
    tcase_add_test(tests, a_record_survives_utf16);
    tcase_add_test(tests, a_row_count_gives_the_least_length);
    tcase_add_test(tests, a_record_is_checked_beyond_its_checksum);
    tcase_add_test(tests, a_description_is_checked);
    tcase_add_test(tests, the_fullest_record_keeps_every_byte_and_fits_in_utf16);
    tcase_add_test(tests, a_header_binds_its_file_and_column);
    tcase_add_test(tests, requests_are_bounded);
    tcase_add_test(tests, a_reply_is_never_longer_than_was_asked);
    tcase_add_test(tests, a_challenge_is_bounded);
}
