/* PoCL and its LLVM install signal handlers as they start and compile, which would swallow the
   program's own signals. Bracketing those calls puts the program's handlers back. */
#ifndef ACCEL_OPENCL_SIGNALS_H
#define ACCEL_OPENCL_SIGNALS_H

/* Call both on one thread. The brackets of different threads may overlap. */
void signals_save(void);
void signals_restore(void);

#endif
