/* Facts about a function's control flow and uses. Each holds until the function changes. */
#ifndef ACCEL_AIR_GRAPH_H
#define ACCEL_AIR_GRAPH_H

#include "codegen/air/vector.h"

struct air_block_facts {
    air_blocks predecessors;
    /* The nearest other block that every path to this one passes. For the first block of a loop,
       the block that holds the loop. Null for the entry and for unreachable blocks. */
    struct air_block *dominator;
    /* A further dominator, chosen so that a search up the tree takes logarithmic time. */
    const struct air_block *leap;
    unsigned depth; /* in that tree */
    unsigned order; /* in program order */
};

/* Indexed by block id, and living in `arena`'s memory, which may be the function itself. */
struct air_block_facts *air_find_flow(const struct air_function *function,
                                      struct air_function *arena);
bool air_dominates(const struct air_block_facts *flow, const struct air_block *above,
                   const struct air_block *below);

/* The branch that alone leads to a block, or null. */
const struct air_value *air_guard_of(const struct air_block_facts *flow,
                                     const struct air_block *block);

/* Indexed by value id: the users of each value, once for each use. */
air_values *air_find_users(struct air_function *function);

#endif
