/* Which tables of functions serve a field that is made at run time. */
#ifndef GF2N_RUNTIME_CHOICE_H
#define GF2N_RUNTIME_CHOICE_H

#include "base/ops.h"

/* Sets f->wide and f->narrow from f's degree, basis and backend. False if there are none for those
 * on this CPU. */
bool gf2n_choose_ops(gf2n_field *f);

/* Makes *out a copy of f, which then owns f's tables. On failure, MEMORY, it frees them. */
gf2n_status gf2n_hand_over(gf2n_field **out, const gf2n_field *f);

#endif
