/* What the scripts cannot do well in bash.
 *
 *   hail_helper data SIZE SEED                       prints repeatable bytes
 *   hail_helper xor FILE OFFSET SIZE [STEP COUNT]    flips bit 0 of each byte in COUNT such ranges
 *   hail_helper peak FILE COMMAND...                 runs it, and writes its peak memory in KiB
 *   hail_helper nonblocking COMMAND...               runs it with standard input and output so
 *   hail_helper get-attribute FILE NAME              prints an extended attribute, if there is one
 *   hail_helper set-attribute FILE NAME              sets it from standard input */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "reference/random.h"

static long number(const char *text) {
    return strtol(text, NULL, 10);
}

static bool print_data(long size, long seed) {
    static uint64_t words[1 << 13];
    random_seed((uint64_t)seed);
    for (size_t left = (size_t)size; left > 0;) {
        for (size_t i = 0; i < sizeof words / sizeof *words; i++)
            words[i] = random_word();
        const size_t count = left < sizeof words ? left : sizeof words;
        if (fwrite(words, 1, count, stdout) != count)
            return false;
        left -= count;
    }
    return fflush(stdout) == 0;
}

static bool flip_ranges(const char *path, long offset, size_t size, long step, long count) {
    FILE *file = fopen(path, "r+b");
    uint8_t *bytes = calloc(1, size);
    bool ok = file != NULL && bytes != NULL;
    for (; ok && count > 0; count--, offset += step) {
        ok = fseek(file, offset, SEEK_SET) == 0 && fread(bytes, 1, size, file) == size;
        for (size_t i = 0; i < size; i++)
            bytes[i] ^= 1;
        ok = ok && fseek(file, offset, SEEK_SET) == 0 && fwrite(bytes, 1, size, file) == size;
    }
    free(bytes);
    return file != NULL && fclose(file) == 0 && ok;
}

static bool measure_peak(const char *path, char **command) {
    const pid_t pid = fork();
    if (pid == 0) {
        execvp(command[0], command);
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    struct rusage usage;
    FILE *file = pid > 0 && wait4(pid, &status, 0, &usage) == pid ? fopen(path, "w") : NULL;
    if (file == NULL)
        return false;
    fprintf(file, "%ld\n", usage.ru_maxrss);
    return fclose(file) == 0 && status == 0;
}

static bool run_without_blocking(char **command) {
    for (int fd = STDIN_FILENO; fd <= STDOUT_FILENO; fd++)
        if (fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) | O_NONBLOCK) != 0)
            return false;
    return execvp(command[0], command) == 0;
}

static bool print_attribute(const char *path, const char *name) {
    char value[1024];
    const ssize_t size = getxattr(path, name, value, sizeof value);
    return size < 0 ? errno == ENODATA : fwrite(value, 1, (size_t)size, stdout) == (size_t)size;
}

static bool set_attribute(const char *path, const char *name) {
    char value[1024];
    return setxattr(path, name, value, fread(value, 1, sizeof value, stdin), 0) == 0;
}

static bool run(int argc, char **argv) {
    if (argc == 4 && strcmp(argv[1], "data") == 0)
        return print_data(number(argv[2]), number(argv[3]));
    if ((argc == 5 || argc == 7) && strcmp(argv[1], "xor") == 0)
        return flip_ranges(argv[2], number(argv[3]), (size_t)number(argv[4]),
                           argc == 7 ? number(argv[5]) : 0, argc == 7 ? number(argv[6]) : 1);
    if (argc == 4 && strcmp(argv[1], "get-attribute") == 0)
        return print_attribute(argv[2], argv[3]);
    if (argc == 4 && strcmp(argv[1], "set-attribute") == 0)
        return set_attribute(argv[2], argv[3]);
    if (argc >= 3 && strcmp(argv[1], "nonblocking") == 0)
        return run_without_blocking(argv + 2);
    return argc >= 4 && strcmp(argv[1], "peak") == 0 && measure_peak(argv[2], argv + 3);
}

int main(int argc, char **argv) {
    if (run(argc, argv))
        return EXIT_SUCCESS;
    fprintf(stderr, "hail_helper %s failed\n", argc > 1 ? argv[1] : "");
    return EXIT_FAILURE;
}
