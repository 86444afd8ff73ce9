/* What the harnesses share. */
#ifndef GF2N_TESTS_FUZZ_H
#define GF2N_TESTS_FUZZ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define CHECK(condition) ((condition) ? (void)0 : check_failed(#condition, __FILE__, __LINE__))
__attribute__((noreturn)) void check_failed(const char *condition, const char *file, int line);

/* What is left of the fuzzer's input. Past its end it gives zeros. */
typedef struct input {
    const uint8_t *next;
    size_t size;
} input;

void take_bytes(input *in, void *bytes, size_t size);
/* Takes as few bytes as can hold limit - 1. */
size_t take_below(input *in, size_t limit);
/* All the rest, as a string to be freed. */
char *take_text(input *in);

/* Of exactly that size, so that AddressSanitizer guards both ends. Each is to be freed. */
uint8_t *filled(uint8_t value, size_t size);
uint8_t *copied(const void *bytes, size_t size);

bool is_all(uint8_t value, const void *bytes, size_t size);

/* An open file with these contents and no name, read from its start. */
int memory_file(const void *bytes, size_t size);

/* Collects what is printed through `stderr`. The text lasts until the next capture. */
void capture_messages(void);
const char *captured_messages(void);

#ifdef __cplusplus
}
#endif

#endif
