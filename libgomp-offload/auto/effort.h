/* Estimates of what a launch asks of one processor, from its nest and its counts. */
#ifndef ACCEL_EFFORT_H
#define ACCEL_EFFORT_H

#include "codegen/air/vector.h"
#include "codegen/plan/plan.h"
#include "libgomp-offload/support.h"

#include <math.h>
#include <stdatomic.h>

struct effort {
    double iterations; /* of all the loops in the nest */
    double ns;         /* sequentially, with the data in cache; it may be out by some times */
};

/* Sizes seldom change. If two ever have one hash, only speed suffers. */
struct effort_memory {
    uint32_t hash;
    float ns;
};

struct effort_model {
    VECTOR(struct modelled_loop) loops; /* each before those inside it */
    struct step *steps;                 /* that compute their counts */
    unsigned step_count;
    bool needs_plan, reads_memory;
    VECTOR(unsigned) slots; /* that the steps read */
    _Atomic struct effort_memory latest;
};

/* For an analysed function, in whose memory the result lives. */
struct effort_model *effort_model_new(struct air_function *function);

/* Of an evaluated plan, or a part of one. */
struct effort effort_of_plan(const struct effort_model *model, const struct plan *plan);

/* The same `ns` with no plan, and in a few nanoseconds; infinity if it takes a plan. The host's
   memory must be current. Thread-safe. */
double effort_of_slots(struct effort_model *model, const uint64_t *slots);

static inline uint32_t effort_hash_sizes(const struct effort_model *model, const uint64_t *slots)
{
    uint64_t hash = HASH_MIXER;
    for (unsigned i = 0; i < model->slots.count; i++)
        hash = hash_word(hash, slots[model->slots.items[i]]);
    return (uint32_t)(hash >> 32);
}

/* The latest answer of effort_of_slots if it holds for these too, else infinity. */
static inline float effort_recall(const struct effort_model *model, const uint64_t *slots)
{
    struct effort_memory latest = atomic_load_explicit(&model->latest, memory_order_relaxed);
    return latest.hash == effort_hash_sizes(model, slots) ? latest.ns : INFINITY;
}

#endif
