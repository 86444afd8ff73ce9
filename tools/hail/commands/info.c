/* It asks no provider and runs no command, so it is safe on a record from anywhere. */
#include <inttypes.h>
#include <sodium.h>

#include "commands/commands.h"
#include "commands/json.h"
#include "commands/records.h"
#include "system/message.h"
#include "system/record_file.h"

static const char *state_of(const record *file) {
    return file->complete ? "complete" : "pending";
}

static void print_text(const char *field, const char *text) {
    print_subject(stdout);
    printf("%s ", field);
    print_as_text(stdout, text);
    putchar('\n');
}

static void print_number(const char *field, uint64_t number) {
    print_subject(stdout);
    printf("%s %" PRIu64 "\n", field, number);
}

/* A pending record knows neither the length nor the block that put went on to choose. */
static void print_numbers(const record *file, void (*print)(const char *field, uint64_t number)) {
    print("version", file->is_described ? 2 : 1);
    print("columns", file->shape.columns);
    print("data-columns", file->shape.data_columns);
    if (!file->complete)
        return;
    print("length", file->length);
    print("block-size", file->shape.block_size);
    print("share-size", share_size(&file->shape, file->length));
}

static void print_lines(const record *file) {
    const description *d = &file->description;
    char id[2 * ID_SIZE + 1];
    if (file->is_described) {
        print_text("name", d->name);
        print_text("date", d->date);
    }
    print_text("id", sodium_bin2hex(id, sizeof id, file->id, ID_SIZE));
    print_text("state", state_of(file));
    print_numbers(file, print_number);
    for (size_t i = 0; i < d->providers.count; i++)
        print_text("provider", name_list_at(&d->providers, i));
    fflush(stdout); /* to stay in order with the messages */
}

static void print_json(const record *file) {
    const name_list *providers = &file->description.providers;
    json_describe(file);
    json_text("state", state_of(file));
    print_numbers(file, json_number);
    json_open("providers", '[');
    for (size_t i = 0; i < providers->count; i++)
        json_text(NULL, name_list_at(providers, i));
    json_close(']');
}

static exit_status describe_record(const options *o) {
    record file;
    const bool loaded = record_load(&file, o->record);
    if (loaded)
        (o->given & OPTION_JSON ? print_json : print_lines)(&file);
    sodium_memzero(&file, sizeof file);
    return loaded ? STATUS_DONE : STATUS_FAILED;
}

exit_status command_info(const options *o) {
    return for_each_record(o, describe_record);
}
