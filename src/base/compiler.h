/* What the code asks of the compiler beyond C11. */
#ifndef GF2N_BASE_COMPILER_H
#define GF2N_BASE_COMPILER_H

#include <stdint.h>

#include "base/contract.h"

/* A kernel takes its field's description by pointer. Inlining it into a caller that passes a
 * constant, and unrolling its loops over words and terms, is what specializes it. */
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define GF2N_INLINE static inline __attribute__((always_inline))
#else
#define GF2N_INLINE static inline
#endif

/* A source file whose count of words is known only at run time starts by defining GF2N_KEEP_LOOPS,
 * and GF2N_WORDS as the most that its arrays must hold. */
#if defined(GF2N_KEEP_LOOPS)
#define GF2N_UNROLLED_FOR for
#elif defined(__clang__) && defined(__OPTIMIZE__)
#define GF2N_UNROLLED_FOR _Pragma("clang loop unroll(full)") for
#elif defined(__GNUC__) && defined(__OPTIMIZE__)
#define GF2N_UNROLLED_FOR _Pragma("GCC unroll 64") for
#else
#define GF2N_UNROLLED_FOR for
#endif

#ifdef __GNUC__
#define GF2N_COLD __attribute__((cold, noinline))
#define GF2N_NOINLINE __attribute__((noinline))
#define GF2N_UNUSED __attribute__((unused))
#define GF2N_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define GF2N_PREFETCH(p, locality) __builtin_prefetch(p, 0, locality)
#else
#define GF2N_COLD
#define GF2N_NOINLINE
#define GF2N_UNUSED
#define GF2N_UNLIKELY(condition) (condition)
#define GF2N_PREFETCH(p, locality) ((void)(p))
#endif

/* Marks a declaration as one of this library's own, so that its address needs no look-up. */
#ifdef __ELF__
#define GF2N_INTERNAL __attribute__((visibility("hidden")))
#else
#define GF2N_INTERNAL
#endif

#ifdef __has_feature
#if __has_feature(memory_sanitizer)
#define GF2N_MEMORY_SANITIZER
#endif
#endif

/* An empty asm statement hides a value from the optimizer. MemorySanitizer would take that for a
 * use of a secret, and lose track of it. */
#if defined(__GNUC__) && !defined(GF2N_MEMORY_SANITIZER)
#define GF2N_EMPTY_ASM
#endif

#define GF2N_PASTE_EXPANDED(a, b, c, d) a##b##c##d
#define GF2N_PASTE(a, b, c, d) GF2N_PASTE_EXPANDED(a, b, c, d)

#define GF2N_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define GF2N_MIN(a, b) ((a) < (b) ? (a) : (b))
#define GF2N_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Calls kernel(..., count) with the count, which is 1 to 4, as a constant. That keeps so
 * many sums in registers. */
#define WITH_CONSTANT_UP_TO_4(count, kernel, ...)                                                  \
    do {                                                                                           \
        GF2N_REQUIRE((count) >= 1 && (count) <= 4);                                                \
        if ((count) == 1)                                                                          \
            kernel(__VA_ARGS__, 1);                                                                \
        else if ((count) == 2)                                                                     \
            kernel(__VA_ARGS__, 2);                                                                \
        else if ((count) == 3)                                                                     \
            kernel(__VA_ARGS__, 3);                                                                \
        else                                                                                       \
            kernel(__VA_ARGS__, 4);                                                                \
    } while (0)

/* The place of the lowest bit that is set, of a public value that is not 0. */
static inline unsigned lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(bits);
#else
    unsigned place = 0;
    while ((bits >> place & 1) == 0)
        place++;
    return place;
#endif
}

/* All ones if bit is 1, and zero if it is 0. The compiler cannot see that these are the only two
 * values, so it cannot turn a selection by this mask into a branch. */
static inline uint64_t secret_mask(uint64_t bit) {
#ifdef GF2N_EMPTY_ASM
    uint64_t mask = 0 - bit;
    __asm__("" : "+r"(mask));
#else
    volatile uint64_t mask = 0 - bit;
#endif
    return mask;
}

/* The value, worked out here and now. Left alone, GCC puts off the additions of a long unrolled
 * sum until all its terms are known, and keeps them on the stack meanwhile. */
GF2N_INLINE uint64_t word_barrier(uint64_t value) {
#if defined(__GNUC__) && !defined(__clang__) && UINTPTR_MAX == UINT64_MAX
    __asm__("" : "+r"(value));
#endif
    return value;
}

/* The same for a variable of 16 bytes. */
#if defined(__GNUC__) && !defined(__clang__) && defined(__SSE2__)
#define GF2N_PAIR_BARRIER(variable) __asm__("" : "+x"(variable))
#elif defined(__GNUC__) && !defined(__clang__) && defined(__ARM_NEON)
#define GF2N_PAIR_BARRIER(variable) __asm__("" : "+w"(variable))
#else
#define GF2N_PAIR_BARRIER(variable) ((void)0)
#endif

#endif
