/* What compiled loops call from inside their bodies. Like abi.h, this outlives releases. */
#ifndef ACCEL_COMPILED_H
#define ACCEL_COMPILED_H

/* Takes the place of glibc's __assert_fail. Of several host threads that fail, only the one with
   the earliest iteration reports it. */
_Noreturn void accel_assert_fail(const char *assertion, const char *file, unsigned line,
                                 const char *function);

/* Whether the caller is one of the host threads of a loop, so that `atomic` must be obeyed. */
int accel_is_concurrent(void);

#endif
