/* The dispersal code's points are secret: no branch or address may depend on them. */
#include "support/secrets.h"
#include "protocol/dispersal.h"

START_TEST(the_points_steer_no_branch_or_address) {
    const shape s = shape_for(7, 4, MAX_BLOCK_SIZE);
    gf2n64_t points[3];
    random_bytes(points, sizeof points);
    mark_secret(points, sizeof points);
    uint8_t *row = buffer_before_guard(7 * MAX_BLOCK_SIZE);
    uint8_t *solved = buffer_before_guard(7 * MAX_BLOCK_SIZE);
    random_bytes(row, 4 * MAX_BLOCK_SIZE);

    dispersal d;
    dispersal_open(&d, &s, points);
    dispersal_encode(&d, row);
    EXPECT(dispersal_solve(&d, 0x74, row, solved), "it is singular");
    bool equal = blocks_equal(row, solved, 7 * MAX_BLOCK_SIZE);
    dispersal_close(&d);
    EXPECT(leak_count() == 0, "something depends on a point");

    EXPECT(is_secret(solved), "the points were not followed: is this under Valgrind?");
    mark_public(&equal, sizeof equal);
    EXPECT(equal, "the row is wrong");
}
END_TEST

void add_tests(Suite *suite) {
    tcase_add_test(add_case(suite, "secrets"), the_points_steer_no_branch_or_address);
}
