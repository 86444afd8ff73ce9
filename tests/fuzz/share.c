/* A file's shares, edited as the input says. A header is accepted only as it was written, no wrong
 * byte is released, no sound column is blamed, and l sound columns are always enough. */
#include <sodium.h>

#include "fuzz.h"
#include "protocol/recover.h"
#include "protocol/share.h"
#include "reference/random.h"

enum { BLOCK = MIN_BLOCK_SIZE, MOST_COLUMNS = 7 };

typedef struct file {
    record record;
    codec *codec;
    uint8_t *content;
    size_t released;
    segment segment;
    size_t share_size, sizes[MOST_COLUMNS];
    uint8_t *truth[MOST_COLUMNS], *held[MOST_COLUMNS];
} file;

static void put(file *f) {
    const shape *s = &f->record.shape;
    grid g = grid_new(s, f->segment.rows);
    g.segment = f->segment;
    for (size_t row = 0; row < g.segment.data_rows; row++)
        codec_encode_data_row(f->codec, &g, row, f->content + row * row_capacity(s),
                              row_length(s, &g.segment, row));
    codec_encode_server_rows(f->codec, &g);
    f->share_size = HEADER_SIZE + g.column_size;
    for (unsigned j = 0; j < s->columns; j++) {
        f->truth[j] = filled(0, f->share_size);
        header_format(f->truth[j], &f->codec->keys, j);
        memcpy(f->truth[j] + HEADER_SIZE, grid_block(&g, j, 0), g.column_size);
        f->held[j] = copied(f->truth[j], f->share_size);
        f->sizes[j] = f->share_size;
    }
    grid_free(&g);
}

static void edit(file *f, input *in) {
    const size_t j = take_below(in, f->record.shape.columns);
    const size_t at = take_below(in, f->share_size);
    const size_t room = f->share_size - at;
    const size_t value = take_below(in, 256);
    const size_t length = LESSER(1 + value * value, room);
    uint8_t *bytes = f->held[j] + at;
    switch (take_below(in, 6)) {
    case 0: *bytes ^= (uint8_t)value; break;
    case 1: take_bytes(in, bytes, LESSER(value, room)); break;
    case 2: random_bytes(bytes, length); break;
    case 3: memcpy(bytes, f->truth[take_below(in, f->record.shape.columns)] + at, length); break;
    case 4: memcpy(bytes, f->truth[j] + at % BLOCK, length); break;
    default: f->sizes[j] = at;
    }
}

static void check_header(const file *f, unsigned j) {
    const unsigned columns = f->record.shape.columns;
    unsigned expected = 0;
    while (expected < columns &&
           (f->sizes[j] < HEADER_SIZE || memcmp(f->held[j], f->truth[expected], HEADER_SIZE) != 0))
        expected++;
    const size_t size = LESSER(f->sizes[j], HEADER_SIZE);
    uint8_t *header = copied(f->held[j], size);
    unsigned column = columns;
    CHECK(header_parse(header, size, &f->codec->keys, columns, &column) == (expected < columns));
    CHECK(column == expected);
    free(header);
}

static void check_content(void *context, const uint8_t *bytes, size_t size) {
    file *f = context;
    CHECK(size <= f->record.length - f->released);
    CHECK(memcmp(bytes, f->content + f->released, size) == 0);
    f->released += size;
}

static void check_recovery(file *f, bool for_repair) {
    const shape *s = &f->record.shape;
    grid g = grid_new(s, f->segment.rows);
    g.segment = f->segment;
    column_set wrong = 0;
    unsigned sound = 0;
    for (unsigned j = 0; j < s->columns; j++) {
        g.received[j] = (f->sizes[j] - LESSER(f->sizes[j], HEADER_SIZE)) / BLOCK;
        const size_t size = g.received[j] * BLOCK;
        memcpy(grid_block(&g, j, 0), f->held[j] + HEADER_SIZE, size);
        if (memcmp(grid_block(&g, j, 0), f->truth[j] + HEADER_SIZE, size) != 0)
            wrong |= only_column(j);
        else
            sound += size == g.column_size;
    }
    const bool recovered = for_repair ? recover_shares(f->codec, &g)
                                      : recover_content(f->codec, &g, &(sink){check_content, f, 0});
    CHECK(recovered ? g.damaged == wrong : sound < s->data_columns && (g.damaged & ~wrong) == 0);
    CHECK(!recovered || for_repair || f->released == f->record.length);
    for (unsigned j = 0; j < s->columns && recovered && for_repair; j++)
        CHECK(memcmp(grid_block(&g, j, 0), f->truth[j] + HEADER_SIZE, g.column_size) == 0);
    grid_free(&g);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    CHECK(sodium_init() >= 0);
    input in = {data, size};
    const unsigned n = 2 + (unsigned)take_below(&in, MOST_COLUMNS - 1);
    const shape s = shape_for(n, 1 + (unsigned)take_below(&in, n - 1), BLOCK);
    const size_t rows = take_below(&in, 256); /* the few longest have two stripes */
    const size_t length = (rows < 252 ? rows % 32 : rows) * row_capacity(&s) + take_below(&in, 48);
    const bool for_repair = take_below(&in, 2);
    file f = {.record = {.complete = true, .length = length, .shape = s},
              .content = filled(0, length),
              .segment = segment_of_file(&s, length, 0)};
    random_seed(1);
    random_bytes(f.content, length);
    f.codec = codec_new(&f.record);
    put(&f);

    for (int edits = 0; edits < 64 && in.size > 0; edits++)
        edit(&f, &in);
    for (unsigned j = 0; j < n; j++)
        check_header(&f, j);
    check_recovery(&f, for_repair);

    for (unsigned j = 0; j < n; j++) {
        free(f.truth[j]);
        free(f.held[j]);
    }
    codec_free(f.codec);
    free(f.content);
    return 0;
}
