/* The provider's side of the wire protocol. The real server answers for an empty directory, and a
 * model that keeps its shares in memory says what each reply, and the directory, must hold. */
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <unistd.h>

#include "fuzz.h"
#include "protocol/challenge.h"
#include "protocol/share.h"
#include "protocol/wire.h"
#include "system/files.h"
#include "system/server.h"

enum { MAX_STREAM = 1 << 13, MAX_FILES = MAX_STREAM / REQUEST_SIZE, MAX_AUDITED_ROWS = 300 };

typedef struct file {
    bool exists, is_part;
    uint8_t id[ID_SIZE];
    unsigned column;
    size_t size;
    uint8_t bytes[MAX_STREAM];
} file;

static file files[MAX_FILES];
static size_t file_count;

static file *find(const uint8_t *id, unsigned column, bool is_part) {
    for (file *f = files; f < files + file_count; f++)
        if (f->exists && f->is_part == is_part && f->column == column &&
            (id == NULL || memcmp(f->id, id, ID_SIZE) == 0))
            return f;
    return NULL;
}

static void drop(file *f) {
    if (f != NULL)
        f->exists = false;
}

static bool expect_bytes(input *replies, const void *bytes, size_t size) {
    CHECK(size <= replies->size && memcmp(replies->next, bytes, size) == 0);
    *replies = (input){replies->next + size, replies->size - size};
    return true;
}

static void expect_reply(input *replies, bool is_done, const void *payload, size_t size) {
    CHECK(replies->size >= REPLY_SIZE && load_le(replies->next, 4) == !is_done);
    const size_t stated = load_le(replies->next + 4, 4);
    CHECK(is_done ? stated == size : stated >= 1 && stated <= 255);
    *replies = (input){replies->next + REPLY_SIZE, replies->size - REPLY_SIZE};
    expect_bytes(replies, is_done ? payload : replies->next, stated);
}

static void expect_listing(input *replies, const request *q, int directory) {
    struct stat status;
    CHECK(fstat(directory, &status) == 0);
    listing l = {.device = status.st_dev, .inode = status.st_ino};
    for (unsigned j = 0; j < MAX_COLUMNS; j++) {
        l.shares |= find(q->id, j, false) != NULL ? only_column(j) : 0;
        l.parts |= find(q->id, j, true) != NULL ? only_column(j) : 0;
    }
    uint8_t bytes[LISTING_SIZE];
    listing_format(bytes, &l);
    expect_reply(replies, true, bytes, sizeof bytes);
}

static input from_offset(const file *f, uint64_t offset) {
    offset = LESSER(offset, f->size);
    return (input){f->bytes + offset, f->size - offset};
}

typedef struct audit {
    const file *share;
    challenge challenge;
} audit;

static bool sample(void *context, uint64_t row, uint8_t *block) {
    const audit *a = context;
    input rest = from_offset(a->share, HEADER_SIZE + row * a->challenge.block_size);
    take_bytes(&rest, block, a->challenge.block_size);
    return true;
}

static void expect_response(input *replies, const file *share, const uint8_t *payload) {
    audit a = {.share = share};
    const bool is_done = challenge_parse(&a.challenge, payload, CHALLENGE_SIZE) && share != NULL;
    expect_reply(replies, is_done, "", 0);
    if (!is_done)
        return;
    for (uint64_t left = challenge_batches(&a.challenge); left > 0; left--)
        expect_bytes(replies, ".", 1);
    uint8_t response[MAX_BLOCK_SIZE];
    challenge_respond(&a.challenge, sample, &a, response);
    expect_bytes(replies, response, a.challenge.block_size);
}

static bool change_files(const request *q, const uint8_t *payload) {
    file *part = find(q->id, q->column, true);
    if (q->operation == OP_CREATE) {
        drop(find(NULL, q->column, true));
        part = &files[file_count++];
        *part = (file){.exists = true, .is_part = true, .column = q->column};
        memcpy(part->id, q->id, ID_SIZE);
    } else if (q->operation == OP_REMOVE) {
        for (unsigned j = 0; j < MAX_COLUMNS; j++) {
            drop(find(q->id, j, true));
            drop(q->argument >> j & 1 ? find(q->id, j, false) : NULL);
        }
    } else if (part == NULL || (q->operation == OP_COMMIT && part->size != q->argument)) {
        drop(part);
        return false;
    } else if (q->operation == OP_COMMIT) {
        drop(find(q->id, q->column, false));
        part->is_part = false;
    } else {
        memcpy(part->bytes + part->size, payload, q->size);
        part->size += q->size;
    }
    return true;
}

/* False at the end, or at a request that docs/hail-format.md does not allow. */
static bool next_request(input *stream, request *q, const uint8_t **payload) {
    if (stream->size < REQUEST_SIZE)
        return false;
    const uint8_t *bytes = stream->next;
    *q = (request){.operation = (operation)bytes[0],
                   .column = (unsigned)load_le(bytes + 1, 3),
                   .size = load_le(bytes + 4, 4),
                   .argument = load_le(bytes + 24, 8)};
    memcpy(q->id, bytes + 8, ID_SIZE);
    static const size_t most_size[8] = {[OP_READ] = 262144, [OP_APPEND] = 262144, [OP_AUDIT] = 52};
    static const int argument_bits[8] = {[OP_READ] = 62, [OP_COMMIT] = 62, [OP_REMOVE] = 16};
    const size_t length = REQUEST_SIZE + (bytes[0] == OP_READ ? 0 : q->size);
    if (bytes[0] < 1 || bytes[0] > 7 || q->column >= 16 || q->size > most_size[bytes[0]] ||
        q->argument >> argument_bits[bytes[0]] != 0 || (bytes[0] == OP_AUDIT && q->size != 52) ||
        length > stream->size)
        return false;
    *payload = bytes + REQUEST_SIZE;
    *stream = (input){bytes + length, stream->size - length};
    return true;
}

/* Tells whether the conversation ends well. */
static bool expect_conversation(input stream, input replies, int directory) {
    char greeting[GREETING_SIZE];
    const bool is_silent = stream.size == 0;
    take_bytes(&stream, greeting, sizeof greeting);
    const bool is_greeted = memcmp(greeting, OWNER_GREETING, GREETING_SIZE - 2) == 0 &&
                            expect_bytes(&replies, PROVIDER_GREETING, GREETING_SIZE) &&
                            memcmp(greeting, OWNER_GREETING, GREETING_SIZE) == 0;
    request q;
    for (const uint8_t *payload; is_greeted && next_request(&stream, &q, &payload);) {
        const file *share = find(q.id, q.column, false);
        const input rest = share != NULL ? from_offset(share, q.argument) : (input){payload, 0};
        if (q.operation == OP_LIST)
            expect_listing(&replies, &q, directory);
        else if (q.operation == OP_READ)
            expect_reply(&replies, share != NULL, rest.next, LESSER(rest.size, q.size));
        else if (q.operation == OP_AUDIT)
            expect_response(&replies, share, payload);
        else
            expect_reply(&replies, change_files(&q, payload), "", 0);
    }
    CHECK(replies.size == 0);
    return is_silent || (is_greeted && stream.size == 0);
}

/* An audit rightly goes on for as long as its owner listens, so the stream ends before a long one.
 */
static size_t affordable_size(input stream) {
    const uint8_t *start = stream.next;
    const size_t size = stream.size;
    take_bytes(&stream, (char[GREETING_SIZE]){0}, GREETING_SIZE);
    request q;
    challenge c;
    for (const uint8_t *payload; next_request(&stream, &q, &payload);)
        if (q.operation == OP_AUDIT && challenge_parse(&c, payload, q.size) &&
            c.rows > MAX_AUDITED_ROWS)
            return (size_t)(payload - start);
    return size;
}

/* Closes the file. The bytes last until the next call. */
static input contents(int fd) {
    static uint8_t bytes[MAX_FILES * MAX_STREAM];
    const off_t size = lseek(fd, 0, SEEK_END);
    CHECK(size >= 0 && pread(fd, bytes, LESSER((size_t)size, sizeof bytes), 0) == size);
    close(fd);
    return (input){bytes, (size_t)size};
}

static void check_and_remove_shares(int directory) {
    for (const file *f = files; f < files + file_count; f++) {
        if (!f->exists || f->is_part)
            continue;
        char name[NAME_SIZE];
        share_name(name, f->id, f->column);
        const input stored = contents(openat(directory, name, O_RDONLY));
        CHECK(stored.size == f->size && memcmp(stored.next, f->bytes, f->size) == 0);
        CHECK(unlinkat(directory, name, 0) == 0);
    }
    file_count = 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    CHECK(sodium_init() >= 0);
    size = affordable_size((input){data, LESSER(size, MAX_STREAM)});
    char path[] = "/dev/shm/gf2n-fuzz-XXXXXX"; /* a disk would take nearly all the time */
    CHECK(mkdtemp(path) != NULL);
    const int directory = open_directory(path);
    const int requests = memory_file(data, size);
    const int output = memory_file("", 0);
    CHECK(dup2(requests, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0);

    capture_messages();
    const exit_status status = serve(directory);
    CHECK((*captured_messages() == '\0') == (status == STATUS_DONE));
    const input replies = contents(output);
    const bool ends_well = expect_conversation((input){data, size}, replies, directory);
    CHECK(status == (ends_well ? STATUS_DONE : STATUS_FAILED));
    check_and_remove_shares(directory);
    CHECK(rmdir(path) == 0); /* so nothing else was left there */
    close(requests);
    close(directory);
    return 0;
}
