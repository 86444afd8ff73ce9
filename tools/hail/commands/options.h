/* The command line. */
#ifndef HAIL_OPTIONS_H
#define HAIL_OPTIONS_H

#include "owner/fleet.h"

typedef enum {
    OPTION_RECORD = 1 << 0,
    OPTION_DATA = 1 << 1,
    OPTION_BLOCK_SIZE = 1 << 2,
    OPTION_OUTPUT = 1 << 3,
    OPTION_SAMPLES = 1 << 4,
    OPTION_FULL = 1 << 5,
    OPTION_ONTO = 1 << 6,
    OPTION_TIMEOUT = 1 << 7,
    OPTION_QUIET = 1 << 8,
    OPTION_COMMAND = 1 << 9,
    OPTION_FORCE = 1 << 10,
    OPTION_NO_SYNC = 1 << 11,
    OPTION_KEEP_RECORD = 1 << 12,
    OPTION_NAME = 1 << 13,
    OPTION_JSON = 1 << 14,
    OPTION_RUN_COMMANDS = 1 << 15,
    OPTION_MAX_REQUESTS = 1 << 16
} option;

typedef struct options {
    unsigned given;       /* a set of `option`s */
    const char **records; /* for a command that takes many, where each may be a directory of them */
    size_t record_count;
    const char *record; /* the first, or the one in hand */
    const char *output, *name;
    const char *operand; /* put's INPUT, or serve's DIRECTORY */
    const char *command; /* put's, which stands for its INPUT */
    uint64_t data_columns, block_size, samples, max_requests;
    provider_list providers;
} options;

typedef enum {
    PROVIDERS_NONE,
    PROVIDERS_REQUIRED,
    PROVIDERS_OPTIONAL,
    PROVIDERS_FROM_AND_TO /* which are added to the record's, as by --onto; and then optional ones
                           */
} provider_usage;

typedef struct command {
    const char *name;
    exit_status (*run)(const options *o);
    unsigned required, optional;
    const char *operand; /* the name of what comes before the providers, or NULL */
    provider_usage providers;
    bool takes_many_records;
} command;

/* `words` follow the command's name, and end with NULL. It says what is wrong with them. */
bool options_parse(options *o, const command *c, char **words);

/* Also after a failure. */
void options_free(options *o);

#endif
