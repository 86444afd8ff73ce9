/* Every pairing of a field or tower of the manifest and a backend that the library will open on
 * this CPU, and a choice of fields that are made at run time, all in order of degree. Tests and
 * benchmarks loop over these, so a new field or backend joins them by existing. */
#ifndef GF2N_REFERENCE_SUBJECTS_H
#define GF2N_REFERENCE_SUBJECTS_H

#include <gf2n/gf2n.h>

#include "reference/reference.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct subject {
    char name[96]; /* "64/auto", "8_aes/comb", "64/gf16-log", "233-normal/auto" */
    gf2n_field *field;
    reference ref;
    size_t size; /* of an element */
    bool is_in_manifest;
} subject;

/* The reference arithmetic of any handle's field. */
reference reference_for(const gf2n_field *f);

/* The first value of the enum that names no backend. */
int past_the_last_backend(void);

/* Leaves out most of the subjects that are the same code on every CPU, for a program that runs once
 * for each CPU tier. It must come before the first call below. */
void keep_only_cpu_specific_subjects(void);
/* Likewise, for a quick run in plain C, where PORTABLE only repeats AUTO. It keeps that and the
 * papers' backends for only two of the built-in degrees. */
void keep_a_sample_of_backends(void);

int subject_count(void);

/* Also seeds the random data, so that a test's input depends on nothing that ran before it. */
const subject *subject_at(int index);

static inline bool has_erasure_codes(const subject *s) {
    return s->ref.degree % 8 == 0 && s->ref.degree <= 128;
}

/* Whether it has the basis and modulus of gf2n_field_get. */
bool is_default_field(const subject *s);

typedef struct listed_tower {
    unsigned degree;
    gf2n_basis basis;
    const char *modulus;
} listed_tower;

/* The towers of the manifest, and then one of degree 0. */
extern const listed_tower listed_towers[];

#define MATRIX_COUNT (GF2N_MATRIX_LIBERASURECODE + 1)

#ifdef __cplusplus
}
#endif

#endif
