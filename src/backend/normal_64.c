/* One normal-basis element at a time, of any degree. */
#include "kernel/looped.h"

#include "backend/normal_ops.h"
