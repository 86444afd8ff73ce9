#include "commands/options.h"

#include <inttypes.h>
#include <stdlib.h>

#include "owner/sample.h"
#include "protocol/text.h"
#include "system/files.h"
#include "system/message.h"

enum { DEFAULT_TIMEOUT = 60, MAX_TIMEOUT = 1000000 };

static const struct {
    option option;
    const char *name;
} known[] = {{OPTION_RECORD, "--record"},
             {OPTION_DATA, "--data"},
             {OPTION_BLOCK_SIZE, "--block-size"},
             {OPTION_OUTPUT, "--output"},
             {OPTION_SAMPLES, "--samples"},
             {OPTION_MAX_REQUESTS, "--max-requests"},
             {OPTION_FULL, "--full"},
             {OPTION_ONTO, "--onto"},
             {OPTION_TIMEOUT, "--timeout"},
             {OPTION_QUIET, "--quiet"},
             {OPTION_COMMAND, "--command"},
             {OPTION_FORCE, "--force"},
             {OPTION_NO_SYNC, "--no-sync"},
             {OPTION_KEEP_RECORD, "--keep-record"},
             {OPTION_NAME, "--name"},
             {OPTION_JSON, "--json"},
             {OPTION_RUN_COMMANDS, "--run-commands"}};

enum { KNOWN_COUNT = sizeof known / sizeof *known };
enum {
    WITHOUT_VALUE = OPTION_FULL | OPTION_QUIET | OPTION_FORCE | OPTION_NO_SYNC |
                    OPTION_KEEP_RECORD | OPTION_JSON | OPTION_RUN_COMMANDS
};

/* A word that names a file may have come from a pattern such as *, and so from whoever made that
 * file. It must not be obeyed. */
static bool is_not_a_file(const char *word, const char *meaning) {
    return !names_a_file(word) ||
           complain("%s is both %s and the name of a file. Write ./ before it for the file, or "
                    "rename that",
                    word, meaning);
}

static bool add_provider(provider_list *list, const char *name, bool takes_missing) {
    const provider_kind kind = provider_kind_of(name);
    if (!provider_name_is_valid(name) ||
        (kind != PROVIDER_DIRECTORY &&
         !is_not_a_file(name, kind == PROVIDER_S3 ? "a bucket" : "a command")))
        return false;
    if (list->count == MAX_PROVIDERS)
        return complain("there can be at most %d providers", MAX_PROVIDERS);
    list->names[list->count] = name;
    list->takes_missing[list->count++] = takes_missing;
    return true;
}

static bool set_count(uint64_t *count, const char *name, const char *value, uint64_t most) {
    return (parse_decimal(value, most, count) && *count >= 1) ||
           complain("%s takes a whole number from 1 to %" PRIu64 ", not '%s'", name, most, value);
}

static bool set_block_size(uint64_t *size, const char *value) {
    return (parse_decimal(value, MAX_BLOCK_SIZE, size) && block_size_is_valid(*size)) ||
           complain("--block-size takes a power of two from %d to %d, not '%s'", MIN_BLOCK_SIZE,
                    MAX_BLOCK_SIZE, value);
}

static bool set_max_requests(uint64_t *count, const char *value) {
    return (parse_decimal(value, UINT32_MAX, count) && *count > REQUESTS_BEFORE_SAMPLES) ||
           complain("--max-requests takes a whole number from %d to %" PRIu32 ", not '%s'",
                    REQUESTS_BEFORE_SAMPLES + 1, UINT32_MAX, value);
}

static bool set_timeout(double *seconds, const char *value) {
    char *end = NULL;
    *seconds = strtod(value, &end);
    return (*end == '\0' && *seconds > 0 && *seconds <= MAX_TIMEOUT) ||
           complain("--timeout takes a number of seconds above 0 and up to %d, not '%s'",
                    MAX_TIMEOUT, value);
}

static bool add_record(options *o, const char *path) {
    o->records[o->record_count++] = path;
    o->record = o->records[0];
    return strcmp(path, "-") != 0 || complain("--record takes the name of a file, not -");
}

static bool set_name(options *o, const char *value) {
    o->name = value;
    return strlen(value) <= MAX_NAME_LENGTH ||
           complain("--name takes at most %d bytes", MAX_NAME_LENGTH);
}

static bool set_value(options *o, option which, const char *name, const char *value) {
    if (value == NULL || *value == '\0')
        return complain("%s needs a value", name);
    switch (which) {
    case OPTION_RECORD: return add_record(o, value);
    case OPTION_NAME: return set_name(o, value);
    case OPTION_OUTPUT: o->output = value; return true;
    case OPTION_COMMAND: o->command = value; return true;
    case OPTION_DATA: return set_count(&o->data_columns, name, value, MAX_COLUMNS - 1);
    case OPTION_SAMPLES: return set_count(&o->samples, name, value, UINT32_MAX);
    case OPTION_MAX_REQUESTS: return set_max_requests(&o->max_requests, value);
    case OPTION_BLOCK_SIZE: return set_block_size(&o->block_size, value);
    case OPTION_TIMEOUT: return set_timeout(&o->providers.timeout, value);
    default: return add_provider(&o->providers, value, true);
    }
}

/* Takes --name, --name VALUE or --name=VALUE, and leaves *words at the last word that it used. */
static bool take_option(options *o, const command *c, char ***words) {
    const char *word = **words;
    const size_t length = strcspn(word, "=");
    if (!is_not_a_file(word, "an option"))
        return false;
    size_t i = 0;
    while (i < KNOWN_COUNT &&
           (strlen(known[i].name) != length || strncmp(word, known[i].name, length) != 0))
        i++;
    if (i == KNOWN_COUNT || !((c->required | c->optional) & known[i].option))
        return complain("%s has no option %.*s", c->name, (int)length, word);

    const option which = known[i].option;
    const bool repeats = which == OPTION_ONTO || (which == OPTION_RECORD && c->takes_many_records);
    if ((o->given & which) && !repeats)
        return complain("%s is given twice", known[i].name);
    o->given |= which;
    if ((unsigned)which & WITHOUT_VALUE)
        return word[length] == '\0' || complain("%s takes no value", known[i].name);
    if (word[length] == '=')
        return set_value(o, which, known[i].name, word + length + 1);
    const char *next = (*words)[1];
    const bool is_value = next != NULL && strncmp(next, "--", 2) != 0;
    *words += is_value;
    return set_value(o, which, known[i].name, is_value ? next : NULL);
}

static bool lacks_operand(const options *o, const command *c) {
    return c->operand != NULL && o->operand == NULL && o->command == NULL;
}

/* Other commands may well name a provider, as a get does whose file is being stored anew. */
static bool is_archived_by(const char *command_text, const char *name) {
    struct stat archived;
    struct stat named;
    return strncmp(command_text, "tar ", 4) == 0 &&
           stat(strrchr(command_text, ' ') + 1, &archived) == 0 && stat(name, &named) == 0 &&
           is_same_file(&archived, &named);
}

/* An INPUT that was left in when --command was added must not become a provider. */
static bool has_no_input(const options *o) {
    if (o->operand != NULL)
        return complain("give --command or an INPUT, not both: leave %s out, or if it is a "
                        "provider, put it after --command",
                        o->operand);
    const char *first = o->providers.names[0];
    return (strcmp(first, "-") != 0 && !is_archived_by(o->command, first)) ||
           complain("give --command or an INPUT, not both: leave %s out of the providers", first);
}

/* As after --record *.record. Only such a name is looked at: a provider may be a dead mount. */
static bool is_further_record(const options *o, const command *c, const char *word) {
    if (!c->takes_many_records || o->record_count == 0)
        return false;
    const char *ending = strrchr(word, '.');
    struct stat status;
    return c->providers == PROVIDERS_NONE || (ending != NULL && strcmp(ending, ".record") == 0 &&
                                              stat(word, &status) == 0 && S_ISREG(status.st_mode));
}

static bool take_operand(options *o, const command *c, const char *word) {
    if (lacks_operand(o, c)) {
        o->operand = word;
        return true;
    }
    if (is_further_record(o, c, word))
        return add_record(o, word);
    if (c->providers == PROVIDERS_NONE)
        return c->operand != NULL ? complain("%s takes one %s", c->name, c->operand)
                                  : complain("%s needs --record before %s", c->name, word);
    return add_provider(&o->providers, word,
                        c->providers == PROVIDERS_FROM_AND_TO && o->providers.count < 2);
}

static bool is_complete(const options *o, const command *c) {
    for (size_t i = 0; i < KNOWN_COUNT; i++)
        if (c->required & ~o->given & known[i].option)
            return complain("%s needs %s", c->name, known[i].name);
    if (lacks_operand(o, c))
        return complain("%s needs its %s", c->name, c->operand);
    if (c->providers == PROVIDERS_REQUIRED && o->providers.count == 0)
        return complain("%s needs the providers", c->name);
    if (c->providers == PROVIDERS_FROM_AND_TO && o->providers.count < 2)
        return complain("%s needs the providers FROM and TO", c->name);
    /* It is for clearing one disk, so a variable that is empty must not stand for them all. */
    if ((o->given & OPTION_KEEP_RECORD) && o->providers.count == 0)
        return complain("--keep-record needs the providers to clear");
    if (o->command != NULL && !has_no_input(o))
        return false;
    if ((o->given & OPTION_SAMPLES) && (o->given & OPTION_FULL))
        return complain("give --samples or --full, not both");
    if ((o->given & OPTION_MAX_REQUESTS) && (o->given & OPTION_FULL))
        return complain("give --max-requests or --full, not both");
    return true;
}

bool options_parse(options *o, const command *c, char **words) {
    size_t count = 0;
    while (words[count] != NULL)
        count++;
    *o = (options){.records = allocate(count * sizeof *o->records),
                   .block_size = MAX_BLOCK_SIZE,
                   .samples = DEFAULT_SAMPLES,
                   .providers.timeout = DEFAULT_TIMEOUT};
    for (bool options_ended = false; *words != NULL; words++) {
        const bool is_option = !options_ended && (*words)[0] == '-' && (*words)[1] != '\0';
        if (is_option && strcmp(*words, "--") == 0)
            options_ended = true;
        else if (!(is_option ? take_option(o, c, &words) : take_operand(o, c, *words)))
            return false;
    }
    o->providers.runs_any_command = (o->given & OPTION_RUN_COMMANDS) != 0;
    return is_complete(o, c);
}

void options_free(options *o) {
    free((void *)o->records);
}
