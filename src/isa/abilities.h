/* What the instruction set in use can do. Kernels ask this, and never for a CPU feature by name. */
#ifndef GF2N_ISA_ABILITIES_H
#define GF2N_ISA_ABILITIES_H

/* One instruction adds three vectors, and there are 32 registers to hold them. */
#ifdef GF2N_ISA_HAS_AVX512
#define ISA_ADDS_THREE 1
#else
#define ISA_ADDS_THREE 0
#endif

/* One instruction applies a linear map to each byte, and others multiply and invert bytes. */
#ifdef GF2N_ISA_HAS_GFNI
#define ISA_COMPUTES_IN_BYTES 1
#else
#define ISA_COMPUTES_IN_BYTES 0
#endif

/* Loads and stores take a mask of bytes, and the header supplies the functions of partial.h. */
#define ISA_MASKS_BYTES (GF2N_VECTOR_BYTES == 64)

/* Stores can go past the caches, to memory. The header supplies bytes_stream and finish_streaming.
 */
#ifdef __x86_64__
#define ISA_STREAMS (GF2N_VECTOR_BYTES > 8)
#else
#define ISA_STREAMS 0
#endif

#endif
