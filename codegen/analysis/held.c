#include "codegen/analysis/held.h"

#include "codegen/analysis/hull.h"

enum { DEEPEST_SUM = 8 };

static int64_t step_of(const struct access *load)
{
    int64_t step = 0;
    for (unsigned i = 0; i < load->offset.count; i++)
        if (load->offset.terms[i].atom)
            step = common_divisor(step, load->offset.terms[i].coefficient);
    return step > (int64_t)load->value->number ? step : (int64_t)load->value->number;
}

struct span span_of(struct analysis *analysis, const struct access *access)
{
    struct air_builder host = host_builder(analysis);
    struct range hull = hull_of(analysis, access);
    if (!hull.least)
        return (struct span){0};
    struct poly origin = poly_invariant_part(&access->offset);
    struct air_value *end =
        air_select(&host, context_happens(analysis->model, access->context), hull.most, hull.least);
    return (struct span){poly_build(&host, &origin), hull.least, end, (uint64_t)step_of(access)};
}

/* A number that is `phase` plus some multiple of `period`. */
struct pattern {
    int64_t period, phase;
};

static struct pattern pattern_of(const struct air_value *offset, unsigned depth)
{
    if (offset->op == AIR_CONST || offset->op == AIR_ROW)
        return (struct pattern){0, (int64_t)offset->number};
    if (offset->op == AIR_MUL && air_operand(offset, 1)->op == AIR_CONST)
        return (struct pattern){common_divisor((int64_t)air_operand(offset, 1)->number, 0), 0};
    if (offset->op != AIR_ADD || depth > DEEPEST_SUM)
        return (struct pattern){1, 0};
    struct pattern left = pattern_of(air_operand(offset, 0), depth + 1);
    struct pattern right = pattern_of(air_operand(offset, 1), depth + 1);
    return (struct pattern){common_divisor(left.period, right.period),
                            (int64_t)((uint64_t)left.phase + (uint64_t)right.phase)};
}

static bool are_interleaved(const struct air_value *one, const struct air_value *other)
{
    struct pattern own = pattern_of(air_operand(one, 1), 0);
    struct pattern others = pattern_of(air_operand(other, 1), 0);
    int64_t period = common_divisor(own.period, others.period);
    __int128 lead = (__int128)others.phase - own.phase;
    if (period == 0)
        return lead >= one->number || -lead >= other->number;
    lead = (lead % period + period) % period;
    return lead >= one->number && lead + other->number <= period;
}

bool share_member(const struct air_value *load, const struct air_value *store)
{
    return air_operand(load, 0) == air_operand(store, 0) && !are_interleaved(load, store) &&
           pattern_of(air_operand(load, 1), 0).period ==
               pattern_of(air_operand(store, 1), 0).period;
}

/* The stores to shared memory that an iteration of the outer loop may make before the load. */
static air_values stores_before(const struct analysis *analysis, const struct air_value *load)
{
    const struct air_value *last = load;
    while (air_enclosing_loop(last) != analysis->loop)
        last = air_enclosing_loop(last);
    air_values stores = {0};
    bool is_past = false;
    AIR_EACH_NESTED(value, &analysis->loop->body) {
        if (is_past && (last == load || !air_is_inside(value, last)))
            break;
        is_past |= value == last;
        if (value->op == AIR_STORE && air_operand(value, 0)->op != AIR_PRIVATE)
            VECTOR_PUSH(analysis->function, stores, value);
    }
    return stores;
}

bool may_follow_store(const struct analysis *analysis, const struct air_value *load)
{
    return stores_before(analysis, load).count;
}

bool may_be_overwritten(const struct analysis *analysis, const struct air_value *load)
{
    air_values stores = stores_before(analysis, load);
    VECTOR_EACH(store, stores)
        if (share_member(load, *store))
            return true;
    return false;
}

bool can_read_ahead(struct analysis *analysis, const struct air_value *load)
{
    return air_operand(load, 0)->op != AIR_PRIVATE && !array_of(analysis, load)->work.is_work &&
           !may_be_overwritten(analysis, load);
}

void hold(const struct analysis *analysis, struct air_value *load)
{
    if (may_follow_store(analysis, load))
        load->flags |= AIR_IS_HELD;
}

/* A store in a later loop counts too, since the load may have been moved out of that. */
static bool is_fragile(const struct analysis *analysis, const struct air_value *load)
{
    bool is_past = false;
    AIR_EACH_NESTED(value, &analysis->loop->body) {
        is_past |= value == load;
        if (value->op == AIR_STORE && air_operand(value, 0) == air_operand(load, 0) &&
            (!is_past || air_enclosing_loop(value) != analysis->loop) &&
            !are_interleaved(load, value))
            return true;
    }
    return false;
}

void add_held_accesses(struct analysis *analysis)
{
    AIR_EACH_NESTED(value, &analysis->loop->body) {
        if (value->op != AIR_LOAD || !(value->flags & AIR_IS_HELD))
            continue;
        value->flags |= is_fragile(analysis, value) ? AIR_IS_FRAGILE : 0;
        struct access load = access_of(analysis, value);
        struct array *array = array_of(analysis, value);
        load.held = true;
        VECTOR_PUSH(analysis->function, array->accesses, load);
    }
}
