/* GCC's headers that every file needs, in the order that they demand. Include this first. */
#ifndef ACCEL_PLUGIN_GCC_H
#define ACCEL_PLUGIN_GCC_H

#define INCLUDE_ALGORITHM
#define INCLUDE_FUNCTIONAL
#define INCLUDE_MAP
#define INCLUDE_MEMORY
#define INCLUDE_SET
#define INCLUDE_STRING
#define INCLUDE_VECTOR
#include <gcc-plugin.h>

#include <tree.h>

#include <diagnostic-core.h>
#include <fold-const.h>
#include <stringpool.h>

#endif
