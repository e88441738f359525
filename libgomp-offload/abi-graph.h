/* What `graph` and `task` compile to. Part of the ABI, like abi.h. These calls neither begin nor
   end a hold, and leave errno alone. */
#ifndef ACCEL_ABI_GRAPH_H
#define ACCEL_ABI_GRAPH_H

#include "libgomp-offload/abi.h"

/* One directive. The plugin emits these as writable static data. */
struct accel_node {
    uint32_t version; /* first in every version */
    uint32_t line;
    const char *file;
    const char *name; /* the `name` clause, else null */
    void *state;      /* null at first; the runtime's own */
};

/* `device` is the clause, else null. The end is called on every way out but longjmp. */
void accel_graph_begin(struct accel_node *graph, const char *device);
void accel_graph_end(struct accel_node *graph);
void accel_task_begin(struct accel_node *task, const char *device);
void accel_task_end(struct accel_node *task);

#endif
