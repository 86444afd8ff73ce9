#include "algebra/recurrence.h"

#include "core/elements.h"

static void dot(const gf2n_field *f, const gf2n_recurrence_ops *ops, uint8_t *sum, const uint8_t *a,
                const uint8_t *b, size_t count) {
    if (ops != NULL)
        ops->dot(ops->context, sum, a, b, count);
    else
        gf2n_dot(f, sum, a, b, count);
}

static void scale(const gf2n_field *f, const gf2n_recurrence_ops *ops, uint8_t *dst,
                  const uint8_t *c, const uint8_t *a, size_t count, bool add) {
    if (ops != NULL)
        ops->scale(ops->context, dst, c, a, count, add);
    else
        (add ? gf2n_scale_add : gf2n_scale)(f, dst, c, a, count);
}

/* In place of a division by the earlier discrepancy, everything else is multiplied by it. */
size_t gf2n_shortest_recurrence(const gf2n_field *f, const gf2n_recurrence_ops *ops, uint8_t *room,
                                const uint8_t *sequence, size_t count) {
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
        dot(f, ops, discrepancy, current, reversed + (count - 1 - t) * size, length + 1);
        if (!element_is_nonzero(f, discrepancy))
            continue;
        const bool rises = 2 * length <= t;
        if (rises)
            memcpy(saved, current, (length + 1) * size);
        scale(f, ops, current, earlier_discrepancy, current, length + 1, false);
        scale(f, ops, current + shift * size, discrepancy, earlier, earlier_length + 1, true);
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
