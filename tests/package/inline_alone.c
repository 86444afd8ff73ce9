/* The inline header in a project that has nothing else of the library. It is C99 and C++11. */
#include "inline.h"

#include <stdio.h>

int main(void) {
    volatile uint8_t one = 1; /* so that the products are left to run time */
    const uint8_t packed[16] = {0, 0, 0, 0, 0, 0, 0, 0, one};
    const gf2n128_t x64 = gf2n128_load_inline(packed);
    uint8_t square[16];
    gf2n128_store_inline(square, gf2n128_mul_inline(x64, x64));
    puts(GF2N_INLINE_CODE_PATH);
    return square[0] == 0x87 && gf2n64_mul_inline(x64.w[1] << 63, 2) == 0x1B ? 0 : 1;
}
