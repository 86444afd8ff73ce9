#include "algebra/recurrence.h"

#include "core/elements.h"

/* In place of a division by the earlier discrepancy, everything else is multiplied by it. */
size_t gf2n_shortest_recurrence(const gf2n_field *f, uint8_t *room, const uint8_t *sequence,
                                size_t count) {
    const size_t size = f->element_size;
    uint8_t *current = room;
    uint8_t *earlier = current + (count + 1) * size; /* from before the length last rose */
    uint8_t *saved = earlier + (count + 1) * size;
    uint8_t *reversed = saved + (count + 1) * size;
    uint8_t *discrepancy = reversed + count * size;
    uint8_t *earlier_discrepancy = discrepancy + size;
    clear_elements(f, current, count + 1);
    gf2n_one(f, current);
    gf2n_one(f, earlier);
    gf2n_one(f, earlier_discrepancy);
    reverse_elements(f, reversed, sequence, count);

    size_t length = 0;
    size_t earlier_length = 0;
    for (size_t t = 0, shift = 1; t < count; t++, shift++) {
        gf2n_dot(f, discrepancy, current, reversed + (count - 1 - t) * size, length + 1);
        if (!element_is_nonzero(f, discrepancy))
            continue;
        const bool rises = 2 * length <= t;
        if (rises)
            memcpy(saved, current, (length + 1) * size);
        gf2n_scale(f, current, earlier_discrepancy, current, length + 1);
        gf2n_scale_add(f, current + shift * size, discrepancy, earlier, earlier_length + 1);
        if (rises) {
            uint8_t *spent = earlier;
            earlier = saved;
            saved = spent;
            memcpy(earlier_discrepancy, discrepancy, size);
            earlier_length = length;
            length = t + 1 - length;
            shift = 0;
        }
    }
    return length;
}
