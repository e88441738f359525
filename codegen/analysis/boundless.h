/* Accesses of which there is no telling what they reach. No device can be given their data, but
   host threads can run them if they cannot meet another iteration's writes. */
#ifndef ACCEL_ANALYSIS_BOUNDLESS_H
#define ACCEL_ANALYSIS_BOUNDLESS_H

#include "codegen/analysis/state.h"

/* Keeps the loop on host threads, or refuses it. Returns false in the second case. */
bool accept_boundless(struct analysis *analysis, const struct air_value *access);

#endif
