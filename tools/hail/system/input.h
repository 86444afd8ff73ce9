/* What `put` stores: a file, a directory, standard input or a command's output. Each function says
 * why it failed. */
#ifndef HAIL_INPUT_H
#define HAIL_INPUT_H

#include <sys/stat.h>

#include "protocol/description.h"
#include "system/child.h"
#include "system/tar.h"

typedef struct input {
    const char *title;
    char name[MAX_NAME_LENGTH + 1]; /* for the record; empty if it has none */
    const char *command;            /* or NULL */
    child child;
    bool has_child;
    int fd;
    bool is_stream;     /* standard input or a pipe, whose writer cannot be asked how it fared */
    struct stat status; /* when it was opened */
    uint64_t length;    /* so far */
    bool has_ended;
    int directory;
    char root[MAX_NAME_LENGTH + 1]; /* the directory's name in its archive */
    tar *tar;                       /* while that is being written */
    uint8_t *ahead;
    size_t ahead_size, ahead_taken;
} input;

/* - is standard input. */
bool input_open(input *in, const char *path);

/* The command starts with the input, so it does not run for a put that is refused. */
void input_from_command(input *in, const char *command);

static inline bool input_is_directory(const input *in) {
    return S_ISDIR(in->status.st_mode);
}

/* Whether a directory is the input, or below it. */
bool input_contains(input *in, const char *directory);

/* Reads up to `ahead` bytes in advance. If that was all, has_ended and length say so. A directory
 * is stored without the record, and must not hold the parts of that identifier. */
bool input_start(input *in, const char *record_path, const uint8_t id[ID_SIZE], size_t ahead);

/* 0 if it is unknown. */
uint64_t input_size(const input *in);

/* *count falls short of `size` only at the end, and there it fails unless the input was whole. */
bool input_read(input *in, uint8_t *bytes, size_t size, size_t *count);

/* Ends a command that still runs. Does nothing to a zeroed input. */
void input_close(input *in);

#endif
