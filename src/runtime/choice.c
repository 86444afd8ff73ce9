#include "runtime/choice.h"

#include "cpu/cpu.h"
#include "gf256/choice.h"
#include "region/choice.h"
#include "run_time_isa_list.h"
#include "runtime/medium.h"

typedef struct ops_pair {
    const gf2n_ops *vector, *scalar;
} ops_pair;

#define DECLARE(isa, scalar_isa)                                                                   \
    extern const gf2n_ops gf2n_run_time_1_##isa, gf2n_run_time_2_##isa, gf2n_run_time_long_##isa,  \
        gf2n_normal_4_##isa, gf2n_normal_16_##isa;
#define DECLARE_SCALAR(isa)                                                                        \
    extern const gf2n_ops gf2n_run_time_1_##isa, gf2n_run_time_2_##isa, gf2n_montgomery_##isa,     \
        gf2n_normal_64_##isa;
#define DECLARE_MEDIUM(isa, scalar_isa)                                                            \
    extern const gf2n_ops gf2n_run_time_medium_##isa, gf2n_run_time_medium_##scalar_isa;

GF2N_EACH_VECTOR_ISA(DECLARE_MEDIUM)
GF2N_EACH_ARRAY_ISA(DECLARE)
GF2N_EACH_SCALAR_ISA(DECLARE_SCALAR)
extern const gf2n_ops gf2n_run_time_comb, gf2n_reyhani, gf2n_reyhani_modified, gf2n_toeplitz2,
    gf2n_toeplitz3;

/* Each list has the best first, and ends with plain C. */

#define ONE_WORD(isa, scalar_isa) {&gf2n_run_time_1_##isa, &gf2n_run_time_1_##scalar_isa},
#define TWO_WORDS(isa, scalar_isa) {&gf2n_run_time_2_##isa, &gf2n_run_time_2_##scalar_isa},
#define MORE_WORDS(isa, scalar_isa) {&gf2n_run_time_long_##isa, &gf2n_run_time_long_##isa},
#define MEDIUM(isa, scalar_isa) {&gf2n_run_time_medium_##isa, &gf2n_run_time_medium_##scalar_isa},
#define MONTGOMERY(isa) {&gf2n_montgomery_##isa, &gf2n_montgomery_##isa},
#define NORMAL_4(isa, scalar_isa) {&gf2n_normal_4_##isa, &gf2n_normal_64_##scalar_isa},
#define NORMAL_16(isa, scalar_isa) {&gf2n_normal_16_##isa, &gf2n_normal_64_##scalar_isa},
#define NORMAL_64(isa) {&gf2n_normal_64_##isa, &gf2n_normal_64_##isa},

static const ops_pair one_word[] = {GF2N_EACH_ARRAY_ISA(ONE_WORD)};
static const ops_pair two_words[] = {GF2N_EACH_ARRAY_ISA(TWO_WORDS)};
static const ops_pair more_words[] = {GF2N_EACH_ARRAY_ISA(MORE_WORDS)};
static const ops_pair medium[] = {GF2N_EACH_VECTOR_ISA(MEDIUM) MORE_WORDS(portable, portable)};
static const ops_pair montgomery[] = {GF2N_EACH_SCALAR_ISA(MONTGOMERY)};
static const ops_pair normal_4[] = {GF2N_EACH_VECTOR_ISA(NORMAL_4) NORMAL_64(portable)};
static const ops_pair normal_16[] = {GF2N_EACH_VECTOR_ISA(NORMAL_16) NORMAL_64(portable)};
static const ops_pair normal_64[] = {GF2N_EACH_SCALAR_ISA(NORMAL_64)};

static ops_pair first_within(const ops_pair *list, unsigned features) {
    while ((list->vector->needs & ~features) != 0)
        list++;
    return *list;
}

static ops_pair alone(const gf2n_ops *ops) {
    return (ops_pair){ops, ops};
}

static ops_pair for_polynomial_basis(unsigned words, gf2n_backend backend) {
    const ops_pair *list = words == 1 ? one_word : words == 2 ? two_words : more_words;
    const ops_pair best = first_within(list, gf2n_cpu());
    switch (backend) {
    case GF2N_BACKEND_AUTO: return best;
    case GF2N_BACKEND_PORTABLE: return first_within(list, 0);
    case GF2N_BACKEND_CLMUL: return best.vector->needs != 0 ? best : alone(NULL);
    case GF2N_BACKEND_COMB: return alone(&gf2n_run_time_comb);
    case GF2N_BACKEND_MONTGOMERY: return first_within(montgomery, gf2n_cpu());
    default: return alone(NULL);
    }
}

static ops_pair for_normal_basis(unsigned words, gf2n_backend backend) {
    const ops_pair *list = words == 4 ? normal_4 : words <= 16 ? normal_16 : normal_64;
    switch (backend) {
    case GF2N_BACKEND_AUTO: return first_within(list, gf2n_cpu());
    case GF2N_BACKEND_REYHANI: return alone(&gf2n_reyhani);
    case GF2N_BACKEND_REYHANI_MODIFIED: return alone(&gf2n_reyhani_modified);
    case GF2N_BACKEND_TOEPLITZ2: return alone(&gf2n_toeplitz2);
    case GF2N_BACKEND_TOEPLITZ3: return alone(&gf2n_toeplitz3);
    default: return alone(NULL);
    }
}

gf2n_field gf2n_choose_ops(unsigned degree, gf2n_basis basis, gf2n_backend backend) {
    const unsigned words = words_for(degree);
    const ops_pair chosen = basis == GF2N_BASIS_NORMAL ? for_normal_basis(words, backend)
                                                       : for_polynomial_basis(words, backend);
    return (gf2n_field){.vector = chosen.vector,
                        .scalar = chosen.scalar,
                        .element_size = (degree + 7) / 8,
                        .backend = backend,
                        .basis = basis,
                        .byte_ops = gf2n_byte_ops_of,
                        .plane_kernel = gf2n_plane_kernel};
}

/* A lone element gains only if it is reduced by shifts. Otherwise it is better spread across a
 * vector, where each of Barrett's products costs half. */
void gf2n_suit_ops_to_modulus(gf2n_field *f) {
    const gf2n_spec *spec = f->spec;
    if (spec->words < FEWEST_MEDIUM_WORDS || spec->words > MOST_MEDIUM_WORDS ||
        (f->backend != GF2N_BACKEND_AUTO && f->backend != GF2N_BACKEND_CLMUL))
        return;
    const ops_pair best = first_within(medium, gf2n_cpu());
    f->vector = best.vector;
    if (goes_by_shifts(&spec->modulus_tail, spec->words) &&
        goes_by_shifts(&spec->reciprocal_tail, spec->words))
        f->scalar = best.scalar;
}
