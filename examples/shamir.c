/* Shamir's secret sharing in GF(2^128): any 3 of 5 shares give back a 16-byte key, and 2 tell
 * nothing of it. Both steps take constant time. Nothing here detects a forged share.
 *
 *     cc shamir.c $(pkg-config --cflags --libs gf2n)
 */
#include <gf2n/gf2n.h>

#include <stdio.h>
#include <string.h>

enum { NEEDED = 3, SHARES = 5, SIZE = 16 };

static bool read_random(void *bytes, size_t size) {
    FILE *source = fopen("/dev/urandom", "rb");
    if (source == NULL)
        return false;
    const bool is_whole = fread(bytes, size, 1, source) == 1;
    return fclose(source) == 0 && is_whole;
}

int main(void) {
    const gf2n_field *field = gf2n_field_get(128);
    const uint8_t key[SIZE] = "attack at dawn!";

    /* The key is the constant term, and the others must be random. No share may be at 0. */
    uint8_t polynomial[NEEDED][SIZE];
    uint8_t points[SHARES][SIZE] = {{1}, {2}, {3}, {4}, {5}};
    uint8_t shares[SHARES][SIZE];
    if (!read_random(polynomial, sizeof polynomial)) {
        perror("/dev/urandom");
        return 1;
    }
    memcpy(polynomial[0], key, SIZE);
    gf2n_status status = gf2n_poly_eval(field, shares, polynomial, NEEDED, points, SHARES);

    /* The last three holders meet. */
    uint8_t found[NEEDED][SIZE];
    if (status == GF2N_OK)
        status = gf2n_poly_interpolate(field, found, points + 2, shares + 2, NEEDED);
    if (status != GF2N_OK) {
        fprintf(stderr, "%s\n", gf2n_strerror(status));
        return 1;
    }
    printf("Shares 3, 4 and 5 give: %.15s\n", (const char *)found[0]);
    return memcmp(found[0], key, SIZE) != 0;
}
