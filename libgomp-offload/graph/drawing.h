/* One execution of a graph, as ACCEL_DUMP shows it: its tasks, and the arrays that order them. */
#ifndef ACCEL_DRAWING_H
#define ACCEL_DRAWING_H

#include "libgomp-offload/loop.h"
#include "libgomp-offload/residence/byte-set.h"

/* The texts that a drawing is given must last. A task that runs many times is drawn once. */
struct drawing {
    const char *name;
    size_t task_count, loop_count, edge_count, access_count;
    const char **tasks;
    struct drawn_loop {
        size_t task;
        const struct loop *origin;
        const char *device;
        bool is_known; /* what it reaches */
    } * loops;
    /* One for each pair of arrays. */
    struct drawn_edge {
        size_t from, to;
        const char *from_array, *to_array;
    } * edges;
    /* What has not been overwritten since. */
    struct drawn_access {
        size_t task;
        const char *array;
        bool writes;
        struct byte_set bytes;
    } * accesses;
};

struct drawing *drawing_new(const char *name);
void drawing_free(struct drawing *drawing);

/* Returns its number. */
size_t drawing_add_task(struct drawing *drawing, const char *name);
/* `plan` is evaluated and has its rows, or is null. */
void drawing_add_loop(struct drawing *drawing, size_t task, const struct loop *loop,
                      const char *device, const struct plan *plan);

#endif
