/* The sum of the elements that bits select, on one instruction set.
 *
 * One byte of the bits governs a group of 8 elements. Which of its bits governs each byte of the
 * group is a fixed pattern, so a vector's mask is one comparison, whatever the size of an element.
 * The masked groups are summed as they lie, a few columns of vectors at a time, and the 8 elements
 * of that sum are added up at the end.
 */
#include "arith/select.h"

#include "cpu/cpu.h"
#include "isa/byte_lanes.h"

enum { STEP = sizeof(bytes), MOST_COLUMNS = 4, CHUNK_GROUPS = 32 };

#if GF2N_VECTOR_BYTES > 8

GF2N_INLINE bytes every_byte(uint8_t value) {
    return (bytes){0} + value;
}

/* All ones in each byte that has the pattern's one bit. */
GF2N_INLINE bytes mask_of(bytes bits, bytes pattern) {
    return (bytes)((bits & pattern) == pattern);
}

#else

GF2N_INLINE bytes every_byte(uint8_t value) {
    return value * EVERY_BYTE;
}

GF2N_INLINE bytes mask_of(bytes bits, bytes pattern) {
    const bytes tops = ((bits & pattern) + 0x7F * EVERY_BYTE) & 0x80 * EVERY_BYTE;
    return (tops << 1) - (tops >> 7);
}

#endif

/* Some groups, from the first of the columns that are to be summed. */
typedef struct column_job {
    uint8_t *sums;
    const uint8_t *pattern, *bits, *a;
    size_t groups, group_size;
} column_job;

GF2N_INLINE void add_columns(column_job job, size_t columns) {
    bytes sums[MOST_COLUMNS];
    bytes patterns[MOST_COLUMNS];
    GF2N_UNROLLED_FOR (size_t i = 0; i < columns; i++) {
        sums[i] = bytes_load(job.sums + i * STEP);
        patterns[i] = bytes_load(job.pattern + i * STEP);
    }
    for (size_t group = 0; group < job.groups; group++) {
        const bytes bits = every_byte(job.bits[group]);
        const uint8_t *a = job.a + group * job.group_size;
        GF2N_UNROLLED_FOR (size_t i = 0; i < columns; i++)
            sums[i] ^= bytes_load(a + i * STEP) & mask_of(bits, patterns[i]);
    }
    GF2N_UNROLLED_FOR (size_t i = 0; i < columns; i++)
        bytes_store(job.sums + i * STEP, sums[i]);
}

/* A group's last vector reaches into the next, and what it sums there is ignored. */
GF2N_INLINE void add_groups(column_job job) {
    for (size_t left = (job.group_size + STEP - 1) / STEP; left > 0;) {
        const size_t columns = GF2N_MIN(left, MOST_COLUMNS);
        WITH_CONSTANT_UP_TO_4(columns, add_columns, job);
        left -= columns;
        job.sums += columns * STEP;
        job.pattern += columns * STEP;
        job.a += columns * STEP;
    }
}

/* One group, of which the array may end anywhere. */
GF2N_INLINE void add_last_group(uint8_t *sums, const uint8_t *pattern, uint8_t bits,
                                const uint8_t *a, size_t size) {
    for (size_t at = 0; at < size; at += STEP) {
        const bytes mask = mask_of(every_byte(bits), bytes_load(pattern + at));
        const bytes selected = (bytes)word_load_within(a, size, at / STEP) & mask;
        bytes_store(sums + at, bytes_load(sums + at) ^ selected);
    }
}

static void op_sum(uint8_t *sum, const uint8_t *bits, const uint8_t *a, size_t size, size_t count,
                   select_room *room) {
    uint8_t *pattern = room->pattern;
    uint8_t *sums = room->sums;
    const size_t group_size = 8 * size;
    const size_t reach = (group_size + STEP - 1) / STEP * STEP;
    for (unsigned i = 0; i < 8; i++)
        for (size_t at = 0; at < size + (i == 7 ? STEP : 0); at += STEP)
            bytes_store(pattern + i * size + at, every_byte((uint8_t)(1U << i)));
    memset(sums, 0, reach + STEP);

    size_t left = count * size;
    while (left >= reach) {
        size_t groups = CHUNK_GROUPS;
        if (left < (CHUNK_GROUPS - 1) * group_size + reach)
            groups = (left - reach) / group_size + 1;
        add_groups((column_job){sums, pattern, bits, a, groups, group_size});
        bits += groups;
        a += groups * group_size;
        left -= groups * group_size;
    }
    for (size_t at = 0; at < left; at += group_size)
        add_last_group(sums, pattern, *bits++, a + at, GF2N_MIN(left - at, group_size));

    for (size_t at = 0; at < size; at += STEP) {
        bytes total = {0};
        GF2N_UNROLLED_FOR (unsigned i = 0; i < 8; i++)
            total ^= bytes_load(sums + i * size + at);
        word_store_within(sum, size, at / STEP, (word)total);
    }
}

const gf2n_select_ops GF2N_PASTE(gf2n_, select_ops, _, GF2N_ISA) = {
    .needs = GF2N_ISA_NEEDS,
    .sum = op_sum,
};
