#include "s3/spool.h"

#include <stdlib.h>
#include <unistd.h>

#include "s3/words.h"

/* Not /tmp, which is often memory. */
const char *spool_directory(void) {
    const char *chosen = getenv("TMPDIR");
    return chosen != NULL && *chosen != '\0' ? chosen : "/var/tmp";
}

static bool open_file(spool *s) {
    char *path = formatted("%s/gf2n-hail.XXXXXX", spool_directory());
    s->file = mkstemp(path);
    s->has_file = s->file >= 0;
    const bool opened = s->has_file && unlink(path) == 0;
    free(path);
    return opened;
}

bool spool_add(spool *s, const void *bytes, size_t size) {
    if (s->memory == NULL) {
        s->memory = allocate(SPOOL_MEMORY);
        crypto_hash_sha256_init(&s->hash);
    }
    crypto_hash_sha256_update(&s->hash, bytes, size);
    size_t done = 0;
    if (s->size < SPOOL_MEMORY) {
        done = LESSER(size, SPOOL_MEMORY - (size_t)s->size);
        memcpy(s->memory + s->size, bytes, done);
    }
    while (done < size) {
        if (!s->has_file && !open_file(s))
            return false;
        const ssize_t count = write(s->file, (const uint8_t *)bytes + done, size - done);
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    s->size += size;
    return true;
}

size_t spool_read(const spool *s, uint64_t offset, void *bytes, size_t size) {
    if (offset >= SPOOL_MEMORY) {
        const ssize_t count = pread(s->file, bytes, size, (off_t)(offset - SPOOL_MEMORY));
        return count > 0 ? (size_t)count : 0;
    }
    size = LESSER(size, SPOOL_MEMORY - (size_t)offset);
    memcpy(bytes, s->memory + offset, size);
    return size;
}

void spool_digest(const spool *s, char digits[DIGEST_DIGITS + 1]) {
    crypto_hash_sha256_state hash = s->hash;
    uint8_t digest[crypto_hash_sha256_BYTES];
    if (s->memory == NULL)
        crypto_hash_sha256_init(&hash);
    crypto_hash_sha256_final(&hash, digest);
    sodium_bin2hex(digits, DIGEST_DIGITS + 1, digest, sizeof digest);
}

void spool_free(spool *s) {
    if (s->has_file)
        close(s->file);
    free(s->memory);
    *s = (spool){0};
}
