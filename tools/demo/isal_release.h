/* Which ISA-L a ratio is against. gf2n-bench shares this with the demo. */
#ifndef GF2N_DEMO_ISAL_RELEASE_H
#define GF2N_DEMO_ISAL_RELEASE_H

#ifdef __cplusplus
extern "C" {
#endif

/* Such as "ISA-L 2.32.1 with GFNI". It describes the library that was loaded, which need not be the
 * one that the program was built with, and the code that it chose for this CPU. */
const char *isal_release(void);

#ifdef __cplusplus
}
#endif

#endif
