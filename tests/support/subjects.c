#include "support/subjects.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "field_list.h"
#include "support/random.h"
#include "support/typed_fields.h"

static subject *subjects;
static int count;

#define TOWER(id, degree, base_bits, modulus) {degree, GF2N_BASIS_TOWER##base_bits, modulus},

const listed_tower listed_towers[] = {GF2N_EACH_TOWER(TOWER){0, GF2N_BASIS_POLYNOMIAL, NULL}};

/* Takes the outcome of a call that may have made the field. */
static void add(const char *field_id, gf2n_status status, gf2n_field *field) {
    if (status == GF2N_ERR_UNSUPPORTED)
        return;
    subject *grown = realloc(subjects, (size_t)(count + 1) * sizeof *subjects);
    if (status != GF2N_OK || grown == NULL)
        abort();
    subjects = grown;
    subject *s = &subjects[count++];
    snprintf(s->name, sizeof s->name, "%s/%s", field_id,
             gf2n_backend_name(gf2n_field_backend(field)));
    s->field = field;
    s->size = gf2n_field_element_size(field);
    reference_open(&s->ref, gf2n_field_modulus(field));
}

static bool is_left_out(gf2n_backend backend) {
    return backend >= GF2N_BACKEND_COMB && backend <= GF2N_BACKEND_GF16_LOG &&
           getenv("GF2N_TEST_SKIP_TABLE_BACKENDS") != NULL;
}

/* Opens the field by its modulus if that is given, and otherwise by its degree and basis. */
static void add_every_backend(const char *id, const char *modulus, unsigned degree,
                              gf2n_basis basis) {
    for (gf2n_backend backend = 0; gf2n_backend_name(backend) != NULL; backend++) {
        if (is_left_out(backend))
            continue;
        gf2n_field *field = NULL;
        const gf2n_status status = modulus != NULL
                                       ? gf2n_field_new_modulus(&field, modulus, backend)
                                       : gf2n_field_new(&field, degree, basis, backend);
        add(id, status, field);
    }
}

static bool is_listed(unsigned degree) {
    for (int i = 0; i < typed_field_count; i++)
        if (typed_fields[i].degree == degree)
            return true;
    for (const listed_tower *tower = listed_towers; tower->degree != 0; tower++)
        if (tower->degree == degree)
            return true;
    return false;
}

static void add_degree(unsigned degree) {
    for (int i = 0; i < typed_field_count; i++)
        if (typed_fields[i].degree == degree)
            add_every_backend(typed_fields[i].id, typed_fields[i].modulus, degree,
                              GF2N_BASIS_POLYNOMIAL);
    char id[16];
    snprintf(id, sizeof id, "%u", degree);
    for (gf2n_basis basis = GF2N_BASIS_TOWER8; basis <= GF2N_BASIS_NORMAL; basis++)
        add_every_backend(id, NULL, degree, basis);
}

int subject_count(void) {
    if (count == 0)
        for (unsigned degree = 2; degree <= 8 * MAX_ELEMENT_SIZE; degree++)
            if (is_listed(degree))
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
    return standard != NULL &&
           strcmp(gf2n_field_modulus(standard), gf2n_field_modulus(s->field)) == 0;
}
