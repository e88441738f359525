/* `if (x < low) low = x; else if (x > high) high = x;` makes the maximum depend on the minimum.
   The `else` changes nothing while low <= high, which stays so if it is so at the start. */
#ifndef ACCEL_ANALYSIS_ELSE_IF_H
#define ACCEL_ANALYSIS_ELSE_IF_H

#include "codegen/analysis/state.h"

/* Two values that the outer loop carries, and the strict comparison that orders them. */
struct bracket {
    struct air_value *low, *high;
    enum air_op less;
};

typedef VECTOR(struct bracket) brackets;

/* Drops each such `else`, and has the launch check the start. The loop keeps its meaning only if
   every bracket that is returned then passes `bracket_only_widens`. */
brackets drop_needless_elses(struct analysis *analysis);
bool bracket_only_widens(const struct bracket *bracket, enum reduction_kind low,
                         enum reduction_kind high);

#endif
