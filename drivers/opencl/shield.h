/* As they start and compile, OpenCL implementations and their LLVM install signal handlers, which
   would swallow the program's own signals, and seed `rand`, which would change its results.
   Bracketing those calls leaves the program both as they were. */
#ifndef ACCEL_OPENCL_SHIELD_H
#define ACCEL_OPENCL_SHIELD_H

/* Call both on one thread. The brackets of different threads may overlap. */
void shield_raise(void);
void shield_lower(void);

#endif
