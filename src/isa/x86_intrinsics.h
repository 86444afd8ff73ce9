/* The intrinsics for wide vectors. A test build names a stand-in, for a CPU that lacks them. */
#ifdef GF2N_INTRINSICS_HEADER
#include GF2N_INTRINSICS_HEADER
#else
#include <immintrin.h>
#endif
