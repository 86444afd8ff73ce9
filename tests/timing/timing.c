/* The constant-time promise, for everything that it covers. */
#include "timing/timing.h"

void add_tests(Suite *suite) {
    add_arithmetic_tests(add_case(suite, "arithmetic"));
    add_algebra_tests(add_case(suite, "algebra"));
    add_erasure_tests(add_case(suite, "erasure"));
    add_streaming_tests(add_case(suite, "streaming"));
    add_byte_tests(add_case(suite, "bytes"));
}
