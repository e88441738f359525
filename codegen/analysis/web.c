#include "codegen/analysis/web.h"

#include "codegen/analysis/regions.h"
#include "codegen/passes/arguments.h"

void web_add(struct web *web, struct air_value *value)
{
    if (!web->holds[value->id]) {
        web->holds[value->id] = true;
        VECTOR_PUSH(web->analysis->function, web->members, value);
    }
}

/* The argument that operand `index` of `user` is passed to, or null if it is used otherwise. */
static struct air_value *receiver(const struct air_value *user, unsigned index)
{
    if (user->op == AIR_JUMP)
        return air_argument(user->targets[0], index);
    if (user->op == AIR_LOOP)
        return index ? air_loop_carried(user, index - 1) : NULL;
    if (user->op == AIR_NEXT || user->op == AIR_BREAK)
        return air_loop_carried(air_enclosing_loop(user), index);
    return NULL;
}

static void follow_use(struct web *web, struct air_value *user, unsigned index)
{
    struct air_value *argument = receiver(user, index);
    struct air_value *outer = web->analysis->loop;
    bool feeds_another = argument && argument->block == outer->body.first &&
                         argument != web->carried && !web->takes_companions;
    if (air_has(user, AIR_PURE))
        web_add(web, user);
    else if (argument && !feeds_another)
        web_add(web, argument);
    else if (!web->escape && !(user->op == AIR_BRANCH && web->takes_companions))
        web->escape = user;
}

static void add_results(struct web *web, const struct air_value *argument)
{
    const struct air_value *loop = air_enclosing_loop(argument);
    if (argument->block != loop->body.first || loop == web->analysis->loop)
        return;
    for (struct air_value *result = loop->next; result->op == AIR_RESULT; result = result->next)
        if (result->number + 1 == argument_index(argument))
            web_add(web, result);
}

struct web web_start(struct analysis *analysis, unsigned carried_index)
{
    struct air_function *function = analysis->function;
    struct web web = {analysis, air_loop_carried(analysis->loop, carried_index),
                      .holds = air_allocate(function, function->value_count, sizeof(bool))};
    web_add(&web, web.carried);
    return web;
}

void web_spread(struct web *web, const struct air_value *member)
{
    if (member->op == AIR_ARG)
        add_results(web, member);
    VECTOR_EACH(user, web->analysis->users[member->id])
        for (unsigned k = 0; k < (*user)->operand_count; k++)
            if (air_operand(*user, k) == member)
                follow_use(web, *user, k);
}

struct web web_find(struct analysis *analysis, unsigned carried_index)
{
    struct web web = web_start(analysis, carried_index);
    for (unsigned i = 0; i < web.members.count; i++)
        web_spread(&web, web.members.items[i]);
    return web;
}

struct air_value *web_outcome(const struct web *web)
{
    air_values sources = sources_of(web->analysis, web->carried);
    return sources.items[sources.count - 1];
}

static bool holds(const struct web *web, const struct air_value *value, unsigned operand)
{
    return web->holds[air_operand(value, operand)->id];
}

bool is_float_extreme(const struct air_value *value)
{
    if (value->op != AIR_SELECT)
        return false;
    const struct air_value *test = air_operand(value, 0);
    if (test->op != AIR_FLT && test->op != AIR_FLE)
        return false;
    unsigned first = air_operand(test, 0) == air_operand(value, 1) ? 1 : 2;
    return air_operand(test, 0) == air_operand(value, first) &&
           air_operand(test, 1) == air_operand(value, 3 - first);
}

/* Kinds that a member may have beyond those of reduction.h. */
enum { PASSES_ON = REDUCE_KIND_COUNT + 1, CONVERTS };

static unsigned select_kind(const struct web *web, const struct air_value *select)
{
    if (!holds(web, select, 0))
        return holds(web, select, 1) && holds(web, select, 2) ? PASSES_ON : REDUCE_KIND_COUNT;
    if (!is_float_extreme(select) || holds(web, select, 1) == holds(web, select, 2))
        return REDUCE_KIND_COUNT;
    const struct air_value *test = air_operand(select, 0);
    unsigned kind = holds(web, test, 0) ? REDUCE_GREATER : REDUCE_LESS;
    kind += test->op == AIR_FLE;
    return holds(web, select, 1) ? kind + (REDUCE_NOT_LESS - REDUCE_LESS) : kind;
}

static unsigned operator_kind(enum air_op op)
{
    static const struct {
        enum air_op op;
        enum reduction_kind kind;
    } kinds[] = {{AIR_ADD, REDUCE_ADD},   {AIR_SUB, REDUCE_ADD},   {AIR_FADD, REDUCE_ADD},
                 {AIR_FSUB, REDUCE_ADD},  {AIR_FMA, REDUCE_ADD},   {AIR_MUL, REDUCE_MUL},
                 {AIR_FMUL, REDUCE_MUL},  {AIR_AND, REDUCE_AND},   {AIR_OR, REDUCE_OR},
                 {AIR_XOR, REDUCE_XOR},   {AIR_SMIN, REDUCE_SMIN}, {AIR_SMAX, REDUCE_SMAX},
                 {AIR_UMIN, REDUCE_UMIN}, {AIR_UMAX, REDUCE_UMAX}, {AIR_FMIN, REDUCE_FMIN},
                 {AIR_FMAX, REDUCE_FMAX}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (kinds[i].op == op)
            return kinds[i].kind;
    return REDUCE_KIND_COUNT;
}

static unsigned update_kind(const struct web *web, const struct air_value *update)
{
    unsigned uses = 0;
    for (unsigned i = 0; i < update->operand_count; i++)
        uses += holds(web, update, i);
    bool subtracts = update->op == AIR_SUB || update->op == AIR_FSUB;
    if (uses != 1 || (subtracts && !holds(web, update, 0)) ||
        (update->op == AIR_FMA && !holds(web, update, 2)))
        return REDUCE_KIND_COUNT;
    return operator_kind(update->op);
}

static unsigned merge_kind(const struct web *web, const struct air_value *merge)
{
    air_values sources = sources_of(web->analysis, merge);
    for (unsigned i = merge == web->carried; i < sources.count; i++)
        if (!web->holds[sources.items[i]->id])
            return REDUCE_KIND_COUNT;
    return PASSES_ON;
}

/* How many bits the user's variable has. */
static uint64_t variable_bits(const struct web *web)
{
    const struct air_value *initial =
        air_operand(web->analysis->loop, argument_index(web->carried));
    return air_has(initial, AIR_NARROWS) ? initial->number : air_type_bits(initial->type);
}

static unsigned member_kind(const struct web *web, const struct air_value *member)
{
    if (air_has(member, AIR_NARROWS))
        return member->number >= variable_bits(web) ? CONVERTS : REDUCE_KIND_COUNT;
    switch (member->op) {
    case AIR_ARG:
    case AIR_RESULT:
        return merge_kind(web, member);
    case AIR_SELECT:
        return select_kind(web, member);
    case AIR_FLT:
    case AIR_FLE:
        VECTOR_EACH(user, web->analysis->users[member->id])
            if (!is_float_extreme(*user))
                return REDUCE_KIND_COUNT;
        return PASSES_ON;
    case AIR_SEXT:
    case AIR_ZEXT:
    case AIR_TRUNC:
    case AIR_FCONVERT:
        return air_type_bits(member->type) >= variable_bits(web) ? CONVERTS : REDUCE_KIND_COUNT;
    default:
        return update_kind(web, member);
    }
}

/* Conversions commute with arithmetic modulo a power of two, and rounding keeps order. */
static bool survives_conversion(unsigned kind)
{
    return kind <= REDUCE_XOR || kind == REDUCE_FMIN || kind == REDUCE_FMAX;
}

enum reduction_kind web_arithmetic_kind(const struct web *web, struct air_value **culprit)
{
    unsigned kind = PASSES_ON;
    struct air_value *conversion = NULL;
    *culprit = web->escape;
    for (unsigned i = web->members.count; i-- > 0;) {
        struct air_value *member = web->members.items[i];
        unsigned own = member_kind(web, member);
        if (own == CONVERTS)
            conversion = member;
        else if (own == REDUCE_KIND_COUNT || (own != PASSES_ON && kind != PASSES_ON && own != kind))
            *culprit = member;
        else if (own != PASSES_ON)
            kind = own;
    }
    if (!*culprit && (kind == PASSES_ON || (conversion && !survives_conversion(kind))))
        *culprit = conversion ? conversion : web->carried;
    return *culprit ? REDUCE_KIND_COUNT : (enum reduction_kind)kind;
}
