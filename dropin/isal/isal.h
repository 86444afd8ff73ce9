/* All that the drop-in libisal.so.2 exports: ISA-L's erasure interface, less the deprecated forms
 * for one instruction set, and xor_gen. ISA-L's own headers are the manual.
 *
 * Nothing here allocates. No buffer needs any alignment or least length. */
#ifndef GF2N_DROPIN_ISAL_H
#define GF2N_DROPIN_ISAL_H

#include <stdint.h>

enum { ISAL_MODULUS = 0x11D };

/* A table has so many bytes for each coefficient, row by row. They hold no address, and depend on
 * that coefficient and the CPU alone. In every form of table, byte 1 is the coefficient itself. */
enum { ISAL_TABLE_SIZE = 32, ISAL_COEFFICIENT_AT = 1 };

#pragma GCC visibility push(default)

uint8_t gf_mul(uint8_t a, uint8_t b);
uint8_t gf_inv(uint8_t a);

/* `rows` counts the k rows of the identity that come first. */
void gf_gen_rs_matrix(uint8_t *matrix, int rows, int k);
void gf_gen_cauchy1_matrix(uint8_t *matrix, int rows, int k);

/* Destroys `matrix`. Returns -1 if it is singular. */
int gf_invert_matrix(uint8_t *matrix, uint8_t *inverse, int order);

void gf_vect_mul_init(uint8_t c, uint8_t *table);
void ec_init_tables(int k, int rows, const uint8_t *matrix, uint8_t *tables);
void ec_encode_data(int size, int k, int rows, const uint8_t *tables, uint8_t **data,
                    uint8_t **parity);
void ec_encode_data_update(int size, int k, int rows, int column, const uint8_t *tables,
                           const uint8_t *data, uint8_t **parity);
void gf_vect_dot_prod(int size, int k, const uint8_t *tables, uint8_t **data, uint8_t *sum);
void gf_vect_mad(int size, int k, int column, const uint8_t *tables, const uint8_t *data,
                 uint8_t *sum);

/* Fails, and writes nothing, unless the size is a multiple of 32. */
int gf_vect_mul(int size, const uint8_t *table, const void *data, void *product);

/* The last region becomes the XOR of the others, and may be one of them. Fails with under 3. */
int xor_gen(int count, int size, void **regions);

/* The same on tables of one form for every CPU: the products by each low nibble, and by each high.
 */
void gf_vect_mul_init_base(uint8_t c, uint8_t *table);
void ec_init_tables_base(int k, int rows, const uint8_t *matrix, uint8_t *tables);
void ec_encode_data_base(int size, int k, int rows, const uint8_t *tables, uint8_t **data,
                         uint8_t **parity);
void ec_encode_data_update_base(int size, int k, int rows, int column, const uint8_t *tables,
                                const uint8_t *data, uint8_t **parity);
void gf_vect_dot_prod_base(int size, int k, const uint8_t *tables, uint8_t **data, uint8_t *sum);
void gf_vect_mad_base(int size, int k, int column, const uint8_t *tables, const uint8_t *data,
                      uint8_t *sum);
int gf_vect_mul_base(int size, const uint8_t *table, const uint8_t *data, uint8_t *product);

#pragma GCC visibility pop

#endif
