/* A variable-length array in the loop gets room for the longest that any iteration declares. */
#include "codegen/analysis/model.h"
#include "codegen/schedule/nest.h"

/* More than any machine has, and little enough to be multiplied by a number of threads. */
static const int64_t most_bytes = INT64_C(1) << 40;

struct air_value *reserve_room(struct analysis *analysis, struct air_value *region,
                               struct air_value *bytes)
{
    struct air_builder host = host_builder(analysis);
    bytes = air_binary_constant(&host, AIR_SMIN, air_binary_constant(&host, AIR_SMAX, bytes, 1),
                                most_bytes);
    bytes = air_binary_constant(&host, AIR_ADD, bytes, NEST_REGION_ALIGNMENT - 1);
    bytes = air_binary_constant(&host, AIR_AND, bytes, -NEST_REGION_ALIGNMENT);
    if (bytes->op == AIR_CONST)
        region->number = bytes->number;
    return air_add(&host, AIR_RESERVE, AIR_VOID, 2, (struct air_value *[]){region, bytes});
}

/* The most that a length can be, or null. Each dimension of `t[i][i]` is bounded by itself. */
static struct air_value *longest(struct model *model, struct context *context,
                                 struct air_value *length)
{
    struct air_builder host = host_builder(model->analysis);
    if (!is_variant(model->analysis, length))
        return air_resize(&host, AIR_I64, true, length);
    struct air_value *most = range_of(model, context, linear_modular(model, length)).most;
    if (!most && length->op == AIR_SEXT)
        return longest(model, context, air_operand(length, 0));
    if (most || length->op != AIR_MUL)
        return most;
    struct air_value *one = longest(model, context, air_operand(length, 0));
    struct air_value *other = longest(model, context, air_operand(length, 1));
    return one && other ? checked(&host, AIR_MUL, one, other) : NULL;
}

static bool bound_length(struct analysis *analysis, struct air_value *reserve)
{
    struct air_builder host = host_builder(analysis);
    struct context *context = context_of(analysis->model, reserve->block);
    struct air_value *region = air_operand(reserve, 0), *length = air_operand(reserve, 1);
    if (!longest(analysis->model, context, length))
        scan_value(analysis, length);
    struct air_value *bytes = longest(analysis->model, context, length);
    if (!bytes)
        return refuse(analysis, reserve->position,
                      "there is no telling how long '%s' can be; declare it with the greatest "
                      "length that it needs",
                      region->text);
    /* The length of an array that is never declared may be anything. */
    if (bytes->op != AIR_CONST)
        bytes = air_select(&host, context_happens(analysis->model, context), bytes,
                           air_constant(host.function, AIR_I64, 0));
    reserve_room(analysis, region, bytes)->flags = AIR_IS_OBJECT;
    air_remove(reserve);
    return true;
}

bool bound_lengths(struct analysis *analysis)
{
    AIR_EACH_NESTED(value, &analysis->loop->body)
        if (value->op == AIR_RESERVE && !bound_length(analysis, value))
            return false;
    return true;
}
