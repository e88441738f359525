/* Replays as CUDA graphs. The graph is kept beside its instance, since updates name its nodes. */
#include "drivers/cuda/replay.h"

#include "drivers/cuda/context.h"
#include "drivers/error.h"

#include <stdlib.h>

struct driver_replay {
    struct driver_device *device;
    CUgraph graph;
    CUgraphExec instance;
    CUgraphNode nodes[];
};

static CUDA_KERNEL_NODE_PARAMS describe_node(const struct driver_launch *launch,
                                             struct arguments *arguments)
{
    return (CUDA_KERNEL_NODE_PARAMS){.func = launch->kernel->function,
                                     .gridDimX = (unsigned)launch->groups[0],
                                     .gridDimY = (unsigned)launch->groups[1],
                                     .gridDimZ = (unsigned)launch->groups[2],
                                     .blockDimX = launch->group[0],
                                     .blockDimY = launch->group[1],
                                     .blockDimZ = launch->group[2],
                                     .kernelParams = arguments->addresses};
}

static bool add_node(struct driver_replay *replay, const struct driver_step *step, unsigned index)
{
    CUgraphNode earlier[DRIVER_MOST_STEPS];
    size_t count = 0;
    for (unsigned i = 0; i < index; i++)
        if (step->after >> i & 1)
            earlier[count++] = replay->nodes[i];
    struct arguments arguments;
    CUDA_KERNEL_NODE_PARAMS node = describe_node(&step->launch, &arguments);
    return pack_arguments(&arguments, &step->launch) &&
           CUDA(cuGraphAddKernelNode, &replay->nodes[index], replay->graph, count ? earlier : NULL,
                count, &node);
}

static bool instantiate(struct driver_replay *replay, const struct driver_step *steps,
                        unsigned count)
{
    bool succeeded = CUDA(cuGraphCreate, &replay->graph, 0);
    for (unsigned i = 0; i < count && succeeded; i++)
        succeeded = add_node(replay, &steps[i], i);
    return succeeded && CUDA(cuGraphInstantiateWithFlags, &replay->instance, replay->graph, 0);
}

struct driver_replay *cuda_new_replay(struct driver_device *device, const struct driver_step *steps,
                                      unsigned count)
{
    struct driver_replay *replay = driver_new(sizeof *replay + count * sizeof *replay->nodes);
    if (!replay)
        return NULL;
    replay->device = device;
    if (enter(device) && leave(instantiate(replay, steps, count)))
        return replay;
    cuda_free_replay(replay);
    return NULL;
}

bool cuda_update_replay(struct driver_replay *replay, unsigned step,
                        const struct driver_launch *launch)
{
    struct arguments arguments;
    CUDA_KERNEL_NODE_PARAMS node = describe_node(launch, &arguments);
    return pack_arguments(&arguments, launch) && enter(replay->device) &&
           leave(
               CUDA(cuGraphExecKernelNodeSetParams, replay->instance, replay->nodes[step], &node));
}

bool cuda_replay(struct driver_queue *queue, struct driver_replay *replay)
{
    return enter(queue->device) && leave(CUDA(cuGraphLaunch, replay->instance, queue->stream));
}

void cuda_free_replay(struct driver_replay *replay)
{
    if (enter(replay->device)) {
        if (replay->instance)
            cuda.cuGraphExecDestroy(replay->instance);
        if (replay->graph)
            cuda.cuGraphDestroy(replay->graph);
        leave(true);
    }
    free(replay);
}
