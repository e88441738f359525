/* Turns the directives of abi-data.h and abi-graph.h into their calls. One that stands before a
   statement becomes

       begin(...); try { statement } finally { end(); } */
#ifndef ACCEL_PLUGIN_FRONT_LOWERING_H
#define ACCEL_PLUGIN_FRONT_LOWERING_H

#include "plugin/front/c-api.h"

namespace accel
{

/* Makes one tree of the statement after each `data` and `task`, with any directives of its own.
   Call it before anything else rewrites the function. */
void group_governed_statements(tree *function_body);

/* For `enter`, `exit` and `update`. */
void lower_standalone(tree *marker);
/* For `data`, `graph` and `task`. */
void lower_around(tree *marker, tree *statement);

} // namespace accel

#endif
