/* One tower's GF8_FULL backend. */
#include "core/instance.h"
#include "papers/subfield_products.h"

#include "papers/tower_field.h"

DEFINE_TOWER_BACKEND(gf8_full, "gf8-full", GF2N_BACKEND_GF8_FULL);
