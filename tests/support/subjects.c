#include "support/subjects.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/random.h"
#include "support/typed_fields.h"

static subject *subjects;
static int count;

static void add(const char *field_id, gf2n_field *field) {
    subject *grown = realloc(subjects, (size_t)(count + 1) * sizeof *subjects);
    if (grown == NULL)
        abort();
    subjects = grown;
    subject *s = &subjects[count++];
    snprintf(s->name, sizeof s->name, "%s/%s", field_id,
             gf2n_backend_name(gf2n_field_backend(field)));
    s->field = field;
    s->size = gf2n_field_element_size(field);
    reference_open(&s->ref, gf2n_field_modulus(field));
}

static void add_every_backend(const typed_field *typed) {
    for (gf2n_backend backend = 0; gf2n_backend_name(backend) != NULL; backend++) {
        for (gf2n_basis basis = 0; basis <= GF2N_BASIS_NORMAL; basis++) {
            gf2n_field *field = NULL;
            const gf2n_status status = gf2n_field_new(&field, typed->degree, basis, backend);
            if (status == GF2N_OK)
                add(typed->id, field);
            else if (status != GF2N_ERR_UNSUPPORTED)
                abort();
        }
    }
}

int subject_count(void) {
    if (count == 0)
        for (int i = 0; i < typed_field_count; i++)
            add_every_backend(&typed_fields[i]);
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
