/* The fields of degree 8, Reed-Solomon blocks, and the AES example. */
#include "gf256/gf256.h"

void add_tests(Suite *suite) {
    add_arithmetic_tests(suite);
    add_rs_encode_tests(suite);
    add_rs_decode_tests(suite);
    add_rs_refusal_tests(suite);
    add_aes_tests(suite);
    add_ccsds_tests(add_case(suite, "ccsds"));
}
