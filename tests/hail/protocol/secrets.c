/* Under Valgrind, with the dispersal code's points marked undefined: nothing may branch on them. */
#include <valgrind/memcheck.h>

#include "protocol/dispersal.h"
#include "support/test.h"

START_TEST(the_points_steer_no_branch_or_address) {
    const shape s = shape_for(7, 4, MAX_BLOCK_SIZE);
    gf2n64_t points[3];
    random_bytes(points, sizeof points);
    VALGRIND_MAKE_MEM_UNDEFINED(points, sizeof points);
    uint8_t *row = buffer_before_guard(7 * MAX_BLOCK_SIZE);
    uint8_t *solved = buffer_before_guard(7 * MAX_BLOCK_SIZE);
    random_bytes(row, 4 * MAX_BLOCK_SIZE);

    dispersal d;
    dispersal_open(&d, &s, points);
    dispersal_encode(&d, row);
    EXPECT(dispersal_solve(&d, 0x74, row, solved), "it is singular");
    bool equal = blocks_equal(row, solved, 7 * MAX_BLOCK_SIZE);
    dispersal_close(&d);
    EXPECT(VALGRIND_COUNT_ERRORS == 0, "something depends on a point");

    uint8_t undefined_bits = 0;
    EXPECT(VALGRIND_GET_VBITS(solved, &undefined_bits, 1) == 1 && undefined_bits != 0,
           "the points were not followed: is this under Valgrind?");
    VALGRIND_MAKE_MEM_DEFINED(&equal, sizeof equal);
    EXPECT(equal, "the row is wrong");
}
END_TEST

void add_tests(Suite *suite) {
    tcase_add_test(add_case(suite, "secrets"), the_points_steer_no_branch_or_address);
}
