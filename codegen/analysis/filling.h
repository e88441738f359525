/* Whether each iteration of a loop fills an array before it reads it. */
#ifndef ACCEL_ANALYSIS_FILLING_H
#define ACCEL_ANALYSIS_FILLING_H

#include "codegen/analysis/model.h"

/* In which launches something may be so, as an i1 of the host. */
struct risk {
    struct air_value *test;
    bool is_usual; /* it is in every launch to speak of */
};

struct filling {
    struct risk reads_old;  /* an iteration reads a byte that it has not written */
    struct risk depends;    /* and the loop writes that byte */
    struct risk loses_last; /* the last iteration leaves out a byte that another writes */
};

/* `scope` is a loop that holds all of the array's accesses, but for held ones. */
struct filling prove_filled(struct analysis *analysis, const struct array *array,
                            struct air_value *scope);

struct risk known_risk(struct analysis *analysis, bool is_there);
bool is_ruled_out(struct risk risk);
/* Whether all three are ruled out. */
bool is_riskless(struct filling proof);

#endif
