/* Single elements, and matrices of them. ISA-L's callers have no secret coefficients, and call
 * these in tight loops, so elements go by logarithms. */
#include "erasure/matrices.h"
#include "gf256/columns.h"
#include "tables.h"

/* Any sum of logarithms with that of 0 falls among the zeros after the powers. */
enum { GROUP_ORDER = 255, LOG_OF_ZERO = 2 * GROUP_ORDER };

static uint16_t logs[256] = {LOG_OF_ZERO};
static uint8_t powers[2 * LOG_OF_ZERO + 1];
static uint8_t inverses[256];

__attribute__((constructor)) static void find_logarithms(void) {
    for (unsigned log = 0, power = 1; log < GROUP_ORDER;
         log++, power = byte_times_x(ISAL_MODULUS, power)) {
        logs[power] = (uint16_t)log;
        powers[log] = powers[log + GROUP_ORDER] = (uint8_t)power;
    }
    for (unsigned a = 1; a < 256; a++)
        inverses[a] = powers[GROUP_ORDER - logs[a]];
}

uint8_t gf_mul(uint8_t a, uint8_t b) {
    return powers[logs[a] + logs[b]];
}

uint8_t gf_inv(uint8_t a) {
    return inverses[a];
}

static void set_identity(uint8_t *matrix, size_t rows, size_t columns) {
    for (size_t i = 0; i < rows; i++)
        for (size_t j = 0; j < columns; j++)
            *matrix++ = i == j;
}

void gf_gen_rs_matrix(uint8_t *matrix, int rows, int k) {
    const size_t width = count_of(k);
    set_identity(matrix, count_of(rows), width);
    if (count_of(rows) > width)
        gf2n_fill_as_isal_rs(gf2n_field_get(8), matrix + width * width, width,
                             count_of(rows) - width);
}

void gf_gen_cauchy1_matrix(uint8_t *matrix, int rows, int k) {
    const size_t width = count_of(k);
    set_identity(matrix, count_of(rows), width);
    for (size_t i = width; i < count_of(rows); i++)
        for (size_t j = 0; j < width; j++)
            matrix[i * width + j] = gf_inv((uint8_t)(i ^ j));
}

/* A matrix, beside what becomes its inverse. */
typedef struct augmented {
    uint8_t *halves[2];
    size_t order;
} augmented;

/* Adds c times one row to another, or to itself. */
static void add_row(augmented m, size_t to, uint8_t c, size_t from) {
    const uint8_t *times_c = powers + logs[c];
    for (size_t half = 0; half < 2 && c != 0; half++)
        for (size_t j = 0; j < m.order; j++)
            m.halves[half][to * m.order + j] ^= times_c[logs[m.halves[half][from * m.order + j]]];
}

/* gf2n_matrix_invert allocates, so this is Gauss-Jordan in the caller's two buffers. Most rows of a
 * decoder's matrix are the identity's, and cost almost nothing. */
int gf_invert_matrix(uint8_t *matrix, uint8_t *inverse, int order) {
    const size_t n = count_of(order);
    const augmented m = {{matrix, inverse}, n};
    set_identity(inverse, n, n);
    for (size_t column = 0; column < n; column++) {
        size_t pivot = column;
        while (pivot < n && matrix[pivot * n + column] == 0)
            pivot++;
        if (pivot == n)
            return -1;
        for (size_t half = 0; half < 2 && pivot != column; half++) {
            for (size_t j = 0; j < n; j++) {
                const uint8_t swapped = m.halves[half][column * n + j];
                m.halves[half][column * n + j] = m.halves[half][pivot * n + j];
                m.halves[half][pivot * n + j] = swapped;
            }
        }
        add_row(m, column, gf_inv(matrix[column * n + column]) ^ 1, column);
        for (size_t row = 0; row < n; row++)
            if (row != column)
                add_row(m, row, matrix[row * n + column], column);
    }
    return 0;
}
