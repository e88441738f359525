/* Decides whether a sum of bounded integers, each times a stride, can fall in an interval. */
#ifndef ACCEL_LINEAR_H
#define ACCEL_LINEAR_H

#include <stdbool.h>

enum { LINEAR_MAX_UNKNOWNS = 40 };

__extension__ typedef __int128 wide_int;

/* Both ends are included. */
struct interval {
    wide_int low, high;
};

struct unknown {
    wide_int stride;
    struct interval range;
    bool is_tied;
};

struct linear_problem {
    struct interval target;
    struct interval tied_sum; /* of the two tied unknowns, if there are any */
    bool is_too_large;
    unsigned count;
    struct unknown unknowns[LINEAR_MAX_UNKNOWNS];
};

struct interval interval_intersect(struct interval one, struct interval other);

/* Strides and bounds must be below 2^66 in size. */
void linear_start(struct linear_problem *problem, struct interval target);
void linear_add(struct linear_problem *problem, wide_int stride, struct interval range);
/* Adds two unknowns whose plain sum must lie in `sum`. At most once in a problem. */
void linear_add_tied(struct linear_problem *problem, struct unknown one, struct unknown other,
                     struct interval sum);

/* False only if there is no solution. True also if the search gives up, or if a sum could wrap
   around 64 bits. */
bool linear_may_have_solution(const struct linear_problem *problem);

#endif
