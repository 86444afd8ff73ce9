/* Point decompression on the SEC 2 curve sect233r1, also known as NIST B-233. */
#ifndef SECT233R1_H
#define SECT233R1_H

#include <stdbool.h>
#include <stdint.h>

/* The encodings of SEC 1: 02 or 03 and then x; and 04, x and y. Coordinates are big-endian. */
enum {
    COORDINATE_SIZE = 30,
    COMPRESSED_SIZE = 1 + COORDINATE_SIZE,
    UNCOMPRESSED_SIZE = 1 + 2 * COORDINATE_SIZE
};

/* False if this is not the encoding of a point on the curve. The point is taken to be public.
 * Whether it lies in the subgroup of prime order is not checked. */
bool sect233r1_decompress(uint8_t point[UNCOMPRESSED_SIZE],
                          const uint8_t compressed[COMPRESSED_SIZE]);

#endif
