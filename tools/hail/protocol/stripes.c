#include "protocol/stripes.h"

void striping_arrange(striping *s, const keys *k, const segment *g) {
    const size_t server_rows = g->rows - g->data_rows;
    s->segment = *g;
    stream_shuffle((stream){k->order, g->number, 0}, s->order, g->data_rows, g->data_rows);
    stream_shuffle((stream){k->order, g->number, 1}, s->order + g->data_rows, server_rows,
                   server_rows);
}

void striping_get(striping *s, size_t index, stripe *out) {
    const segment *g = &s->segment;
    size_t count = 0;
    for (size_t i = index; i < g->data_rows; i += g->stripes)
        out->row[count++] = s->order[i];
    out->data_rows = count;
    for (size_t i = 0; i < STRIPE_PARITY; i++)
        out->row[count++] = g->data_rows + s->order[g->data_rows + index * STRIPE_PARITY + i];
    out->rows = count;

    if (s->code == NULL || gf2n_erasure_data_count(s->code) != out->data_rows) {
        gf2n_erasure_free(s->code);
        require(gf2n_erasure_new(&s->code, gf2n_field_get(8), out->data_rows, STRIPE_PARITY,
                                 GF2N_MATRIX_CAUCHY));
    }
    out->code = s->code;
}

void striping_close(striping *s) {
    gf2n_erasure_free(s->code);
}
