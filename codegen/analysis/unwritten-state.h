/* What unwritten.c and lists.c share. */
#ifndef ACCEL_ANALYSIS_UNWRITTEN_STATE_H
#define ACCEL_ANALYSIS_UNWRITTEN_STATE_H

#include "codegen/analysis/unwritten.h"

struct unwritten {
    struct model *model;
    const struct air_value *region;
    struct layout layout;
    struct air_value *scope;
    bool follows_data;
    air_values subscripts;       /* stand-ins, one for each axis */
    struct air_value *completed; /* a stand-in for how many iterations of a loop have ended */
    unsigned block_count;
    isl_set **at_start; /* by block id, since its body began; made on demand */
    isl_set **written;  /* by the id of a loop's first block; likewise */
    isl_set **in_all;   /* the same for a whole run of the loop */
};

/* The set, or nothing if it may be too large. */
isl_set *exactly(struct model *model, struct condition condition);
struct poly stand_in(struct air_value *value);
/* low <= poly < high */
struct condition from_up_to(struct model *model, struct poly low, struct poly poly,
                            struct poly high);
/* Eliminates the atoms inside `loop`, but for `kept`, after adding what is known of them. */
isl_set *without_inner_atoms(struct model *model, isl_set *set, const struct air_value *loop,
                             const struct air_value *kept);

bool is_counted_store(const struct unwritten *unwritten, const struct air_value *value);
/* What is left unwritten from the start of the block's body up to `end`, which is in the block. */
isl_set *up_to(struct unwritten *unwritten, const struct air_block *block,
               const struct air_value *end);

/* lists.c: what a loop has appended to lists when it ends, whichever of its iterations did so. */
isl_set *appended_by(struct unwritten *unwritten, struct air_value *loop);

#endif
