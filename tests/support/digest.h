/* FNV-1a, to pin down bytes that are too many to list. */
#ifndef GF2N_TESTS_DIGEST_H
#define GF2N_TESTS_DIGEST_H

#include <stddef.h>
#include <stdint.h>

#define EMPTY_DIGEST UINT64_C(0xcbf29ce484222325)

static inline uint64_t extend_digest(uint64_t digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    return digest;
}

#endif
