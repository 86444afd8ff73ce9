/* Setting a Benes network, by the looping algorithm, one level at a time from the outside.
 *
 * Two bits that share a switch of the level's first stage must take different halves of the network
 * inside, and so must two that share a switch of its last. Those constraints form cycles of even
 * length, so going round each and alternating satisfies them all. What remains is a permutation
 * within each half, for the next level.
 */
#include "normal/benes_setup.h"

#include "core/words.h"

typedef struct level {
    unsigned distance; /* between paired words */
    unsigned rotated;  /* where that is 1, which of the rotated levels this is */
} level;

static level level_at(unsigned words, unsigned depth) {
    const unsigned outer = outer_levels(words);
    return depth < outer ? (level){words / 2 >> depth, 0} : (level){1, depth - outer};
}

static bool is_in_upper_word(level l, unsigned bit) {
    return (bit / 64 & l.distance) != 0;
}

static unsigned partner(level l, unsigned bit) {
    const unsigned places = (1U << l.rotated) - 1;
    const unsigned place = is_in_upper_word(l, bit) ? bit - places : bit + places;
    return 64 * (bit / 64 ^ l.distance) + place % 64;
}

/* Which half of the network inside the level this bit belongs to. The middle stage pairs each place
 * of a lower word with the one before it in the upper word. */
static unsigned half_of(level l, unsigned bit) {
    if (l.distance > 1)
        return is_in_upper_word(l, bit);
    return (bit + is_in_upper_word(l, bit)) >> l.rotated & 1;
}

static void set_switch(level l, uint64_t *stage, unsigned bit) {
    const unsigned lower = is_in_upper_word(l, bit) ? partner(l, bit) : bit;
    set_bit(&stage[pair_of_word(lower / 64, l.distance)], lower % 64);
}

/* Where a bit is once a stage has put it in the given half, 0 or 1. That is not a bool, since GCC
 * 12 at -O2 miscompiles a loop's counter that is converted to one. */
static unsigned pass(level l, uint64_t *stage, unsigned bit, unsigned half) {
    if (half_of(l, bit) == half)
        return bit;
    set_switch(l, stage, bit);
    return partner(l, bit);
}

static void set_level(level l, uint64_t *first_stage, uint64_t *last_stage, unsigned bits,
                      uint16_t *destinations, uint16_t *sources) {
    uint64_t done[GF2N_MAX_WORDS] = {0};
    for (unsigned i = 0; i < bits; i++)
        sources[destinations[i]] = (uint16_t)i;

    for (unsigned start = 0; start < bits; start++) {
        for (unsigned bit = start; !has_bit(done, bit);) {
            const unsigned pair[] = {bit, partner(l, bit)};
            const unsigned ends[] = {destinations[pair[0]], destinations[pair[1]]};
            for (unsigned half = 0; half < 2; half++) {
                set_bit(done, pair[half]);
                destinations[pass(l, first_stage, pair[half], half)] =
                    (uint16_t)pass(l, last_stage, ends[half], half);
            }
            bit = sources[partner(l, ends[1])];
        }
    }
}

void gf2n_benes_setup(uint64_t *switches, unsigned words, uint16_t *destinations) {
    const unsigned bits = 64 * words;
    const unsigned middle = stage_count(words) / 2;
    const size_t stage_size = words / 2;
    for (unsigned depth = 0; depth < middle; depth++)
        set_level(level_at(words, depth), switches + depth * stage_size,
                  switches + (2 * middle - depth) * stage_size, bits, destinations,
                  destinations + bits);
    for (unsigned i = 0; i < bits; i++)
        if (destinations[i] != i)
            set_switch(level_at(words, middle), switches + middle * stage_size, i);
}
