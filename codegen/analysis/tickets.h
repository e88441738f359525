/* A ticket is what an atomic addition gives, if the loop changes that counter only by constants of
   one sign. No two tickets from one counter are equal, which is what makes `out[count++] = x`
   parallel. */
#ifndef ACCEL_ANALYSIS_TICKETS_H
#define ACCEL_ANALYSIS_TICKETS_H

#include "codegen/analysis/model.h"

bool is_ticket(const struct analysis *analysis, const struct air_value *value);
/* Whether an access is an atomic on a region whose tickets the loop uses. */
bool draws_tickets(const struct analysis *analysis, const struct air_value *access);

/* Keeps the meetings of two iterations of `loop` in which their tickets differ. Takes the set. */
isl_set *with_distinct_tickets(struct analysis *analysis, const struct air_value *loop,
                               isl_set *meetings);

/* The values of a ticket whose counters start within `first`; unbounded if there is no telling how
   many are drawn. */
struct range ticket_range(struct analysis *analysis, const struct air_value *ticket,
                          struct range first);

#endif
