/* What graphs and tasks are called. A label lasts, even if its directive is unloaded. Thread-safe.
 */
#ifndef ACCEL_LABEL_H
#define ACCEL_LABEL_H

#include "libgomp-offload/abi-graph.h"
#include "libgomp-offload/graph/pace.h"
#include "libgomp-offload/loop.h"

struct label {
    const char *name;  /* "blur" or "blur.red" */
    const char *graph; /* "blur"; null for a task that the thread reached outside any graph */
    bool is_task;
    /* What ACCEL_DEVICE gives for this name, or else for that of a graph or task around it. */
    const struct choice *rule;
    struct pace pace;
    struct label *next;
};

/* `outer` is the label of the innermost graph or task around the node, or null. */
struct label *label_of(struct accel_node *node, bool is_task, const struct label *outer);

/* The loop under the name that it has there. */
struct loop *label_apply(const struct label *label, struct loop *loop);

#endif
