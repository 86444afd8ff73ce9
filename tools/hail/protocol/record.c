/* A record gets mailed, pasted and printed, so its checksum covers its words and not its bytes. */
#include "protocol/record.h"

#include <iconv.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

#include "protocol/text.h"

enum { CHECKSUM_SIZE = 16, CHECKSUM_DIGITS = 2 * CHECKSUM_SIZE };
enum { MAX_DECODED_SIZE = MAX_RECORD_SIZE / 2 * 3 }; /* two bytes of UTF-16 make up to three */

static const char first_word[] = "gf2n-hail-record ";
static const char checksum_word[] = "checksum ";

record record_new(shape s) {
    record r = {.shape = s};
    randombytes_buf(r.id, sizeof r.id);
    randombytes_buf(r.key, sizeof r.key);
    return r;
}

/* Writes the words in lower case, each followed by a space, and a NUL: at most size + 2 bytes. */
static size_t to_words(char *words, const uint8_t *text, size_t size) {
    size_t length = 0;
    bool in_comment = false;
    for (size_t i = 0; i <= size; i++) {
        const uint8_t c = i < size ? text[i] : '\n';
        if (c == 0 || c >= 0xfe)
            continue;
        in_comment = c == '#' || (in_comment && c != '\n' && c != '\r');
        if (!in_comment && c != ' ' && (c < '\t' || c > '\r') && c < 0x80)
            words[length++] = (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
        else if (length > 0 && words[length - 1] != ' ')
            words[length++] = ' ';
    }
    words[length] = '\0';
    return length;
}

static void checksum_of(char digits[CHECKSUM_DIGITS + 1], const char *words, size_t length) {
    uint8_t hash[CHECKSUM_SIZE];
    crypto_generichash(hash, sizeof hash, (const uint8_t *)words, length, NULL, 0);
    sodium_bin2hex(digits, CHECKSUM_DIGITS + 1, hash, sizeof hash);
}

static size_t format_text(char *line, const char *field, const char *text) {
    size_t size = (size_t)sprintf(line, "%s ", field);
    size += text_to_word(line + size, text);
    line[size] = '\n';
    return size + 1;
}

static size_t format_description(char *lines, const description *d) {
    size_t size = format_text(lines, "name", d->name);
    size += (size_t)sprintf(lines + size, "date %s\n", d->date);
    for (size_t i = 0; i < d->providers.count; i++)
        size += format_text(lines + size, "provider", name_list_at(&d->providers, i));
    return size;
}

size_t record_format(const record *r, char text[RECORD_TEXT_SIZE]) {
    char id[2 * ID_SIZE + 1];
    char key[2 * KEY_SIZE + 1];
    char words[RECORD_TEXT_SIZE + 2];
    char checksum[CHECKSUM_DIGITS + 1];
    size_t size = (size_t)snprintf(
        text, RECORD_TEXT_SIZE,
        "%s%d\nstate %s\nid %s\nkey %s\nlength %" PRIu64 "\ncolumns %u\ndata-columns %u\n"
        "block-size %zu\nsegment-stripes %zu\nstripe-data %d\nstripe-parity %d\n",
        first_word, r->is_described ? 2 : 1, r->complete ? "complete" : "pending",
        sodium_bin2hex(id, sizeof id, r->id, ID_SIZE),
        sodium_bin2hex(key, sizeof key, r->key, KEY_SIZE), r->length, r->shape.columns,
        r->shape.data_columns, r->shape.block_size, r->shape.stripes, STRIPE_DATA, STRIPE_PARITY);
    if (r->is_described)
        size += format_description(text + size, &r->description);
    checksum_of(checksum, words, to_words(words, (const uint8_t *)text, size));
    size +=
        (size_t)snprintf(text + size, RECORD_TEXT_SIZE - size, "%s%s\n", checksum_word, checksum);
    sodium_memzero(key, sizeof key);
    sodium_memzero(words, sizeof words);
    return size;
}

/* Takes the next two words if the first is `name`, and returns the second; otherwise "". */
static const char *take(char **words, const char *name) {
    const size_t length = strlen(name);
    if (strncmp(*words, name, length) != 0 || (*words)[length] != ' ')
        return "";
    char *value = *words + length + 1;
    char *end = strchr(value, ' ');
    if (end == NULL)
        return "";
    *end = '\0';
    *words = end + 1;
    return value;
}

static bool take_bytes(char **words, const char *name, uint8_t *bytes, size_t size) {
    const char *digits = take(words, name);
    return strlen(digits) == 2 * size &&
           sodium_hex2bin(bytes, size, digits, 2 * size, NULL, NULL, NULL) == 0;
}

static bool take_shape(char **words, shape *s) {
    static const char *const names[] = {"columns",         "data-columns", "block-size",
                                        "segment-stripes", "stripe-data",  "stripe-parity"};
    uint64_t values[6];
    for (size_t i = 0; i < 6; i++)
        if (!parse_decimal(take(words, names[i]), UINT16_MAX, &values[i]))
            return false;
    *s = (shape){(unsigned)values[0], (unsigned)values[1], (size_t)values[2], (size_t)values[3]};
    return shape_is_valid(s) && values[4] == STRIPE_DATA && values[5] == STRIPE_PARITY;
}

static bool take_description(char **words, description *d) {
    char name[MAX_LIST_LENGTH + 1];
    bool valid = word_to_text(d->name, sizeof d->name, take(words, "name")) &&
                 word_to_date(d->date, take(words, "date"));
    while (valid && **words != '\0')
        valid = word_to_text(name, sizeof name, take(words, "provider")) &&
                name_list_add(&d->providers, name);
    return valid;
}

static record_verdict parse_fields(record *r, char *words) {
    uint64_t version = 0;
    if (!parse_decimal(take(&words, "gf2n-hail-record"), UINT32_MAX, &version) || version == 0)
        return RECORD_INVALID;
    if (version > 2)
        return RECORD_NEWER;
    r->is_described = version == 2;

    const char *state = take(&words, "state");
    r->complete = strcmp(state, "complete") == 0;
    const bool valid =
        (r->complete || strcmp(state, "pending") == 0) &&
        take_bytes(&words, "id", r->id, ID_SIZE) && take_bytes(&words, "key", r->key, KEY_SIZE) &&
        parse_decimal(take(&words, "length"), MAX_LENGTH, &r->length) &&
        take_shape(&words, &r->shape) &&
        (!r->is_described || take_description(&words, &r->description)) && *words == '\0';
    return valid ? RECORD_OK : RECORD_INVALID;
}

/* If the last two words are the right checksum, cuts them off. */
static bool strip_checksum(char *words, size_t length) {
    const size_t tail = strlen(checksum_word) + CHECKSUM_DIGITS + 1;
    if (length < tail)
        return false;
    char *end = words + length - tail;
    char checksum[CHECKSUM_DIGITS + 1];
    checksum_of(checksum, words, length - tail);
    if (strncmp(end, checksum_word, strlen(checksum_word)) != 0 ||
        strncmp(end + strlen(checksum_word), checksum, CHECKSUM_DIGITS) != 0)
        return false;
    *end = '\0';
    return true;
}

static record_verdict parse_bytes(record *r, const uint8_t *text, size_t size) {
    char words[MAX_DECODED_SIZE + 2];
    record_verdict verdict = RECORD_FOREIGN;
    if (strip_checksum(words, to_words(words, text, size)))
        verdict = parse_fields(r, words);
    else if (strstr(words, first_word) != NULL || strstr(words, " stripe-parity ") != NULL)
        verdict = RECORD_DAMAGED;
    sodium_memzero(words, sizeof words);
    return verdict;
}

/* Decoding stops at what is malformed, and the checksum judges what came before. */
static record_verdict parse_decoded(record *r, const char *encoding, const uint8_t *text,
                                    size_t size) {
    iconv_t decoder = iconv_open("UTF-8", encoding);
    if ((intptr_t)decoder == -1)
        return RECORD_UNDECODED;
    char source[MAX_RECORD_SIZE]; /* iconv takes nothing const */
    char decoded[MAX_DECODED_SIZE];
    char *from = memcpy(source, text, size);
    char *to = decoded;
    size_t room = sizeof decoded;
    iconv(decoder, &from, &size, &to, &room);
    iconv_close(decoder);
    const record_verdict verdict = parse_bytes(r, (const uint8_t *)decoded, sizeof decoded - room);
    sodium_memzero(source, sizeof source);
    sodium_memzero(decoded, sizeof decoded);
    return verdict;
}

bool record_has_right_checksum(record_verdict verdict) {
    return verdict == RECORD_OK || verdict == RECORD_NEWER || verdict == RECORD_INVALID;
}

/* No encoding is guessed: the format allows each of these, and the checksum tells which it is. */
record_verdict record_parse(record *r, const uint8_t *text, size_t size) {
    static const char *const encodings[] = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
    *r = (record){0};
    if (size > MAX_RECORD_SIZE)
        return RECORD_FOREIGN;
    record_verdict verdict = parse_bytes(r, text, size);
    for (size_t i = 0;
         i < sizeof encodings / sizeof *encodings && !record_has_right_checksum(verdict); i++) {
        const record_verdict decoded = parse_decoded(r, encodings[i], text, size);
        if (record_has_right_checksum(decoded) ||
            (decoded == RECORD_UNDECODED && verdict == RECORD_DAMAGED))
            verdict = decoded;
    }
    if (verdict != RECORD_OK)
        sodium_memzero(r, sizeof *r);
    return verdict;
}
