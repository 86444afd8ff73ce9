/* All that the drop-in liberasurecode_rs_vand.so.1 exports: what liberasurecode loads from it. */
#ifndef GF2N_DROPIN_RS_VAND_H
#define GF2N_DROPIN_RS_VAND_H

#pragma GCC visibility push(default)

void init_liberasurecode_rs_vand(int k, int m);
void deinit_liberasurecode_rs_vand(void);

/* k + m rows of k entries, the identity first. NULL if there is no memory, or unless k >= 1, m >= 0
 * and k + m <= 256. */
int *make_systematic_matrix(int k, int m);
void free_systematic_matrix(int *matrix);

/* `matrix` is the one made for k and m, and `missing` lists shards and ends with -1. These return
 * -1 and write nothing if over m are missing, if one is out of range, or if the size is odd. */
int liberasurecode_rs_vand_encode(const int *matrix, char **data, char **parity, int k, int m,
                                  int size);
int liberasurecode_rs_vand_decode(const int *matrix, char **data, char **parity, int k, int m,
                                  const int *missing, int size, int rebuild_parity);
int liberasurecode_rs_vand_reconstruct(const int *matrix, char **data, char **parity, int k, int m,
                                       const int *missing, int wanted, int size);

#pragma GCC visibility pop

#endif
