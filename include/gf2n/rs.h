/* Reed-Solomon blocks, which mend errors at unknown positions. Those of gf2n_rs are up to 255
 * bytes, and are the codewords of libfec's encode_rs_char. The rules for every function are in
 * gf2n.h.
 *
 * A block is its message and then its parity, with the coefficient of the highest power first. Its
 * length counts both, and is ARGUMENT unless parity < length <= 255. One code serves every length:
 * a block of under 255 bytes belongs to the shortened code.
 *
 * Everything here takes variable time. Only making a code allocates, except where stated. */
#ifndef GF2N_RS_H
#define GF2N_RS_H

#include <gf2n/field.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gf2n_rs gf2n_rs;

/* The code whose generator has the roots x^(step * (first_root + i)), for i below parity. ARGUMENT
 * unless parity is 1 to 254, first_root is 0 to 255, and step is 1 to 254 and coprime to 255.
 *
 * UNSUPPORTED unless the field has degree 8, a polynomial basis and a primitive modulus: 0x11D,
 * 0x12D and 0x187 are primitive, but AES's 0x11B is not. A PORTABLE handle gives plain C, and any
 * other the fastest code for this CPU. */
GF2N_API gf2n_status gf2n_rs_new(gf2n_rs **out, const gf2n_field *f, unsigned parity,
                                 unsigned first_root, unsigned step);

/* CCSDS's code as spacecraft send it, in its dual basis, with 16 or 32 parity bytes; any other
 * count is ARGUMENT. With 32 these are the codewords of libfec's encode_rs_ccsds. Bit 7 - i of a
 * byte is the trace of z * x^(117 i), where z is its element modulo 0x187. */
GF2N_API gf2n_status gf2n_rs_new_ccsds(gf2n_rs **out, unsigned parity);
GF2N_API void gf2n_rs_free(gf2n_rs *rs);

/* Writes the last `parity` bytes of the block, whatever they held. */
GF2N_API gf2n_status gf2n_rs_encode(const gf2n_rs *rs, uint8_t *block, size_t length);

/* Mends a block in place. `erasures` lists positions that are known to be bad, from 0 and in any
 * order; one that is repeated or past the end is ARGUMENT.
 *
 * With s erasures, it succeeds exactly when a codeword differs from the block at e other positions
 * and 2e + s <= parity. Otherwise it returns CORRUPT and writes nothing. Damage past that bound can
 * land near another codeword and be "mended" into it, most of all when parity - s is small. With
 * s = parity nothing is checked at all. Where that matters, keep a checksum. libfec also accepts
 * some blocks that lie within the bound of no codeword, and this does not.
 *
 * `changed` needs room for `parity` entries, and gets the positions whose byte changed, ascending.
 * `changed_count` gets their number. Either may be NULL, and `changed` may be `erasures`. */
GF2N_API gf2n_status gf2n_rs_decode(const gf2n_rs *rs, uint8_t *block, size_t length,
                                    const uint8_t *erasures, size_t erasure_count, uint8_t *changed,
                                    size_t *changed_count);

/* The same for a primitive modulus of any degree n from 2 to 16, with 2^n - 1 in place of 255.
 * These are the codewords of libfec's encode_rs_int. Each symbol is an integer of the host, and one
 * of 2^n or more is ARGUMENT, even where it is erased.
 *
 * A code takes 6 * 2^n bytes, and 512 for each parity symbol. With over 512 parity symbols,
 * encoding and decoding allocate too. */
typedef struct gf2n_rs16 gf2n_rs16;

GF2N_API gf2n_status gf2n_rs16_new(gf2n_rs16 **out, const gf2n_field *f, unsigned parity,
                                   unsigned first_root, unsigned step);
GF2N_API void gf2n_rs16_free(gf2n_rs16 *rs);
GF2N_API gf2n_status gf2n_rs16_encode(const gf2n_rs16 *rs, uint16_t *block, size_t length);
GF2N_API gf2n_status gf2n_rs16_decode(const gf2n_rs16 *rs, uint16_t *block, size_t length,
                                      const uint16_t *erasures, size_t erasure_count,
                                      uint16_t *changed, size_t *changed_count);

#ifdef __cplusplus
}
#endif

#endif
