#include "codegen/air/form.h"

#include "codegen/plan/plan.h"

#include <sys/param.h>

static const char unanalysed[] = "it has not been analysed";

static const char *unless(bool holds, const char *fault)
{
    return holds ? NULL : fault;
}

static bool is_from(const struct air_value *value, unsigned operand, enum air_op op)
{
    return air_operand(value, operand)->op == op;
}

static bool is_scalar_size(uint64_t bytes)
{
    return bytes >= 1 && bytes <= sizeof(uint64_t) && powerof2(bytes);
}

static bool is_reduction_of(const struct air_value *kind, bool is_float)
{
    if (kind->op != AIR_CONST || kind->number >= REDUCE_KIND_COUNT)
        return false;
    enum reduction_kind own = (enum reduction_kind)kind->number;
    bool takes_floats = own == REDUCE_FMIN || own == REDUCE_FMAX;
    bool takes_integers = (own >= REDUCE_AND && own <= REDUCE_UMAX) ||
                          (own >= REDUCE_BELOW && own <= REDUCE_ABOVE_EQUAL);
    return is_float ? !takes_integers : !takes_floats;
}

typedef const char *value_check(const struct air_function *function, const struct air_value *value);

static const char *first_fault(const struct air_function *function, value_check *check)
{
    AIR_EACH_NESTED(value, &function->body) {
        const char *fault = check(function, value);
        if (fault)
            return fault;
    }
    return NULL;
}

static const char *flags_fault(const struct air_value *value)
{
    if ((value->flags & AIR_IS_LEVEL) &&
        (value->op != AIR_LOOP || value->number >= PLAN_MAX_LEVELS))
        return "the flag `level` stands on no possible level";
    return unless(!(value->flags & AIR_IS_LENT) || air_is_access(value) || value->op == AIR_PRIVATE,
                  "the flag `lent` stands on no load, store or private");
}

/* ---- Before analysis ---- */

static const char *source_fault(const struct air_function *function, const struct air_value *value)
{
    (void)function;
    switch (value->op) {
    case AIR_ACCUMULATOR:
    case AIR_ROWS:
    case AIR_ROW:
    case AIR_AT:
    case AIR_SURVEYED:
    case AIR_LEAST:
    case AIR_MOST:
    case AIR_LEAST_SURVEYED:
    case AIR_APART:
    case AIR_LEVEL:
    case AIR_ARRAY:
    case AIR_UPDATES:
    case AIR_TOUCH:
    case AIR_WORK:
    case AIR_COUNTER:
    case AIR_REDUCE:
        return "it holds an instruction that only analysis may add";
    default:
        return flags_fault(value);
    }
}

const char *form_fault_of_source(const struct air_function *function)
{
    return function->is_kernel ? "this is a kernel" : first_fault(function, source_fault);
}

/* ---- Plans ---- */

/* The `array` or the `updates` of a region, or null. */
static const struct air_value *listing_of(const struct air_function *function, enum air_op op,
                                          const struct air_value *region)
{
    AIR_EACH_VALUE(value, function->body.first)
        if (value->op == op && air_operand(value, 0) == region)
            return value;
    return NULL;
}

static const struct air_value *array_of(const struct air_function *function,
                                        const struct air_value *access)
{
    const struct air_value *region = air_operand(access, 0);
    return listing_of(function, AIR_ARRAY,
                      region->op == AIR_ACCUMULATOR ? air_operand(region, 0) : region);
}

static const struct air_value *array_before(const struct air_value *value)
{
    while (value && value->op != AIR_ARRAY)
        value = value->previous;
    return value;
}

static bool is_placed(const struct air_value *value)
{
    return air_is_access(value) && is_from(value, 1, AIR_AT);
}

static bool has_survey(const struct air_function *function, uint64_t number)
{
    AIR_EACH_NESTED(mark, &function->body)
        if (mark->op == AIR_SURVEYED && mark->number == number && is_placed(air_operand(mark, 0)) &&
            is_from(air_operand(mark, 0), 0, AIR_ROWS))
            return true;
    return false;
}

static const char *array_part_fault(const struct air_value *part)
{
    if (part->op == AIR_TOUCH && part->previous && part->previous->op == AIR_TOUCH)
        return NULL;
    const struct air_value *array = array_before(part), *region = air_operand(part, 0);
    if (!array)
        return "a part of an array's plan comes before any `array`";
    if (part->op == AIR_UPDATES)
        return unless(region->op == AIR_ACCUMULATOR &&
                          air_operand(region, 0) == air_operand(array, 0),
                      "an `updates` names no accumulator of its array");
    return unless(part->op == AIR_TOUCH ||
                      (region == air_operand(array, 0) && is_from(part, 1, AIR_PRIVATE) &&
                       (is_scalar_size(part->number) || air_is_constant(air_operand(part, 3), 0))),
                  "a `work` names no private copy of its array");
}

static const char *accumulator_fault(const struct air_function *function,
                                     const struct air_value *accumulator)
{
    bool is_float = accumulator->flags & AIR_IS_FLOAT;
    if (!is_reduction_of(air_operand(accumulator, 1), is_float) ||
        !is_scalar_size(accumulator->number) || (is_float && accumulator->number < sizeof(float)))
        return "an accumulator is of no known kind or size";
    return unless(!is_from(accumulator, 0, AIR_ACCUMULATOR) &&
                      listing_of(function, AIR_UPDATES, accumulator),
                  "an accumulator belongs to no array");
}

static const char *host_fault(const struct air_function *function, const struct air_value *value)
{
    switch (value->op) {
    case AIR_OPAQUE:
    case AIR_ROW:
    case AIR_AT:
    case AIR_SURVEYED:
        return "the top level holds an instruction of the nest";
    case AIR_LOOP:
        return unless(value == air_outer_loop(function), "it has two outer loops");
    case AIR_REQUIRE:
    case AIR_HOST:
    case AIR_ARRAY:
        return unless(value->text, "a `require`, a `host` or an `array` has no text");
    case AIR_TOUCH:
    case AIR_WORK:
    case AIR_UPDATES:
        return array_part_fault(value);
    case AIR_ACCUMULATOR:
        return accumulator_fault(function, value);
    case AIR_LEVEL:
        return unless(value->number < PLAN_MAX_LEVELS, "it has too many levels");
    case AIR_LEAST:
        return unless((value->number == 4 || value->number == 8) && is_from(value, 2, AIR_CONST) &&
                          (int64_t)air_operand(value, 2)->number > 0,
                      "a `least` reads 4 or 8 bytes, at a constant step above 0");
    case AIR_LEAST_SURVEYED:
        return unless(has_survey(function, value->number), "a `least` has no `surveyed` load");
    case AIR_MOST:
        return unless(is_from(value, 0, AIR_LEAST) || is_from(value, 0, AIR_LEAST_SURVEYED),
                      "a `most` does not take a `least`");
    default:
        return NULL;
    }
}

static const char *plan_fault(const struct air_function *function, const struct air_value *value)
{
    const char *fault = flags_fault(value);
    if (fault || !air_enclosing_loop(value))
        return fault ? fault : host_fault(function, value);
    if (value->op == AIR_AT && is_from(value, 0, AIR_LOAD))
        return unless(is_placed(air_operand(value, 0)), "the pointer of an `at` has no `at`");
    return unless(!is_placed(value) || array_of(function, value),
                  "an access with an `at` belongs to no array");
}

const char *form_fault_of_plan(const struct air_function *function)
{
    if (function->is_kernel)
        return "this is a kernel already";
    return function->body.first->next ? unanalysed : first_fault(function, plan_fault);
}

/* ---- Nests ---- */

static unsigned count_levels_around(const struct air_value *value)
{
    unsigned count = 0;
    while ((value = air_enclosing_loop(value)))
        count += (value->flags & AIR_IS_LEVEL) != 0;
    return count;
}

static const char *levels_fault(const struct air_function *function)
{
    unsigned loops = 0, bounds = 0;
    AIR_EACH_NESTED(value, &function->body) {
        if (value->op == AIR_LEVEL && value->number != bounds++)
            return "its `level` instructions are not numbered in order from 0";
        if (value->op != AIR_LOOP || !(value->flags & AIR_IS_LEVEL))
            continue;
        loops += value->number == loops;
        if (value->number != count_levels_around(value))
            return "its levels do not lie one in another, numbered from 0";
        if (air_operand(value, 0)->type != AIR_I64)
            return "the count of a level is not an i64";
    }
    return loops == bounds ? NULL : "it needs one `level` instruction for each level";
}

static bool is_result_of(const struct air_value *value, const struct air_value *loop)
{
    return value->op == AIR_RESULT && air_operand(value, 0) == loop;
}

static bool has_leader(const struct air_value *companion)
{
    const struct air_value *before = companion;
    while (before->op == AIR_REDUCE && air_is_constant(air_operand(before, 1), REDUCE_COMPANION))
        before = before->previous;
    return before->op == AIR_REDUCE &&
           reduction_is_ordered((enum reduction_kind)air_operand(before, 1)->number);
}

static const char *reduction_fault(const struct air_value *reduce, const struct air_value *loop)
{
    const struct air_value *result = air_operand(reduce, 0), *kind = air_operand(reduce, 1);
    if (result->type == AIR_I1 || !is_reduction_of(kind, air_type_is_float(result->type)))
        return "a reduction is of no known kind";
    if (kind->number == REDUCE_COMPANION && !has_leader(reduce))
        return "a companion follows no leader";
    bool needs_assigned = kind->number == REDUCE_LAST || reduce->operand_count > 2;
    if (!is_result_of(result, loop) || reduce->operand_count != 2U + needs_assigned ||
        (needs_assigned &&
         (!is_result_of(air_operand(reduce, 2), loop) || air_operand(reduce, 2)->type != AIR_I32)))
        return "a reduction does not name results of the outer loop";
    return NULL;
}

static bool uses_pointer(const struct air_value *value)
{
    bool found = value->type == AIR_PTR;
    for (unsigned i = air_is_access(value); i < value->operand_count; i++)
        found |= air_operand(value, i)->type == AIR_PTR;
    return found;
}

static const char *nest_fault(const struct air_function *function, const struct air_value *value)
{
    if (value->op == AIR_REDUCE)
        return reduction_fault(value, air_outer_loop(function));
    if (!air_enclosing_loop(value) && value->op != AIR_LOOP)
        return unless(value->op != AIR_RESERVE || is_from(value, 0, AIR_PRIVATE),
                      "a `reserve` names no private region");
    return unless(!uses_pointer(value), "the nest uses a ptr other than as a region");
}

const char *form_fault_of_nest(const struct air_function *function)
{
    const struct air_value *loop = air_outer_loop(function);
    if (!loop || !(loop->flags & AIR_IS_LEVEL))
        return unanalysed;
    const char *fault = levels_fault(function);
    return fault ? fault : first_fault(function, nest_fault);
}

uint64_t form_count_slots(const struct air_function *function)
{
    uint64_t count = 0;
    AIR_EACH_VALUE(value, function->body.first)
        if (value->op == AIR_PARAM || value->op == AIR_IMPORT || value->op == AIR_COUNTER ||
            value->op == AIR_YIELD || value->op == AIR_REDUCE)
            count = MAX(count, MIN(value->number, UINT32_MAX) + 1);
    return count;
}
