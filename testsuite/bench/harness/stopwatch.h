/* Times the part of a whole program that uses the device. The plugin cannot see into these calls,
   so all results are back on the host when the stopwatch stops. */
#ifndef ACCEL_BENCH_STOPWATCH_H
#define ACCEL_BENCH_STOPWATCH_H

#ifdef __cplusplus
extern "C" {
#endif

/* First starts the device that ACCEL_DEVICE names. `auto` is left to decide for itself. */
void start_stopwatch(void);
/* Prints "work_s SECONDS" on standard error. */
void stop_stopwatch(void);

#ifdef __cplusplus
}
#endif

#endif
