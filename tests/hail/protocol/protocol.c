#include "protocol.h"

#include <sodium.h>
#include <stdlib.h>

record seeded_record(shape s, uint64_t length) {
    record r = {.complete = true, .length = length, .shape = s};
    random_bytes(r.id, sizeof r.id);
    random_bytes(r.key, sizeof r.key);
    return r;
}

stored store_segment(shape s, size_t length) {
    const segment g = segment_of_file(&s, length, 0);
    stored f = {.record = seeded_record(s, length),
                .content = buffer_before_guard(length + 1),
                .truth = grid_new(&s, g.rows),
                .held = grid_new(&s, g.rows)};
    f.codec = codec_new(&f.record);
    random_bytes(f.content, length);
    f.truth.segment = f.held.segment = g;
    for (size_t row = 0; row < g.data_rows; row++)
        codec_encode_data_row(f.codec, &f.truth, row, f.content + row * row_capacity(&s),
                              row_length(&s, &g, row));
    codec_encode_server_rows(f.codec, &f.truth);
    memcpy(f.held.bytes, f.truth.bytes, s.columns * f.truth.column_size);
    for (unsigned j = 0; j < s.columns; j++)
        f.held.received[j] = g.rows;
    return f;
}

void stored_free(stored *f) {
    codec_free(f->codec);
    grid_free(&f->truth);
    grid_free(&f->held);
}

column_set random_columns(unsigned columns, unsigned count) {
    column_set set = 0;
    while (count_columns(set) < count)
        set |= only_column((unsigned)random_below(columns));
    return set;
}

void add_tests(Suite *suite) {
    if (sodium_init() < 0)
        abort();
    add_parser_tests(suite);
    add_dispersal_tests(suite);
    add_recovery_tests(suite);
    add_audit_tests(suite);
}
