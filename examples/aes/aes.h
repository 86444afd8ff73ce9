/* AES-128 on many blocks at once, with no branch or address that depends on the key or the data.
 *
 * This shows a technique. Real programs should use their crypto library's AES: this is the bare
 * block cipher, with no mode and no authentication, and it leaves secrets in dead stack frames. */
#ifndef EXAMPLE_AES_H
#define EXAMPLE_AES_H

#include <gf2n/gf2n.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { AES128_BLOCK_SIZE = 16, AES128_KEY_SIZE = 16, AES128_ROUNDS = 10 };

typedef struct aes128 {
    gf2n_field *field;
    uint8_t round_keys[AES128_ROUNDS + 1][AES128_BLOCK_SIZE];
} aes128;

/* Fails only if the field cannot be made. */
gf2n_status aes128_open(aes128 *aes, const uint8_t key[AES128_KEY_SIZE]);

/* Wipes the round keys. */
void aes128_close(aes128 *aes);

/* Each block is enciphered by itself. `out` may be `in`. */
void aes128_encrypt(const aes128 *aes, uint8_t *out, const uint8_t *in, size_t blocks);
void aes128_decrypt(const aes128 *aes, uint8_t *out, const uint8_t *in, size_t blocks);

#ifdef __cplusplus
}
#endif

#endif
