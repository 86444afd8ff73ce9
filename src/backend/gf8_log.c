/* One tower's GF8_LOG backend. */
#include "backend/instance.h"
#include "kernel/base_logs.h"

#include "backend/tower_field.h"

DEFINE_TOWER_BACKEND(gf8_log, "gf8-log", GF2N_BACKEND_GF8_LOG);
