/* The entry points of abi-graph.h. Each thread has a stack of scopes. Those that longjmp has left
   are found by their place on the thread's own stack, which grows down. */
#include "libgomp-offload/graph/scope.h"

#include "libgomp-offload/graph/dot.h"
#include "libgomp-offload/graph/label.h"
#include "libgomp-offload/graph/lane.h"
#include "libgomp-offload/thread.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/support.h"
#include "libgomp-offload/process.h"

#include <stdlib.h>
#include <string.h>

/* At one of its calls, a function may have yet to pop this much of an earlier call's arguments. */
enum { LATE_POP_BYTES = 16 };

struct scope {
    const struct accel_node *node; /* only compared, since it may have been unloaded */
    struct label *label;
    uintptr_t caller;
    const void *call; /* tells apart the levels of a recursion that has been inlined */
    struct scope *outer;
    struct drawing *drawing; /* of a graph, with ACCEL_DUMP */
    char device[];           /* the clause, or empty */
};

static void leave_innermost(void)
{
    struct scope *scope = this_thread.innermost_scope;
    this_thread.innermost_scope = scope->outer;
    if (scope->drawing) {
        dot_write(scope->drawing, settings_get()->dump_folder);
        drawing_free(scope->drawing);
    }
    free(scope);
    if (!this_thread.innermost_scope)
        lane_leave_graph();
}

static void leave_through(const struct scope *scope)
{
    for (const struct scope *outer = scope->outer; this_thread.innermost_scope != outer;)
        leave_innermost();
}

bool scope_is_abandoned(uintptr_t began, uintptr_t caller)
{
    return caller > began + LATE_POP_BYTES;
}

static void leave_abandoned(uintptr_t caller)
{
    while (this_thread.innermost_scope &&
           scope_is_abandoned(this_thread.innermost_scope->caller, caller))
        leave_innermost();
}

/* One call cannot begin two scopes at one depth, unless longjmp has left the first. */
static void leave_earlier(const void *call, uintptr_t caller)
{
    const struct scope *scope = this_thread.innermost_scope;
    while (scope && (scope->call != call || scope->caller != caller))
        scope = scope->outer;
    if (scope)
        leave_through(scope);
}

static void start_drawing(struct scope *scope)
{
    if (!scope->label->is_task) {
        scope->drawing = drawing_new(scope->label->name);
        return;
    }
    const struct scope *graph = scope;
    while (graph && !graph->drawing)
        graph = graph->outer;
    if (graph)
        drawing_add_task(graph->drawing, scope->label->name);
}

static void enter(struct scope *scope)
{
    if (!this_thread.innermost_scope)
        lane_enter_graph(scope->label->name, &scope->label->pace);
    if (settings_get()->dump_folder)
        start_drawing(scope);
    this_thread.innermost_scope = scope;
}

static void begin(struct accel_node *node, bool is_task, const char *device, uintptr_t caller,
                  const void *call)
{
    PROCESS_VISIT;
    leave_abandoned(caller);
    leave_earlier(call, caller);
    size_t length = device ? strlen(device) : 0;
    struct scope *scope = new_zeroed(1, sizeof *scope + length + 1);
    *scope = (struct scope){
        node,
        label_of(node, is_task,
                 this_thread.innermost_scope ? this_thread.innermost_scope->label : NULL),
        caller, call, .outer = this_thread.innermost_scope};
    memcpy(scope->device, device ? device : "", length + 1);
    enter(scope);
}

static void end(const struct accel_node *node)
{
    PROCESS_VISIT;
    const struct scope *scope = this_thread.innermost_scope;
    while (scope && scope->node != node)
        scope = scope->outer;
    if (scope)
        leave_through(scope);
}

/* Nothing but the version of a newer directive can be read, and its loops are newer too. Within a
   marked loop, others run inline. */
static bool is_followed(const struct accel_node *node)
{
    return node->version <= ACCEL_ABI_VERSION && !this_thread.runs_chunks;
}

void accel_graph_begin(struct accel_node *graph, const char *device)
{
    if (is_followed(graph))
        begin(graph, false, device, SCOPE_CALLER, __builtin_return_address(0));
}

void accel_task_begin(struct accel_node *task, const char *device)
{
    if (is_followed(task))
        begin(task, true, device, SCOPE_CALLER, __builtin_return_address(0));
}

void accel_graph_end(struct accel_node *graph)
{
    if (is_followed(graph))
        end(graph);
}

void accel_task_end(struct accel_node *task)
{
    if (is_followed(task))
        end(task);
}

struct loop *scope_find_loop(struct accel_loop *descriptor, uintptr_t caller)
{
    leave_abandoned(caller);
    struct loop *loop = loop_of(descriptor);
    return this_thread.innermost_scope ? label_apply(this_thread.innermost_scope->label, loop)
                                       : loop;
}

const char *scope_find_clause(const struct loop *loop, const char *own)
{
    struct choice choice;
    for (const struct scope *scope = this_thread.innermost_scope; scope; scope = scope->outer)
        if (scope->device[0] && choice_find(own, loop->name, &choice) == CHOICE_NONE)
            own = scope->device;
    return own;
}

bool scope_is_drawn(void)
{
    return this_thread.innermost_scope && settings_get()->dump_folder;
}

/* Each graph around the loop shows it in its own innermost task, or else by itself. */
void scope_draw(const struct loop *loop, const char *device, const struct plan *plan)
{
    const char *task = NULL;
    for (const struct scope *scope = this_thread.innermost_scope; scope; scope = scope->outer) {
        if (scope->drawing) {
            size_t number = drawing_add_task(scope->drawing, task ? task : loop->name);
            drawing_add_loop(scope->drawing, number, loop, device, plan);
            task = NULL;
        } else if (!task) {
            task = scope->label->name;
        }
    }
}
