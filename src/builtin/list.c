/* Finding a field of the manifest. This stands apart from new.c so that a static link that calls
 * only gf2n_field_get takes none of the table backends. */
#include "builtin/builtin.h"
#include "field_list.h"

#define DECLARE(id, degree, by, modulus) extern const gf2n_builtin gf2n_##id##_builtin_field;
#define ENTRY(id, degree, by, modulus) {degree, &gf2n_##id##_builtin_field},

GF2N_EACH_FIELD(DECLARE)

static const struct {
    unsigned degree;
    const gf2n_builtin *field;
} builtins[] = {GF2N_EACH_FIELD(ENTRY)};

const gf2n_builtin *gf2n_builtin_find(unsigned degree, const uint64_t *tail) {
    for (size_t i = 0; i < GF2N_COUNT(builtins); i++) {
        const gf2n_builtin *field = builtins[i].field;
        if (builtins[i].degree == degree &&
            (tail != NULL ? has_modulus_tail(field->handles, tail) : field->is_default))
            return field;
    }
    return NULL;
}

const gf2n_field *gf2n_field_get(unsigned degree) {
    const gf2n_builtin *builtin = gf2n_builtin_find(degree, NULL);
    return builtin != NULL ? gf2n_builtin_best(builtin) : NULL;
}
