/* Decompresses a point of sect233r1, given in hexadecimal. With no argument it takes the curve's
 * base point.
 *
 *     cc main.c sect233r1.c $(pkg-config --cflags --libs gf2n)
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sect233r1.h"

static const char base_point[] = "0300fac9dfcbac8313bb2139f1bb755fef65bc391f8b36f8f8eb7371fd558b";

int main(int argc, char **argv) {
    const char *text = argc > 1 ? argv[1] : base_point;
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (argc > 2 || digits != (size_t)2 * COMPRESSED_SIZE || text[digits] != '\0') {
        fprintf(stderr, "Usage: %s [POINT], of %d hexadecimal digits\n", argv[0],
                2 * COMPRESSED_SIZE);
        return 2;
    }
    uint8_t compressed[COMPRESSED_SIZE];
    for (size_t i = 0; i < COMPRESSED_SIZE; i++) {
        const char pair[] = {text[2 * i], text[2 * i + 1], '\0'};
        compressed[i] = (uint8_t)strtoul(pair, NULL, 16);
    }

    uint8_t point[UNCOMPRESSED_SIZE];
    if (!sect233r1_decompress(point, compressed)) {
        fputs("That is not a point of sect233r1\n", stderr);
        return 1;
    }
    for (size_t i = 0; i < UNCOMPRESSED_SIZE; i++)
        printf("%02x", point[i]);
    putchar('\n');
    return 0;
}
