/* A kernel's control flow as labels, jumps and copies between variables. */
#ifndef ACCEL_TARGET_WALK_H
#define ACCEL_TARGET_WALK_H

#include "codegen/target/writer.h"

/* Writes every statement of the writer's kernel. */
void walk_kernel(struct writer *writer);

#endif
