/* Encoding and decoding Reed-Solomon blocks. */
#include "rs/code.h"

#include <string.h>

static bool is_block(const gf2n_rs *rs, const uint8_t *block, size_t length) {
    return rs != NULL && block != NULL && length > rs->parity && length <= GF2N_RS_ORDER;
}

static const uint8_t *translate(uint8_t *dst, const uint8_t map[256], const uint8_t *a,
                                size_t count) {
    for (size_t i = 0; i < count; i++)
        dst[i] = map[a[i]];
    return dst;
}

static const uint8_t *elements_of(const gf2n_rs *rs, uint8_t *room, const uint8_t *bytes,
                                  size_t count) {
    return rs->has_dual_basis ? translate(room, rs->to_element, bytes, count) : bytes;
}

gf2n_status gf2n_rs_encode(const gf2n_rs *rs, uint8_t *block, size_t length) {
    if (!is_block(rs, block, length))
        return GF2N_ERR_ARGUMENT;
    const size_t message_length = length - rs->parity;
    _Alignas(GF2N_RS_ALIGNMENT) uint8_t parity[GF2N_RS_ROOM];
    uint8_t room[GF2N_RS_ROOM];
    gf2n_rs_parity(rs, parity, elements_of(rs, room, block, message_length), length);
    if (rs->has_dual_basis)
        translate(parity, rs->to_byte, parity, rs->parity);
    memcpy(block + message_length, parity, rs->parity);
    return GF2N_OK;
}

static bool are_distinct_positions(const uint8_t *positions, size_t count, size_t length) {
    if (count == 0)
        return true;
    if (positions == NULL || count > length)
        return false;
    bool seen[GF2N_RS_ROOM] = {false};
    for (size_t i = 0; i < count; i++) {
        if (positions[i] >= length || seen[positions[i]])
            return false;
        seen[positions[i]] = true;
    }
    return true;
}

/* Returns how many bytes it changed. An erased byte may have been right all along. */
static size_t mend(const gf2n_rs_decoding *d, uint8_t *block, size_t length, uint8_t *changed) {
    size_t count = 0;
    for (size_t i = d->key.degree; i-- > 0;) {
        if (d->errors[i] == 0)
            continue;
        const size_t position = length - 1 - d->roots[i];
        block[position] ^= d->errors[i];
        if (changed != NULL)
            changed[count] = (uint8_t)position;
        count++;
    }
    return count;
}

gf2n_status gf2n_rs_decode(const gf2n_rs *rs, uint8_t *block, size_t length,
                           const uint8_t *erasures, size_t erasure_count, uint8_t *changed,
                           size_t *changed_count) {
    if (!is_block(rs, block, length) || !are_distinct_positions(erasures, erasure_count, length))
        return GF2N_ERR_ARGUMENT;
    if (erasure_count > rs->parity)
        return GF2N_ERR_CORRUPT;

    _Alignas(GF2N_RS_ALIGNMENT) gf2n_rs_decoding d;
    uint8_t room[GF2N_RS_ROOM];
    size_t count = 0;
    if (gf2n_rs_find_syndromes(rs, &d, elements_of(rs, room, block, length), length)) {
        if (!gf2n_rs_find_locator(rs, &d, length, erasures, erasure_count) ||
            !gf2n_rs_find_roots(rs, &d, length))
            return GF2N_ERR_CORRUPT;
        gf2n_rs_find_errors(rs, &d);
        if (rs->has_dual_basis)
            translate(d.errors, rs->to_byte, d.errors, d.key.degree);
        count = mend(&d, block, length, changed);
    }
    if (changed_count != NULL)
        *changed_count = count;
    return GF2N_OK;
}
