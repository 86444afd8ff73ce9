#include "reference/subjects.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "field_list.h"
#include "reference/random.h"
#include "reference/typed_fields.h"

static subject *subjects;
static int count;
static bool only_cpu_specific, samples_backends;

#define TOWER(id, degree, base_bits, modulus) {degree, GF2N_BASIS_TOWER##base_bits, modulus},

const listed_tower listed_towers[] = {GF2N_EACH_TOWER(TOWER){0, GF2N_BASIS_POLYNOMIAL, NULL}};

#define ONLY(backend) (1U << GF2N_BACKEND_##backend)

enum {
    FASTEST = ONLY(AUTO),
    BOTH_MULTIPLIERS = ONLY(AUTO) | ONLY(PORTABLE),
    EVERY_BACKEND = INT_MAX,
    EVERY_METHOD = EVERY_BACKEND & ~ONLY(CLMUL), /* that one is AUTO's code, where it opens */
    SAME_ON_EVERY_CPU = EVERY_BACKEND & ~(ONLY(AUTO) | ONLY(CLMUL) | ONLY(MONTGOMERY))
};

typedef struct candidate {
    const char *id;
    unsigned degree;
    gf2n_basis basis;
    const char *modulus; /* NULL to open it by its degree and basis */
    unsigned backends;   /* a bit for each */
} candidate;

/* One for each way of laying out an element and of reducing a product. tests/runtime goes through
 * many more fields, less deeply. */
static const candidate run_time_fields[] = {
    {"2-sparse", 2, GF2N_BASIS_POLYNOMIAL, "0x7", FASTEST},
    {"6-normal", 6, GF2N_BASIS_NORMAL, NULL, EVERY_METHOD},
    {"7-dense", 7, GF2N_BASIS_POLYNOMIAL, "0xfd", FASTEST},
    {"8-ccsds", 8, GF2N_BASIS_POLYNOMIAL, "0x187", EVERY_METHOD},
    {"13-sparse", 13, GF2N_BASIS_POLYNOMIAL, "13,4,3,1,0", FASTEST},
    {"24-dense", 24, GF2N_BASIS_POLYNOMIAL, "0x1bc1e3b", BOTH_MULTIPLIERS},
    {"32-minisketch", 32, GF2N_BASIS_POLYNOMIAL, "32,7,3,2,0", FASTEST},
    {"40-sparse", 40, GF2N_BASIS_POLYNOMIAL, "40,5,4,3,0", FASTEST},
    {"64-dense", 64, GF2N_BASIS_POLYNOMIAL, "0x1b31a5bf371f970cf", EVERY_METHOD},
    {"65-sparse", 65, GF2N_BASIS_POLYNOMIAL, "65,18,0", BOTH_MULTIPLIERS},
    {"65-normal", 65, GF2N_BASIS_NORMAL, NULL, FASTEST},
    {"88-dense", 88, GF2N_BASIS_POLYNOMIAL, "0x1b8109a4ff1a00144941663", FASTEST},
    {"128-polyval", 128, GF2N_BASIS_POLYNOMIAL, "128,127,126,121,0", FASTEST | ONLY(CLMUL)},
    {"129-dense", 129, GF2N_BASIS_POLYNOMIAL, "0x370f5fafefb2114c018923f6565d3e199", EVERY_METHOD},
    {"134-normal", 134, GF2N_BASIS_NORMAL, NULL, EVERY_METHOD},
    {"233-normal", 233, GF2N_BASIS_NORMAL, NULL, FASTEST},
    {"320-sparse", 320, GF2N_BASIS_POLYNOMIAL, "320,4,3,1,0", BOTH_MULTIPLIERS},
};

reference reference_for(const gf2n_field *f) {
    reference ref;
    if (gf2n_field_basis(f) == GF2N_BASIS_NORMAL)
        reference_open_normal(&ref, gf2n_field_degree(f));
    else
        reference_open(&ref, gf2n_field_modulus(f));
    return ref;
}

int past_the_last_backend(void) {
    gf2n_backend backend = 0;
    while (gf2n_backend_name(backend) != NULL)
        backend++;
    return (int)backend;
}

static void add(const candidate *c, gf2n_backend backend, bool is_in_manifest) {
    gf2n_field *field = NULL;
    const gf2n_status status = c->modulus != NULL
                                   ? gf2n_field_new_modulus(&field, c->modulus, backend)
                                   : gf2n_field_new(&field, c->degree, c->basis, backend);
    if (status == GF2N_ERR_UNSUPPORTED)
        return;
    subject *grown = realloc(subjects, (size_t)(count + 1) * sizeof *subjects);
    if (status != GF2N_OK || grown == NULL)
        abort();
    subjects = grown;
    subject *s = &subjects[count++];
    snprintf(s->name, sizeof s->name, "%s/%s", c->id, gf2n_backend_name(backend));
    s->field = field;
    s->size = gf2n_field_element_size(field);
    s->is_in_manifest = is_in_manifest;
    s->ref = reference_for(field);
}

static void add_backends(candidate c, bool is_in_manifest) {
    if (samples_backends && c.degree != 32 && c.degree != 163)
        c.backends &= is_in_manifest ? FASTEST : ~ONLY(PORTABLE);
    if (only_cpu_specific) {
        /* A small built-in field's portable code stays, to compare erasure codes with. */
        const bool is_small = c.degree <= 128;
        c.backends &=
            ~(unsigned)SAME_ON_EVERY_CPU | (is_in_manifest && is_small ? ONLY(PORTABLE) : 0);
        /* Without a multiplier, only the byte kernels differ from plain C. */
        if (c.degree > 32 && strstr(gf2n_cpu_features(), "mul") == NULL)
            return;
        if (!is_small)
            c.backends &= ~ONLY(CLMUL);
    }
    for (gf2n_backend backend = 0; gf2n_backend_name(backend) != NULL; backend++)
        if (c.backends >> backend & 1)
            add(&c, backend, is_in_manifest);
}

static void add_degree(unsigned degree) {
    /* MONTGOMERY has no code of a built-in field's own. */
    const unsigned backends = EVERY_BACKEND & ~ONLY(MONTGOMERY);
    for (const typed_field *t = typed_fields; t < typed_fields + typed_field_count; t++)
        if (t->degree == degree)
            add_backends((candidate){t->id, degree, GF2N_BASIS_POLYNOMIAL, t->modulus, backends},
                         true);
    char id[16];
    snprintf(id, sizeof id, "%u", degree);
    for (gf2n_basis basis = GF2N_BASIS_TOWER8; basis <= GF2N_BASIS_TOWER16; basis++)
        add_backends((candidate){id, degree, basis, NULL, backends}, true);
    for (size_t i = 0; i < sizeof run_time_fields / sizeof run_time_fields[0]; i++)
        if (run_time_fields[i].degree == degree)
            add_backends(run_time_fields[i], false);
}

void keep_only_cpu_specific_subjects(void) {
    only_cpu_specific = true;
}

void keep_a_sample_of_backends(void) {
    samples_backends = true;
}

int subject_count(void) {
    if (count == 0)
        for (unsigned degree = 2; degree <= 8 * MAX_ELEMENT_SIZE; degree++)
            add_degree(degree);
    return count;
}

const subject *subject_at(int index) {
    if (index >= subject_count())
        abort();
    uint64_t seed = 0;
    for (const char *c = subjects[index].name; *c != '\0'; c++)
        seed = seed * 131 + (uint8_t)*c;
    random_seed(seed);
    return &subjects[index];
}

bool is_default_field(const subject *s) {
    const gf2n_field *standard = gf2n_field_get(s->ref.degree);
    return s->is_in_manifest && standard != NULL &&
           strcmp(gf2n_field_modulus(standard), gf2n_field_modulus(s->field)) == 0;
}
