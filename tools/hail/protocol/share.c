#include "protocol/share.h"

#include <sodium.h>
#include <stdio.h>

enum { VERSION_AT = 8, COLUMN_AT = 12, ID_AT = 16, MAC_AT = 32 };

static const uint8_t magic[VERSION_AT] = {'g', 'f', '2', 'n', 'h', 'a', 'i', 'l'};

static void format_name(char name[NAME_SIZE], const uint8_t id[ID_SIZE], unsigned column,
                        const char *ending) {
    char digits[2 * ID_SIZE + 1];
    sodium_bin2hex(digits, sizeof digits, id, ID_SIZE);
    snprintf(name, NAME_SIZE, "%s.%02u.%s", digits, column, ending);
}

void share_stem(char stem[NAME_SIZE], const uint8_t id[ID_SIZE], unsigned column) {
    format_name(stem, id, column, "");
}

void share_name(char name[NAME_SIZE], const uint8_t id[ID_SIZE], unsigned column) {
    format_name(name, id, column, "hail");
}

bool starts_like_share_name(const char *name) {
    return strspn(name, "0123456789abcdef") == 2 * ID_SIZE;
}

bool looks_like_share_name(const char *name) {
    if (!starts_like_share_name(name))
        return false;
    const char *rest = name + 2 * ID_SIZE;
    return rest[0] == '.' && strspn(rest + 1, "0123456789") == 2 && strcmp(rest + 3, ".hail") == 0;
}

bool looks_like_share(const uint8_t *bytes, size_t size) {
    return size >= HEADER_SIZE && memcmp(bytes, magic, sizeof magic) == 0;
}

bool header_claims(const uint8_t *bytes, size_t size, const uint8_t id[ID_SIZE], unsigned *column) {
    if (!looks_like_share(bytes, size) || memcmp(bytes + ID_AT, id, ID_SIZE) != 0 ||
        load_le(bytes + COLUMN_AT, 4) >= MAX_COLUMNS)
        return false;
    *column = bytes[COLUMN_AT];
    return true;
}

void header_format(uint8_t header[HEADER_SIZE], const keys *k, unsigned column) {
    memcpy(header, magic, sizeof magic);
    store_le(header + VERSION_AT, 4, 1);
    store_le(header + COLUMN_AT, 4, column);
    memcpy(header + ID_AT, k->id, ID_SIZE);
    crypto_generichash(header + MAC_AT, HEADER_SIZE - MAC_AT, header, MAC_AT, k->header, KEY_SIZE);
}

bool header_is_of_other_key(const uint8_t header[HEADER_SIZE], const keys *k, unsigned column) {
    uint8_t expected[HEADER_SIZE];
    header_format(expected, k, column);
    size_t differences = 0;
    for (size_t i = MAC_AT; i < HEADER_SIZE; i++)
        differences += header[i] != expected[i];
    return memcmp(header, expected, MAC_AT) == 0 && differences > (HEADER_SIZE - MAC_AT) / 2;
}

bool header_parse(const uint8_t *bytes, size_t size, const keys *k, unsigned columns,
                  unsigned *column) {
    if (size < HEADER_SIZE || load_le(bytes + COLUMN_AT, 4) >= columns)
        return false;
    const unsigned claimed = bytes[COLUMN_AT];
    uint8_t expected[HEADER_SIZE];
    header_format(expected, k, claimed);
    if (sodium_memcmp(bytes, expected, HEADER_SIZE) != 0)
        return false;
    *column = claimed;
    return true;
}
