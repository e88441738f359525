/* Works out which bytes a loop of host code reaches, so that a hold can make them ready once,
   before the loop starts. The loop itself, and the functions that it calls, stay as they are. */
#ifndef ACCEL_PLUGIN_SUMMARY_SUMMARY_H
#define ACCEL_PLUGIN_SUMMARY_SUMMARY_H

#include "plugin/middle/captures.h"

namespace accel
{

/* Blocks of the current function, with no launch in them or in their callees. All edges from
   elsewhere lead to `header`, which is one of them. Any number of edges may leave. */
struct host_loop {
    basic_block header;
    std::vector<basic_block> blocks;
    location_t location;
};

struct summary {
    /* Why there is none. The text is a clause, such as "it calls 'f', whose effects ...". */
    std::unique_ptr<refusal> declined;
    location_t location = UNKNOWN_LOCATION;
    std::string air;
    struct input {
        capture passed;
        bool is_consulted; /* more is asked of it than where its bytes are */
    };
    std::vector<input> inputs;
    std::vector<tree> changed; /* scalars in memory that the plan takes for mere values */
    unsigned slot_count = 0;
    bool reads_clock = false, reads_anything = false;
    std::string unbounded; /* a clause about a read for which all results come back, if any */
};

/* Changes nothing and prints nothing. Neither the loop nor its callees may be instrumented yet. */
summary summarise(const host_loop &loop);

/* Statements for the loop's entry, to run while the hold is active; they have no branches. They
   announce all that the loop and its callees reach, and their own accesses too, or end the hold.
   Call it in the same function, once the file's launches have been inserted. */
gimple_seq announce_loop(const summary &found);

} // namespace accel

#endif
