/* One tower's GF8_LOG backend. */
#include "core/instance.h"
#include "papers/subfield_logs.h"

#include "papers/tower_field.h"

DEFINE_TOWER_BACKEND(gf8_log, "gf8-log", GF2N_BACKEND_GF8_LOG);
