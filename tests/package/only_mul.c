/* The smallest use of the library, to measure what a static link takes. It is C99 and C++11. */
#include <gf2n/gf2n.h>

int main(void) {
    return gf2n64_mul(UINT64_C(1) << 63, 2) == 0x1B ? 0 : 1;
}
