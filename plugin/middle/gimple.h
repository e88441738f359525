/* GCC's headers for working on GIMPLE, and accel's C headers as C++ sees them. */
#ifndef ACCEL_PLUGIN_MIDDLE_GIMPLE_H
#define ACCEL_PLUGIN_MIDDLE_GIMPLE_H

#include "plugin/gcc.h"

#include <backend.h>
#include <gimple.h>

#include <cgraph.h>
#include <gimple-iterator.h>
#include <ssa.h>
#include <tree-cfg.h>

extern "C" {
#include "codegen/air/build.h"
}

#endif
