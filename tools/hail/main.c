#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

#include "commands/commands.h"
#include "system/death.h"
#include "system/files.h"
#include "system/message.h"
#include "system/server.h"
#include "system/sync.h"

static const char usage[] =
    "Usage: gf2n-hail put    --record FILE --data L [--name TEXT] INPUT PROVIDER...\n"
    "       gf2n-hail put    --record FILE --data L --command COMMAND PROVIDER...\n"
    "       gf2n-hail get    --record FILE --output FILE [PROVIDER...]\n"
    "       gf2n-hail audit  --record FILE... [--samples V | --full] [--json] [PROVIDER...]\n"
    "       gf2n-hail repair --record FILE [--onto PROVIDER]... [PROVIDER...]\n"
    "       gf2n-hail move   --record FILE FROM TO [PROVIDER...]\n"
    "       gf2n-hail info   --record FILE... [--json]\n"
    "       gf2n-hail delete --record FILE [--force] [--keep-record] [PROVIDER...]\n"
    "       gf2n-hail serve  DIRECTORY | s3:URL\n"
    "       gf2n-hail --help | --version\n"
    "\n"
    "Keeps a file safe on providers that may lose it, alter it or lie. A PROVIDER is a directory,\n"
    "s3:[PROFILE@]https://HOST/BUCKET/PREFIX, or exec:COMMAND, such as\n"
    "'exec:ssh host gf2n-hail serve /srv/shares'. The record lists them, and any that are given\n"
    "after put, in any order, are used instead. A bucket's keys come from AWS_ACCESS_KEY_ID and\n"
    "AWS_SECRET_ACCESS_KEY, or from that PROFILE in ~/.aws/credentials.\n"
    "\n"
    "put      Encrypts INPUT, or standard input for -, and spreads it over 2 to 16 providers, so\n"
    "         that any L of them can give it back. It writes the record, which holds the only key:\n"
    "         keep that secret, and copy it off the machine. A directory is stored as a tar\n"
    "         archive. With --command it stores what COMMAND prints, and only if that exits\n"
    "         with 0, which a pipe cannot promise.\n"
    "get      Writes the exact file, to standard output for -. It reads L shares, and others only\n"
    "         if those are damaged or slow.\n"
    "audit    Prints ok, damaged, missing, unreachable or unverified for each provider. It samples\n"
    "         V rows of every segment (128), and reads only those. --full reads everything.\n"
    "repair   Replaces each share that is damaged. A missing one goes only to an --onto provider.\n"
    "move     Copies FROM's share to TO, checks it there, updates the record, and clears FROM.\n"
    "info     Prints what a record says of its file, but not the key. For info and audit, --record\n"
    "         may be repeated, or name a directory of records.\n"
    "delete   Removes the shares and then the record. It also clears up after an unfinished put.\n"
    "         It needs --force if some shares are not found, or if a pending record may be that\n"
    "         of a stored file. --keep-record removes only the shares on the providers given.\n"
    "serve    Is a provider, on standard input and output.\n"
    "\n"
    "--timeout SECONDS   how long a provider may make no progress (60)\n"
    "--max-requests N    thin an audit's samples, to ask a bucket at most N times for each share\n"
    "--quiet             print only what needs attention\n"
    "--no-sync           write even to a file system that has no fsync\n"
    "--run-commands      run any command that the record lists, not just gf2n-hail serve or ssh\n"
    "--block-size BYTES  a power of two from 64 to 4096 (4096, or less for a small input)\n"
    "\n"
    "Exit status: 0 done, or all is well; 1 damaged, but not known to be lost; 2 bad usage, bad\n"
    "input, or something could not be written; 3 the file cannot be recovered from these "
    "providers.\n";

static exit_status command_serve(const options *o) {
    if (provider_kind_of(o->operand) == PROVIDER_S3) {
        char reason[MAX_REASON + 1];
        const exit_status status =
            serve_bucket(o->operand, o->providers.timeout, &(traffic){0}, reason);
        if (*reason != '\0')
            complain("serve: %s", reason);
        return status;
    }
    const int directory = open_directory(o->operand);
    if (directory >= 0)
        return serve(directory);
    complain("serve: cannot open %s: %s", o->operand, strerror(errno));
    return STATUS_FAILED;
}

enum {
    FOR_OWNERS = OPTION_TIMEOUT | OPTION_QUIET,
    FOR_READERS = FOR_OWNERS | OPTION_RUN_COMMANDS,
    FOR_WRITERS = FOR_READERS | OPTION_NO_SYNC
};

static const command commands[] = {
    {"put", command_put, OPTION_RECORD | OPTION_DATA,
     FOR_OWNERS | OPTION_NO_SYNC | OPTION_BLOCK_SIZE | OPTION_COMMAND | OPTION_NAME, "INPUT",
     PROVIDERS_REQUIRED, false},
    {"get", command_get, OPTION_RECORD | OPTION_OUTPUT, FOR_WRITERS, NULL, PROVIDERS_OPTIONAL,
     false},
    {"audit", command_audit, OPTION_RECORD,
     FOR_READERS | OPTION_SAMPLES | OPTION_MAX_REQUESTS | OPTION_FULL | OPTION_JSON, NULL,
     PROVIDERS_OPTIONAL, true},
    {"repair", command_repair, OPTION_RECORD, FOR_WRITERS | OPTION_ONTO, NULL, PROVIDERS_OPTIONAL,
     false},
    {"move", command_move, OPTION_RECORD, FOR_WRITERS, NULL, PROVIDERS_FROM_AND_TO, false},
    {"info", command_info, OPTION_RECORD, OPTION_QUIET | OPTION_JSON, NULL, PROVIDERS_NONE, true},
    {"delete", command_delete, OPTION_RECORD, FOR_WRITERS | OPTION_FORCE | OPTION_KEEP_RECORD, NULL,
     PROVIDERS_OPTIONAL, false},
    {"serve", command_serve, 0, OPTION_NO_SYNC, "DIRECTORY", PROVIDERS_NONE, false}};

/* A file named --help must not turn an audit of * into a success. */
static bool has_word(char **words, const char *word) {
    for (; *words != NULL && strcmp(*words, "--") != 0; words++)
        if (strcmp(*words, word) == 0)
            return !names_a_file(word);
    return false;
}

static const command *find_command(const char *name) {
    for (size_t i = 0; name != NULL && i < sizeof commands / sizeof *commands; i++)
        if (strcmp(name, commands[i].name) == 0)
            return &commands[i];
    if (name == NULL)
        complain("a command is required");
    else
        complain("unknown command %s", name);
    return NULL;
}

/* A closed standard stream would lend its number to a share or the record. Each is opened the wrong
 * way round, so that using it still fails. */
static bool occupy_standard_streams(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0 &&
            open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY) != fd)
            return false;
    return true;
}

static bool prepare_process(void) {
    signal(SIGPIPE, SIG_IGN); /* so that the write fails, and can be reported */
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL);
    return occupy_standard_streams() &&
           (forbid_core_dumps() || complain("cannot turn core dumps off: %s", strerror(errno))) &&
           (sodium_init() >= 0 || complain("libsodium cannot start"));
}

static exit_status run(char **words) {
    if (has_word(words, "--help") || has_word(words, "-h")) {
        fputs(usage, stdout);
        return STATUS_DONE;
    }
    if (has_word(words, "--version")) {
        printf("gf2n-hail %s\n", gf2n_version());
        return STATUS_DONE;
    }
    const command *c = find_command(words[0]);
    options o = {0};
    if (c == NULL || !options_parse(&o, c, words + 1)) {
        fputs("Try gf2n-hail --help.\n", stderr);
        options_free(&o);
        return STATUS_FAILED;
    }
    if (o.given & OPTION_QUIET)
        be_quiet();
    if (o.given & OPTION_NO_SYNC)
        allow_unsynced_files();
    const exit_status status = c->run(&o);
    options_free(&o);
    return status;
}

int main(int argc, char **argv) {
    if (argc < 1 || !prepare_process())
        return STATUS_FAILED;
    const exit_status status = run(argv + 1);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return (int)status;
    complain("cannot write to standard output");
    return status == STATUS_LOST ? STATUS_LOST : STATUS_FAILED;
}
