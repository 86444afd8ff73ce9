/* The base field by logarithms to the base x, which must be primitive.
 *
 * With N nonzero elements, the powers are tabulated twice over, so a sum of logarithms needs no
 * reducing. The logarithm of 0 is taken to be 2N, and from there to 4N the table holds zeros, so
 * a zero operand needs no branch.
 */
#ifndef GF2N_PAPERS_SUBFIELD_LOGS_H
#define GF2N_PAPERS_SUBFIELD_LOGS_H

#include "papers/subfield.h"

enum { SUBFIELD_ORDER = SUBFIELD_VALUES - 1 };

#if GF2N_BASE_BITS == 8
typedef uint16_t subfield_log;
#else
typedef uint32_t subfield_log;
#endif

typedef struct subfield_tables {
    subfield_value powers[4 * SUBFIELD_ORDER + 1];
    subfield_log logs[SUBFIELD_VALUES];
} subfield_tables;

GF2N_INLINE void subfield_build(subfield_tables *t, uint32_t modulus) {
    memset(t->powers, 0, sizeof t->powers);
    t->logs[0] = 2 * SUBFIELD_ORDER;
    for (uint32_t i = 0, power = 1; i < SUBFIELD_ORDER;
         i++, power = subfield_times_x(power, modulus)) {
        t->powers[i] = t->powers[SUBFIELD_ORDER + i] = (subfield_value)power;
        t->logs[power] = (subfield_log)i;
    }
}

GF2N_INLINE const subfield_value *subfield_row(const subfield_tables *t, size_t a) {
    return t->powers + t->logs[a];
}

GF2N_INLINE size_t subfield_column(const subfield_tables *t, size_t b) {
    return t->logs[b];
}

GF2N_INLINE size_t subfield_div(const subfield_tables *t, size_t a, size_t b) {
    return subfield_row(t, a)[SUBFIELD_ORDER - subfield_column(t, b)];
}

#endif
