/* PinSketch in GF(2^64): two sets of nonzero numbers that differ in up to 4 find which, by sending
 * 32 bytes, however large they are. The bytes are those of minisketch. With more differences the
 * answer is nearly always a refusal, but it can be wrong: spare capacity makes that rarer.
 *
 *     cc pinsketch.c $(pkg-config --cflags --libs gf2n)
 */
#include <gf2n/gf2n.h>

#include <inttypes.h>
#include <stdio.h>

enum { CAPACITY = 4, SUMS = 2 * CAPACITY, SIZE = 8 };

/* The sums of the members' powers 1, 3, 5 and so on. Adding a member twice removes it. */
typedef struct sketch {
    uint8_t sums[CAPACITY][SIZE];
} sketch;

static void add_member(sketch *s, gf2n64_t member) {
    const gf2n64_t square = gf2n64_sqr(member);
    for (size_t i = 0; i < CAPACITY; i++, member = gf2n64_mul(member, square))
        gf2n64_store(s->sums[i], gf2n64_load(s->sums[i]) ^ member);
}

/* The sums of all the powers obey a recurrence whose roots are the members' inverses. */
static gf2n_status list_members(const gf2n_field *f, void *members, size_t *count,
                                const sketch *s) {
    uint8_t sums[SUMS][SIZE];
    for (size_t i = 0; i < CAPACITY; i++) {
        gf2n64_store(sums[2 * i], gf2n64_load(s->sums[i]));
        gf2n_sqr(f, sums[2 * i + 1], sums[i], 1);
    }
    uint8_t locator[SUMS + 1][SIZE];
    size_t terms = 0;
    gf2n_status status = gf2n_poly_recurrence_vartime(f, locator, &terms, sums, SUMS);
    if (status == GF2N_OK)
        status = terms > CAPACITY + 1 ? GF2N_ERR_CORRUPT
                                      : gf2n_poly_roots_vartime(f, members, count, locator, terms);
    if (status != GF2N_OK)
        return status;
    return *count == terms - 1 ? gf2n_inv(f, members, members, *count) : GF2N_ERR_CORRUPT;
}

int main(void) {
    const gf2n_field *f = gf2n_field_get(64);
    const uint64_t spread = 0x9e3779b97f4a7c15;
    sketch ours = {0};
    sketch theirs = {0};
    for (uint64_t i = 1; i <= 1000; i++) {
        add_member(&ours, i * spread);
        add_member(&theirs, i == 1 ? 42 : i * spread);
    }
    printf("We send:");
    for (size_t i = 0; i < sizeof ours; i++)
        printf("%s%02x", i % SIZE == 0 ? " " : "", ours.sums[i / SIZE][i % SIZE]);

    uint8_t members[CAPACITY][SIZE];
    size_t count = 0;
    gf2n_add(f, theirs.sums, theirs.sums, ours.sums, CAPACITY);
    const gf2n_status status = list_members(f, members, &count, &theirs);
    printf("\nOnly one of us has:");
    for (size_t i = 0; status == GF2N_OK && i < count; i++)
        printf(" %" PRIx64, gf2n64_load(members[i]));
    printf("%s\n", status == GF2N_OK ? "" : gf2n_strerror(status));
    return status != GF2N_OK;
}
