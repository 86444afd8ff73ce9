/* One tower's GF16_LOG backend. */
#include "backend/instance.h"
#include "kernel/base_logs.h"

#include "backend/tower_field.h"

DEFINE_TOWER_BACKEND(gf16_log, "gf16-log", GF2N_BACKEND_GF16_LOG);
