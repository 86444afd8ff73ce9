/* One tower's GF8_FULL backend. */
#include "backend/instance.h"
#include "kernel/base_products.h"

#include "backend/tower_field.h"

DEFINE_TOWER_BACKEND(gf8_full, "gf8-full", GF2N_BACKEND_GF8_FULL);
