/* In `first < 0 && n % k[i] == 0`, the sequential loop skips the rest once it has a match. Threads
   do not know of that match, so the work that it would skip has to be harmless. */
#ifndef ACCEL_ANALYSIS_SKIPPED_H
#define ACCEL_ANALYSIS_SKIPPED_H

#include "codegen/analysis/web.h"

/* Flags the loads and divisions that a carried value decides on, while its branches are there. */
void flag_skipped(struct analysis *analysis);
/* Whether the branches of a sway may skip a loop that has no count or a loaded one, and so might
   not end. */
bool skips_open_loop(const struct web *sway);
/* Refuses a flagged load that nothing can keep within its local array. More of them may show once
   regions are bound. */
bool check_skipped_local_loads(struct analysis *analysis);
/* Has those divisions divide by 1 where they would trap. The model must be done with. */
bool disarm_skipped_divisions(struct analysis *analysis);

#endif
