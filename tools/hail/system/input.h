/* What `put` stores: a file, standard input or a command's output. Each function says why it
 * failed. */
#ifndef HAIL_INPUT_H
#define HAIL_INPUT_H

#include <sys/stat.h>

#include "protocol/base.h"
#include "system/child.h"

typedef struct input {
    const char *title;
    const char *command; /* or NULL */
    child child;
    bool has_child;
    int fd;
    bool is_stream;     /* standard input or a pipe, whose writer cannot be asked how it fared */
    struct stat status; /* when it was opened */
    uint64_t length;    /* so far */
} input;

/* - is standard input. */
bool input_open(input *in, const char *path);

/* The command starts at the first read, so it does not run for a put that is refused. */
void input_from_command(input *in, const char *command);

/* 0 if it is unknown. */
uint64_t input_size(const input *in);

/* *count falls short of `size` only at the end, and there it fails unless the input was whole. */
bool input_read(input *in, uint8_t *bytes, size_t size, size_t *count);

/* Ends a command that still runs. Does nothing to a zeroed input. */
void input_close(input *in);

#endif
