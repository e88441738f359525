#include "codegen/schedule/study.h"

#include "codegen/schedule/nest.h"
#include "codegen/schedule/strides.h"

#include <sys/param.h>

/* What a function of <math.h> counts as. */
enum { MATH_VALUES = 64 };

void study_open(struct study *study)
{
    const struct air_function *function = study->plan->function;
    study->arena = air_function_new("");
    study->nest = air_outer_loop(function);
    study->strides[0] = study->strides[1] = study_strides(study, NULL);
    for (unsigned level = 0; level < study->variant->parallel_levels; level++)
        if (study->variant->axis_of_level[level] < 2)
            study->strides[study->variant->axis_of_level[level]] =
                study_strides(study, nest_level_loop(function, level));
    AIR_EACH_NESTED(value, &study->nest->body)
        study->size += value->op == AIR_MATH || value->op == AIR_COMPLEX ? MATH_VALUES : 1;
}

void study_close(struct study *study)
{
    air_function_free(study->arena);
}

bool study_is_inner_loop(const struct study *study, const struct air_value *value)
{
    return value->op == AIR_LOOP && !variant_maps(study->variant, value);
}

const struct air_value *study_loop_around(const struct study *study, const struct air_value *value)
{
    do
        value = air_enclosing_loop(value);
    while (value && !study_is_inner_loop(study, value));
    return value;
}

const unsigned *study_strides(const struct study *study, const struct air_value *loop)
{
    return strides_find(study->plan->function, loop ? air_loop_index(loop) : NULL, NULL,
                        study->arena);
}

uint64_t study_count(const struct study *study, const struct air_value *loop)
{
    const struct air_value *count = air_operand(loop, 0);
    if (!air_loop_is_counted(loop) || air_loop_has_break(loop))
        return 0;
    return count->op == AIR_CONST      ? count->number
           : air_enclosing_loop(count) ? 0
                                       : study->plan->values[count->id];
}

/* For rows of uneven length, their average: the bytes that an access may reach, over its own. */
uint64_t study_estimate_count(const struct study *study, const struct air_value *loop)
{
    uint64_t most = 0;
    if (!air_enclosing_loop(air_operand(loop, 0)))
        return study_count(study, loop);
    const unsigned *strides = study_strides(study, loop);
    AIR_EACH_NESTED(access, &loop->body) {
        const struct plan_array *array =
            air_is_access(access) ? plan_array_of(study->plan, access) : NULL;
        unsigned stride = array ? stride_of_access(strides, access) : 0;
        for (unsigned i = 0; array && stride_is_near(stride) && i < array->touch_count; i++)
            most = MAX(most, (array->touches[i].end - array->touches[i].begin) / stride);
    }
    return (uint64_t)((double)most / study_rows(study));
}

double study_rows(const struct study *study)
{
    return (double)study->extents[0] * (double)study->extents[1] * (double)study->extents[2];
}

double study_busy_threads(const struct study *study)
{
    return (double)study->limits->compute_units * BUSY_THREADS_PER_UNIT;
}

unsigned study_largest_group(const struct study *study)
{
    unsigned size = MIN(study->limits->max_group_size, study->limits->max_group[0]);
    return study->facts->group_size_cap ? MIN(size, study->facts->group_size_cap) : size;
}

static void count_access(struct traffic *traffic, bool is_load, const unsigned along[2],
                         unsigned inner, unsigned outer)
{
    bool follows_loop = stride_is_near(inner) && along[0] > STRIDE_NEAR;
    *(is_load ? &traffic->along_loop : &traffic->stores_along_loop) += follows_loop;
    if (!is_load)
        return;
    for (unsigned axis = 0; axis < 2; axis++)
        traffic->one_sided[axis] += inner && along[axis] && !along[!axis];
    traffic->sliding += along[0] && along[1] && (along[1] == inner || along[1] == outer);
    traffic->along_axis_0 += stride_is_near(along[0]) && inner > STRIDE_NEAR;
    traffic->along_axis_1 += stride_is_near(along[1]) && along[0] > STRIDE_NEAR;
}

static bool is_wide(const struct air_value *value)
{
    return value->type == AIR_F64 || (value->type == AIR_I64 && value->op == AIR_ARG &&
                                      value != air_loop_index(air_enclosing_loop(value)));
}

struct traffic study_traffic(const struct study *study, const struct air_value *loop)
{
    struct traffic traffic = {loop, .widest = sizeof(float)};
    const unsigned *inner = study_strides(study, loop);
    const unsigned *outer = study_strides(study, loop ? study_loop_around(study, loop) : NULL);
    STUDY_EACH_OWN(value, study, loop)
    {
        traffic.widest = is_wide(value) ? sizeof(double) : traffic.widest;
        if (air_is_access(value))
            count_access(&traffic, value->op == AIR_LOAD,
                         (unsigned[]){stride_of_access(study->strides[0], value),
                                      stride_of_access(study->strides[1], value)},
                         stride_of_access(inner, value), stride_of_access(outer, value));
    }
    return traffic;
}

/* Such as `y[i] += ...`, which will be kept in a register. */
static bool adds_to_one_element(const struct air_value *store, const unsigned *strides)
{
    const struct air_value *sum = air_operand(store, 2);
    if (stride_of_access(strides, store) > 0 || (store->flags & AIR_IS_ATOMIC) ||
        store->number < sizeof(float) || store->block != store->block->body->first ||
        (sum->op != AIR_FADD && sum->op != AIR_FSUB && sum->op != AIR_ADD))
        return false;
    for (unsigned i = 0; i < 2; i++)
        if (air_operand(sum, i)->op == AIR_LOAD &&
            air_operand(air_operand(sum, i), 0) == air_operand(store, 0))
            return true;
    return false;
}

static bool is_only_update(const struct air_value *loop, const struct air_value *store)
{
    unsigned accesses = 0;
    AIR_EACH_NESTED(value, &loop->body)
        accesses += air_is_access(value) && air_operand(value, 0) == air_operand(store, 0);
    return accesses == 2 && air_loop_is_straight(loop);
}

const struct folds *study_only_folds(const struct study *study, const struct air_value *loop)
{
    const unsigned *strides = study_strides(study, loop);
    AIR_EACH_NESTED(value, &loop->body)
        if (study_is_inner_loop(study, value) ||
            (value->op == AIR_STORE &&
             !(adds_to_one_element(value, strides) && is_only_update(loop, value))))
            return NULL;
    return folds_find(study->plan->function, loop, study->arena);
}
