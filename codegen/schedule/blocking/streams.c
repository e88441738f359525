#include "codegen/schedule/blocking/streams.h"

#include <sys/param.h>

enum {
    /* What a thread should load before it first waits, on a Hopper GPU. */
    BYTES_IN_FLIGHT = 16,
    MOST_COPIES = 16,
    MOST_VALUES = 100, /* with more, the loop waits for arithmetic */
    SHORT_ROW = 4096,
};

static bool lies_along_axis_0(const struct study *study, const struct plan_term *term)
{
    return term->level != PLAN_NO_LEVEL && term->level < study->variant->parallel_levels &&
           study->variant->axis_of_level[term->level] == 0;
}

/* Whether the elements of each run of iterations make one whole, and all are aligned alike. */
static bool has_runs(const struct study *study, const struct plan_touch *touch, unsigned run)
{
    int64_t width = (int64_t)touch->bytes * run;
    bool is_dense = false;
    for (const struct plan_term *term = touch->terms; term < touch->terms + touch->term_count;
         term++)
        if (lies_along_axis_0(study, term))
            is_dense = term->stride == touch->bytes && study->plan->firsts[term->level] % run == 0;
        else if (term->stride % width != 0)
            return false;
    return is_dense && touch->exact;
}

static bool is_aligned(const struct study *study, const struct plan_touch *touch, unsigned run)
{
    return has_runs(study, touch, run) && touch->origin % ((uint64_t)touch->bytes * run) == 0;
}

uint8_t streams_find_skew(const struct study *study)
{
    for (unsigned i = 0; i < study->plan->array_count; i++)
        for (unsigned k = 0; k < study->plan->arrays[i].touch_count; k++) {
            const struct plan_touch *touch = &study->plan->arrays[i].touches[k];
            if (touch->writes && touch->bytes < AIR_WIDE_BYTES &&
                has_runs(study, touch, AIR_WIDE_BYTES / touch->bytes))
                return (uint8_t)(touch->origin % AIR_WIDE_BYTES / touch->bytes);
        }
    return 0;
}

static uint16_t find_aligned_arrays(const struct study *study, unsigned run)
{
    uint16_t aligned = 0;
    for (unsigned i = 0; i < MIN(study->plan->array_count, 8 * sizeof aligned); i++) {
        const struct plan_array *array = &study->plan->arrays[i];
        bool holds = !array->has_rows && study->extents[0] % run == 0;
        for (unsigned k = 0; k < array->touch_count; k++)
            holds &= array->touches[k].held || is_aligned(study, &array->touches[k], run);
        aligned |= holds << i;
    }
    return aligned;
}

/* The bytes of the accesses that move along axis 0. */
struct flow {
    unsigned loaded, stored, widest;
};

static struct flow measure_flow(const struct study *study)
{
    struct flow flow = {0};
    AIR_EACH_NESTED(access, &study->nest->body)
        if (air_is_access(access) && study->strides[0][air_operand(access, 1)->id]) {
            *(access->op == AIR_LOAD ? &flow.loaded : &flow.stored) += (unsigned)access->number;
            flow.widest = MAX(flow.widest, (unsigned)access->number);
        }
    return flow;
}

/* Whether every array that moves along axis 0 is among those. */
static bool covers_flow(const struct study *study, uint16_t aligned)
{
    AIR_EACH_NESTED(access, &study->nest->body)
        if (air_is_access(access) &&
            study->strides[0][air_operand(access, 1)->id] == access->number &&
            !((uint64_t)aligned >>
                  MIN(plan_array_of(study->plan, access) - study->plan->arrays, 63) &
              1))
            return false;
    return true;
}

struct blocking streams_choose(const struct study *study)
{
    struct flow flow = measure_flow(study);
    unsigned bytes = flow.loaded ? flow.loaded : flow.stored;
    /* The walk of a nest with reductions is unrolled anyway. */
    if (!bytes || bytes >= BYTES_IN_FLIGHT || study->size > MOST_VALUES ||
        (study->plan->reduction_count && flow.widest >= sizeof(float)))
        return (struct blocking){0};
    uint16_t run = AIR_WIDE_BYTES / flow.widest, copies = run;
    while (copies * bytes < BYTES_IN_FLIGHT && copies < MOST_COPIES)
        copies *= 2;
    uint16_t aligned = find_aligned_arrays(study, run);
    bool is_wide = covers_flow(study, aligned);
    uint16_t width = study->extents[0] < SHORT_ROW && study->extents[1] >= USUAL_GROUP_SIZE / WARP
                         ? WARP
                         : USUAL_GROUP_SIZE;
    return (struct blocking){BLOCK_STREAMS, {width, USUAL_GROUP_SIZE / width},
                             {copies, 1},   {is_wide ? run : 1, 1},
                             .lanes = 1,    .aligned_arrays = is_wide ? aligned : 0};
}
