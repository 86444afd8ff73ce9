/* For a source file that CMake compiles once per field. The field's generated header defines
 * GF2N_FIELD_ID, GF2N_DEGREE, GF2N_WORDS and the constant field_spec. */
#ifndef GF2N_CORE_INSTANCE_H
#define GF2N_CORE_INSTANCE_H

#include "base/compiler.h"
#include "core/spec.h"

#include GF2N_FIELD_HEADER

#define SPEC (&field_spec)

/* The name of what one instance exports, such as gf2n_64_scalar_pclmul. */
#define INSTANCE_NAME(unit, isa) GF2N_PASTE(gf2n_, GF2N_FIELD_ID, _##unit##_, isa)

#endif
