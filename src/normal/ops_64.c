/* One normal-basis element at a time, of any degree. */
#include "core/looped.h"

#include "normal/ops.h"
