/* Each file of this program adds its tests through one of these. */
#ifndef GF2N_TESTS_GF256_H
#define GF2N_TESTS_GF256_H

#include "gf256/blocks.h"

void add_aes_tests(Suite *suite);
void add_arithmetic_tests(Suite *suite);
void add_rs_decode_tests(Suite *suite);
void add_rs_encode_tests(Suite *suite);
void add_rs_refusal_tests(Suite *suite);
void add_ccsds_tests(TCase *tcase);

#endif
