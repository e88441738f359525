/* Linked into a program, this makes its descriptors of one kind those of a later release: the
   version rises, and all else becomes unreadable. A macro chooses the kind. */
#include "libgomp-offload/abi-data.h"
#include "libgomp-offload/abi-graph.h"
#include "libgomp-offload/abi-summary.h"

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define REAL(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))
#define RENEWED(descriptor)                                                                        \
    (memset(descriptor, 0xee, sizeof *(descriptor)),                                               \
     (descriptor)->version = ACCEL_ABI_VERSION + 1, is_used = true, descriptor)

static bool is_used;

__attribute__((destructor)) static void check_use(void)
{
    if (!is_used)
        puts("the program has no such descriptor");
}

#if defined NEWER_DATA
void accel_data_begin(struct accel_data *directive, ...)
{
    REAL(accel_data_begin)(RENEWED(directive));
}
#elif defined NEWER_GRAPH
void accel_graph_begin(struct accel_node *graph, const char *device)
{
    REAL(accel_graph_begin)(RENEWED(graph), device);
}

void accel_task_begin(struct accel_node *task, const char *device)
{
    REAL(accel_task_begin)(RENEWED(task), device);
}
#elif defined NEWER_HOST_LOOP
void accel_hold_loop(struct accel_summary *summary, const uint64_t *slots)
{
    REAL(accel_hold_loop)(RENEWED(summary), slots);
}
#else
/* The other loops stay as they are, and leave their data on the device. */
int accel_launch(struct accel_loop *loop, uint64_t *slots, int enabled, const char *device,
                 int keeps, struct accel_hold *hold)
{
    bool is_chosen = loop->version == ACCEL_ABI_VERSION && strcmp(loop->name, "second") == 0;
    return REAL(accel_launch)(is_chosen ? RENEWED(loop) : loop, slots, enabled, device, keeps,
                              hold);
}
#endif
