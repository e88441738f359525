/* A panel holds, in local memory, one value of an inner loop for a tile's positions along one axis
   and a few iterations. It has two halves: the group fills one while it uses the other. */
#ifndef ACCEL_SCHEDULE_PANELS_H
#define ACCEL_SCHEDULE_PANELS_H

#include "codegen/schedule/blocking/slices.h"

enum { MOST_PANELS = 8 };

struct panel {
    struct air_value *value;
    unsigned axis, bytes;
    bool is_read_by_index; /* its loads are nearer along the loop than along the axis */
    struct air_value *region;
};

struct panels {
    const struct air_value *loop;
    unsigned depth; /* how many iterations a half has */
    unsigned count;
    struct panel items[MOST_PANELS];
    bool *is_covered; /* by id: the panels' values, and what only they need */
};

/* Returns false if the loop has none, or they do not fit. */
bool panels_open(struct jam *jam, const struct air_value *loop, struct panels *panels);

/* The thread's share of the iterations from `first` on. `last`, unless null, stands for later ones.
 */
air_values panels_fetch(struct jam *jam, const struct panels *panels, struct air_value *first,
                        struct air_value *last);
/* `half` is an i32. */
void panels_store(struct jam *jam, const struct panels *panels, struct air_value *half,
                  air_values share);

/* A place in a panel: an i32 offset, and constants that are added to it. */
struct air_value *panel_offset(struct jam *jam, const struct panels *panels,
                               const struct panel *panel, struct air_value *half,
                               struct air_value *step, struct air_value *place);
struct air_value *panel_load(struct jam *jam, const struct panel *panel, struct air_value *offset,
                             unsigned step, unsigned place);

#endif
