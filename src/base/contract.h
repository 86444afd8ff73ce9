/* Promises between the library's own parts. Test builds check them, and the rest compile them away.
 * A condition has no side effect, and never depends on a secret. */
#ifndef GF2N_BASE_CONTRACT_H
#define GF2N_BASE_CONTRACT_H

#ifdef GF2N_CONTRACTS

#include <stdio.h>
#include <stdlib.h>

static inline _Noreturn void contract_broken(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: broken contract: %s\n", file, line, condition);
    abort();
}

#define GF2N_REQUIRE(condition)                                                                    \
    ((condition) ? (void)0 : contract_broken(__FILE__, __LINE__, #condition))

#else

/* NOLINTNEXTLINE(bugprone-sizeof-expression): it keeps the condition compiling, and unevaluated */
#define GF2N_REQUIRE(condition) ((void)sizeof(condition))

#endif

#endif
