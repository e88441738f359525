/* Block arguments and carried values, seen with the instructions that feed them. */
#ifndef ACCEL_PASSES_ARGUMENTS_H
#define ACCEL_PASSES_ARGUMENTS_H

#include "codegen/air/graph.h"

/* The `next` and `break` instructions of a loop. */
air_values loop_endings(struct air_function *function, const struct air_value *loop);
/* The jumps to a block that has arguments. */
air_values jumps_to(struct air_function *function, const struct air_block_facts *flow,
                    const struct air_block *block);
/* Where an `arg` stands among its block's. */
unsigned argument_index(const struct air_value *argument);

/* These take the value out of all that passes it. Its own users must be replaced or dead. */
void remove_argument(air_values jumps, struct air_value *argument, struct air_value *replacement);
void remove_carried(struct air_function *function, struct air_value *loop, unsigned index,
                    struct air_value *replacement);

#endif
