/* A global, `s->count` and `s->data` are loads in every iteration, but the plan needs them as
   values. The host loads them once, and the launch checks that the loop cannot overwrite them. */
#include "codegen/analysis/assertions.h"
#include "codegen/analysis/held.h"
#include "codegen/analysis/regions.h"

#include "codegen/passes/passes.h"

#include <string.h>

/* Each becomes an argument of the kernel. Only integers and pointers can matter to the plan. */
enum { MOST_FLOATS = 32 };

/* As the elements of an array have, and the members of a struct have not. */
static bool have_one_name(const struct air_value *one, const struct air_value *other)
{
    return one->text && other->text && strcmp(one->text, other->text) == 0;
}

/* In memory that the loop also writes, only what looks like a struct's bookkeeping is taken.
   With `independent` the launch does not check stores to the same array, and an iteration may read
   back what it has just written, so then only what the loop's test reads is. */
static bool is_worth_holding(const struct air_value *loop, const struct air_value *load,
                             air_values stores)
{
    const struct air_value *offset = air_operand(load, 1);
    bool is_member = offset->op == AIR_CONST && !air_type_is_float(load->type) &&
                     (!(loop->flags & AIR_IS_INDEPENDENT) || load->block == loop->body.first);
    VECTOR_EACH(store, stores)
        if (air_operand(*store, 0) == air_operand(load, 0) &&
            (!is_member || air_operand(*store, 1) == offset || have_one_name(*store, load)))
            return false;
    return !may_be_private(air_operand(load, 0)) && !(load->flags & AIR_IS_OBJECT);
}

static bool is_inside_object(const struct analysis *analysis, const struct air_value *load)
{
    const struct air_value *region = air_operand(load, 0), *offset = air_operand(load, 1);
    if (!(region->flags & AIR_IS_OBJECT) || offset->op != AIR_CONST)
        return false;
    AIR_EACH_VALUE(extent, analysis->function->body.first)
        if (extent->op == AIR_EXTENT && (extent->flags & AIR_IS_OBJECT) &&
            air_operand(extent, 0) == region)
            return offset->number < air_operand(extent, 2)->number;
    return false;
}

/* Reading with care takes a system call, which would be most of what a small host loop costs. */
static bool is_in_first_test(const struct analysis *analysis, const struct air_value *load)
{
    const struct air_value *loop = air_enclosing_loop(load);
    return analysis->is_host_loop && load->block == loop->body.first &&
           !air_loop_is_counted(loop) && loop->block == analysis->loop->body.first &&
           !has_assertions(analysis);
}

/* Such a pointer may yet turn out to lead to the same array, so the launch must check. */
static bool has_store_by_other_pointer(const struct air_value *load, air_values stores)
{
    VECTOR_EACH(store, stores)
        if (air_operand(*store, 0) != air_operand(load, 0) &&
            air_operand(*store, 0)->op != AIR_PRIVATE)
            return true;
    return false;
}

static void hold_on_host(struct analysis *analysis, struct air_value *load, air_values stores)
{
    bool is_valid = is_inside_object(analysis, load) || is_in_first_test(analysis, load);
    air_place(load, analysis->loop->block, analysis->loop);
    load->flags =
        (load->flags & AIR_IS_WATCHED) | AIR_IS_HELD | (is_valid ? 0 : AIR_IS_SPECULATIVE);
    if ((analysis->loop->flags & AIR_IS_INDEPENDENT) && has_store_by_other_pointer(load, stores))
        load->flags |= AIR_IS_FRAGILE;
}

static bool is_stored_to_in(const struct air_value *load, const struct air_value *loop,
                            air_values stores)
{
    VECTOR_EACH(store, stores)
        if (air_is_inside(*store, loop) && share_member(load, *store))
            return true;
    return false;
}

/* Such as a group's counter, which has stayed in memory for its atomics. */
static bool is_steady_variable(const struct air_value *load, const struct air_value *loop)
{
    const struct air_value *region = air_operand(load, 0);
    AIR_EACH_NESTED(write, &loop->body)
        if ((write->op == AIR_STORE || write->op == AIR_FORGET) &&
            (air_operand(write, 0) == region || (air_operand(write, 0)->op != AIR_PRIVATE &&
                                                 may_ever_be_private(air_operand(write, 0)))))
            return false;
    return true;
}

/* In `k < starts[row + 1]` the bound is loaded with each test. Loading it once gives a count. */
static bool hoist_bound(struct analysis *analysis, struct air_value *load, air_values stores)
{
    struct air_value *loop = air_enclosing_loop(load), *region = air_operand(load, 0);
    if (loop == analysis->loop || air_loop_is_counted(loop) || load->block != loop->body.first ||
        air_type_is_float(load->type) || !is_invariant_in(load, loop))
        return false;
    bool is_variable = region->op == AIR_PRIVATE && is_steady_variable(load, loop);
    if (!is_variable && ((is_variant(analysis, region) && region->op != AIR_LOAD) ||
                         may_be_private(region) || is_stored_to_in(load, loop, stores)))
        return false;
    VECTOR_EACH(store, stores)
        if (!is_variable && air_is_inside(*store, loop))
            load->flags |= AIR_IS_HELD;
    air_place(load, loop->block, loop);
    return true;
}

bool hoist_loads(struct analysis *analysis)
{
    struct air_value *loop = analysis->loop;
    air_values stores = {0};
    unsigned floats = analysis->is_host_loop ? MOST_FLOATS : 0;
    bool changed = false;
    AIR_EACH_VALUE(value, loop->block)
        floats += value->op == AIR_LOAD && air_type_is_float(value->type);
    AIR_EACH_NESTED(value, &loop->body)
        if (value->op == AIR_STORE)
            VECTOR_PUSH(analysis->function, stores, value);
    AIR_EACH_NESTED(load, &loop->body) {
        if (load->op == AIR_LOAD &&
            (!is_invariant_in(load, loop) || air_operand(load, 0)->op == AIR_PRIVATE))
            changed |= hoist_bound(analysis, load, stores);
        if (load->op != AIR_LOAD || !is_invariant_in(load, loop) ||
            !is_worth_holding(loop, load, stores) ||
            (air_type_is_float(load->type) && floats++ >= MOST_FLOATS))
            continue;
        hold_on_host(analysis, load, stores);
        changed = true;
    }
    return changed;
}
