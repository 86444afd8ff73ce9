#ifndef GF2N_ISA_BARRIER_H
#define GF2N_ISA_BARRIER_H

#include "base/compiler.h"

/* Makes the compiler have the value in a register at this point, and use it no sooner. */
#if GF2N_VECTOR_BYTES == 8 || defined(GF2N_INTRINSICS_HEADER) || !defined(GF2N_EMPTY_ASM)
#define GF2N_VECTOR_BARRIER(value) ((void)0)
#else
#define GF2N_VECTOR_BARRIER(value) __asm__ volatile("" : GF2N_VECTOR_OPERAND(value))
#endif

#endif
