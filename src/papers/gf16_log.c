/* One tower's GF16_LOG backend. */
#include "core/instance.h"
#include "papers/subfield_logs.h"

#include "papers/tower_field.h"

DEFINE_TOWER_BACKEND(gf16_log, "gf16-log", GF2N_BACKEND_GF16_LOG);
