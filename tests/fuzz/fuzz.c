#include "fuzz.h"

#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

/* At SIGUSR1 libFuzzer prints its statistics and exits with success. */
static void stop(int signal_number) {
    (void)signal_number;
    raise(SIGUSR1);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    CHECK(signal(SIGXCPU, stop) != SIG_ERR);
    return 0;
}

void check_failed(const char *condition, const char *file, int line) {
    dprintf(STDERR_FILENO, "%s:%d: failed: %s\n", file, line, condition);
    abort();
}

void take_bytes(input *in, void *bytes, size_t size) {
    const size_t count = size < in->size ? size : in->size;
    memset(bytes, 0, size);
    memcpy(bytes, in->next, count);
    in->next += count;
    in->size -= count;
}

size_t take_below(input *in, size_t limit) {
    size_t value = 0;
    for (size_t rest = limit - 1; rest > 0; rest >>= 8) {
        uint8_t byte = 0;
        take_bytes(in, &byte, 1);
        value = value << 8 | byte;
    }
    return value % limit;
}

char *take_text(input *in) {
    char *text = (char *)filled(0, in->size + 1);
    take_bytes(in, text, in->size);
    return text;
}

uint8_t *filled(uint8_t value, size_t size) {
    uint8_t *bytes = malloc(size); /* NOLINT(clang-analyzer-optin.portability.UnixAPI) */
    CHECK(bytes != NULL);
    return memset(bytes, value, size);
}

uint8_t *copied(const void *bytes, size_t size) {
    return memcpy(filled(0, size), bytes, size);
}

bool is_all(uint8_t value, const void *bytes, size_t size) {
    const uint8_t *first = bytes;
    return size == 0 || (*first == value && memcmp(first, first + 1, size - 1) == 0);
}

int memory_file(const void *bytes, size_t size) {
    const int fd = memfd_create("fuzz", 0);
    CHECK(fd >= 0 && pwrite(fd, bytes, size, 0) == (ssize_t)size);
    return fd;
}

static FILE *standard_error;
static char messages[4096];

/* Swapping the stream leaves its descriptor to libFuzzer and the sanitizers. */
void capture_messages(void) {
    standard_error = stderr;
    memset(messages, 0, sizeof messages);
    stderr = fmemopen(messages, sizeof messages - 1, "w");
    CHECK(stderr != NULL);
}

const char *captured_messages(void) {
    FILE *capture = stderr;
    stderr = standard_error;
    CHECK(fclose(capture) == 0);
    return messages;
}
