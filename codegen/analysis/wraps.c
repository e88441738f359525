/* A merged value fits a narrow type if all that flows into it does. */
#include "codegen/analysis/wraps.h"

#include "codegen/analysis/regions.h"
#include "codegen/passes/passes.h"

struct inquiry {
    const struct analysis *analysis;
    bool is_signed;
    uint64_t bits;
    unsigned number;
    unsigned *seen_by; /* by id: the number of the inquiry that last came by */
    unsigned known_values;
};

static bool fits(struct inquiry *inquiry, const struct air_value *value);

static bool all_fit(struct inquiry *inquiry, struct air_value *const *values, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        if (!fits(inquiry, air_current(values[i])))
            return false;
    return count > 0;
}

static bool fits(struct inquiry *inquiry, const struct air_value *value)
{
    uint64_t unsigned_room = inquiry->bits - inquiry->is_signed;
    if (value->id < inquiry->known_values) {
        if (inquiry->seen_by[value->id] == inquiry->number)
            return true;
        inquiry->seen_by[value->id] = inquiry->number;
    }
    switch (value->op) {
    case AIR_CONST: {
        int64_t rest = air_signed(value->type, value->number) >> unsigned_room;
        return rest == 0 || (inquiry->is_signed && rest == -1);
    }
    case AIR_SWRAP:
        return inquiry->is_signed && value->number <= inquiry->bits;
    case AIR_UWRAP:
        return value->number <= unsigned_room;
    case AIR_LOAD:
        return 8 * value->number <= unsigned_room;
    case AIR_ZEXT:
        return air_type_bits(air_operand(value, 0)->type) <= unsigned_room;
    case AIR_SDIV:
        return !may_trap(value) && air_signed(value->type, air_operand(value, 1)->number) > 0 &&
               all_fit(inquiry, value->operands, 1);
    case AIR_SREM:
    case AIR_ASHR:
        return all_fit(inquiry, value->operands, 1);
    case AIR_LSHR:
    case AIR_UDIV:
    case AIR_UREM:
        return !inquiry->is_signed && all_fit(inquiry, value->operands, 1);
    case AIR_SELECT:
        return all_fit(inquiry, value->operands + 1, 2);
    case AIR_AND:
    case AIR_OR:
    case AIR_SMIN:
    case AIR_SMAX:
    case AIR_UMIN:
    case AIR_UMAX:
        return all_fit(inquiry, value->operands, 2);
    case AIR_ARG:
    case AIR_RESULT: {
        air_values sources = sources_of(inquiry->analysis, value);
        return all_fit(inquiry, sources.items, sources.count);
    }
    default:
        return false;
    }
}

/* Whether such a wrap would leave `value` as it is. */
static bool has_shape(struct inquiry *inquiry, const struct air_value *value, enum air_op op,
                      uint64_t bits)
{
    inquiry->is_signed = op == AIR_SWRAP;
    inquiry->bits = bits;
    inquiry->number++;
    return fits(inquiry, value);
}

/* A _Bool's negation is read as x ^ 1. A comparison with 0 says more. */
static struct air_value *as_zero_test(struct inquiry *inquiry, struct air_value *value)
{
    if (value->op != AIR_XOR || value->type != AIR_I32 ||
        !air_is_constant(air_operand(value, 1), 1))
        return NULL;
    struct air_value *flipped = air_operand(value, 0);
    if (!has_shape(inquiry, flipped, AIR_UWRAP, 1))
        return NULL;
    struct air_builder builder = air_before(inquiry->analysis->function, value);
    return air_convert(&builder, AIR_ZEXT, AIR_I32,
                       air_binary_constant(&builder, AIR_EQ, flipped, 0));
}

static struct air_value *plainer_form(struct inquiry *inquiry, struct air_value *value)
{
    if (!air_has(value, AIR_NARROWS))
        return as_zero_test(inquiry, value);
    struct air_value *operand = air_operand(value, 0);
    return has_shape(inquiry, operand, value->op, value->number) ? operand : NULL;
}

void drop_needless_wraps(struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    analysis->flow = air_find_flow(function, function);
    struct inquiry inquiry = {analysis, .known_values = function->value_count,
                              .seen_by =
                                  air_allocate(function, function->value_count, sizeof(unsigned))};
    bool changed = false;
    AIR_EACH_NESTED(value, &analysis->loop->body) {
        struct air_value *plainer = plainer_form(&inquiry, value);
        if (plainer)
            air_replace(value, plainer);
        changed |= plainer != NULL;
    }
    /* A slot is cut down to its variable's type when it is read. */
    AIR_EACH_VALUE(yield, analysis->loop->block)
        while (yield->op == AIR_YIELD && air_has(air_operand(yield, 0), AIR_NARROWS) &&
               air_operand(air_operand(yield, 0), 0)->op == AIR_RESULT) {
            yield->operands[0] = air_operand(air_operand(yield, 0), 0);
            changed = true;
        }
    if (changed)
        pass_simplify(function);
}
