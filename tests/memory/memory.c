#include "memory/memory.h"

void add_tests(Suite *suite) {
    /* These come first, as they need a process in which no table has been built. */
    add_inversion_table_tests(add_case(suite, "inversion-tables"));
    add_footprint_tests(add_case(suite, "footprint"));
    add_failure_tests(add_case(suite, "failures"));
}
