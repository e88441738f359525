/* Tells the launch how much of a work array each copy holds. */
#include "codegen/analysis/hull.h"
#include "codegen/analysis/work.h"

/* Ends that no union is widened by, and whose difference does not overflow. */
static const int64_t far = INT64_MAX / 4;

/* Constant ends are kept even if the access never happens, as they give a copy a constant size. */
static struct range reach_of(struct analysis *analysis, const struct access *access)
{
    struct air_builder host = host_builder(analysis);
    struct range hull = hull_of(analysis, access);
    if (!hull.least || (hull.least->op == AIR_CONST && hull.most->op == AIR_CONST))
        return hull;
    struct air_value *counts =
        air_binary(&host, AIR_AND, context_happens(analysis->model, access->context),
                   air_binary(&host, AIR_SLT, hull.least, hull.most));
    return (struct range){
        air_select(&host, counts, hull.least, air_constant(host.function, AIR_I64, (uint64_t)far)),
        air_select(&host, counts, hull.most, air_constant(host.function, AIR_I64, (uint64_t)-far))};
}

struct range work_span(struct analysis *analysis, const struct array *array, bool of_loads,
                       bool of_stores)
{
    struct air_builder host = host_builder(analysis);
    struct range span = {air_constant(host.function, AIR_I64, (uint64_t)far),
                         air_constant(host.function, AIR_I64, (uint64_t)-far)};
    VECTOR_EACH(access, array->accesses) {
        if (access->held || !(access->writes ? of_stores : of_loads))
            continue;
        struct range reach = reach_of(analysis, access);
        if (!reach.least)
            return reach;
        span = (struct range){air_binary(&host, AIR_SMIN, span.least, reach.least),
                              air_binary(&host, AIR_SMAX, span.most, reach.most)};
    }
    return span;
}

struct sizes {
    int64_t smallest, largest;
};

static struct sizes sizes_of_accesses(const struct array *array)
{
    struct sizes sizes = {INT64_MAX, 1};
    VECTOR_EACH(access, array->accesses) {
        int64_t bytes = (int64_t)access->value->number;
        sizes.smallest = bytes < sizes.smallest ? bytes : sizes.smallest;
        sizes.largest = bytes > sizes.largest ? bytes : sizes.largest;
    }
    return sizes;
}

/* The greatest offset up to `offset` whose address is a multiple of `alignment`. */
static struct air_value *aligned_down(struct air_builder *host, struct air_value *region,
                                      struct air_value *offset, int64_t alignment)
{
    struct air_value *address =
        air_binary(host, AIR_ADD, air_resize(host, AIR_I64, false, region), offset);
    return air_binary(host, AIR_SUB, offset,
                      air_binary_constant(host, AIR_AND, address, alignment - 1));
}

/* Filling a copy reads all of the span, and not just what the loop's own loads do. */
static void add_filling_touch(struct analysis *analysis, struct range span, struct air_value *count,
                              int64_t bytes)
{
    struct air_builder host = host_builder(analysis), plan = plan_builder(analysis);
    struct air_function *function = analysis->function;
    struct air_value *operands[] = {air_constant(function, AIR_I1, 1),
                                    span.least,
                                    span.least,
                                    span.most,
                                    air_constant(function, AIR_I64, (uint64_t)PLAN_NO_LEVEL),
                                    air_constant(function, AIR_I64, (uint64_t)bytes),
                                    air_constant(function, AIR_I64, 0),
                                    air_binary_constant(&host, AIR_ADD, count, -1)};
    air_add(&plan, AIR_TOUCH, AIR_VOID, 8, operands)->number = (uint64_t)bytes;
}

bool plan_work_array(struct analysis *analysis, const struct array *array)
{
    struct air_builder host = host_builder(analysis), plan = plan_builder(analysis);
    struct sizes sizes = sizes_of_accesses(array);
    struct range span = work_span(analysis, array, true, true);
    if (!span.least)
        return refuse(analysis, analysis->loop->position,
                      "there is no telling how much of the work array '%s' it reaches; say so with "
                      "'private(%s[0:LENGTH])'",
                      array->name, array->name);
    struct air_value *length = checked(&host, AIR_SUB, span.most, span.least);
    struct air_value *copy = air_leaf(&host, AIR_PRIVATE, AIR_PTR, 1);
    copy->text = array->name;
    reserve_room(analysis, copy, air_binary_constant(&host, AIR_ADD, length, sizes.largest));

    span.least = aligned_down(&host, array->region, span.least, sizes.largest);
    length =
        air_binary_constant(&host, AIR_SMAX, air_binary(&host, AIR_SUB, span.most, span.least), 0);
    struct air_value *filled = air_select(
        &host, array->work.reads_old, air_binary_constant(&host, AIR_SDIV, length, sizes.smallest),
        air_constant(host.function, AIR_I64, 0));
    if (!air_is_constant(filled, 0))
        add_filling_touch(analysis, span, filled, sizes.smallest);
    struct air_value *work =
        air_add(&plan, AIR_WORK, AIR_VOID, 4,
                (struct air_value *[]){array->region, copy, span.least, filled});
    work->number = (uint64_t)sizes.smallest;
    work->flags = array->work.is_kept ? AIR_IS_WRITES : 0;
    return true;
}
