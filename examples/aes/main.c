/* Encrypts a thousand blocks, the first of which is the example of FIPS-197, and decrypts them.
 * Real programs should use their crypto library's AES.
 *
 *     cc -O3 aes.c main.c $(pkg-config --cflags --libs gf2n)
 */
#include <stdio.h>
#include <string.h>

#include "aes.h"

enum { BLOCKS = 1000, SIZE = BLOCKS * AES128_BLOCK_SIZE };

static void print_block(const char *label, const uint8_t *block) {
    printf("%-11s", label);
    for (size_t i = 0; i < AES128_BLOCK_SIZE; i++)
        printf("%02x", block[i]);
    putchar('\n');
}

int main(void) {
    const uint8_t key[AES128_KEY_SIZE] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    static uint8_t plain[SIZE];
    static uint8_t text[SIZE];
    for (size_t i = 0; i < SIZE; i++)
        plain[i] = (uint8_t)(0x11 * i + i / 256);

    aes128 aes;
    const gf2n_status status = aes128_open(&aes, key);
    if (status != GF2N_OK) {
        fprintf(stderr, "aes128_open: %s\n", gf2n_strerror(status));
        return 1;
    }
    print_block("key", key);
    print_block("plaintext", plain);
    aes128_encrypt(&aes, text, plain, BLOCKS);
    print_block("encrypted", text);
    aes128_decrypt(&aes, text, text, BLOCKS);
    print_block("decrypted", text);
    aes128_close(&aes);

    const bool came_back = memcmp(text, plain, SIZE) == 0;
    printf("%s %d blocks came back.\n", came_back ? "All" : "Not all", BLOCKS);
    return came_back ? 0 : 1;
}
