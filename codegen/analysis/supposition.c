/* Evaluates conditions in three values, and follows the path that they pick. */
#include "codegen/analysis/supposition.h"

#include "codegen/air/evaluate.h"
#include "codegen/passes/arguments.h"

enum truth { NO, YES, UNDECIDED };

static bool is_extreme(enum air_op op)
{
    return op == AIR_SMIN || op == AIR_SMAX || op == AIR_UMIN || op == AIR_UMAX;
}

static void mark_versions(struct supposition *supposed, struct air_value *value);

static void mark_receiver(struct supposition *supposed, const struct air_value *user,
                          unsigned index)
{
    const struct air_value *loop = user->op == AIR_LOOP ? user : air_enclosing_loop(user);
    if (user->op == AIR_JUMP) {
        mark_versions(supposed, air_argument(user->targets[0], index));
        return;
    }
    index -= user->op == AIR_LOOP;
    if (loop == supposed->web->analysis->loop)
        return;
    mark_versions(supposed, air_loop_carried(loop, index));
    for (struct air_value *result = loop->next; result->op == AIR_RESULT; result = result->next)
        if (result->number == index)
            mark_versions(supposed, result);
}

static void mark_versions(struct supposition *supposed, struct air_value *value)
{
    if (supposed->is_version[value->id])
        return;
    supposed->is_version[value->id] = true;
    VECTOR_EACH(item, supposed->web->analysis->users[value->id]) {
        struct air_value *user = *item;
        bool passes_on = air_has(user, AIR_ENDS_BLOCK) || user->op == AIR_LOOP;
        if (user->op == AIR_SELECT || is_extreme(user->op))
            mark_versions(supposed, user);
        for (unsigned i = 0; passes_on && i < user->operand_count; i++)
            if (air_operand(user, i) == value)
                mark_receiver(supposed, user, i);
    }
}

struct supposition supposition_new(const struct web *web)
{
    struct air_function *function = web->analysis->function;
    struct supposition supposed = {
        web, .is_version = air_allocate(function, function->value_count, sizeof(bool))};
    mark_versions(&supposed, web->carried);
    return supposed;
}

bool supposition_advance(struct supposition *supposed)
{
    while (supposed->guards.count && supposed->guards.items[supposed->guards.count - 1].holds)
        supposed->guards.count--;
    if (supposed->guards.count)
        supposed->guards.items[supposed->guards.count - 1].holds = true;
    supposed->is_impossible = false;
    return supposed->guards.count > 0;
}

bool comparison_holds(enum air_op op, enum relation relation)
{
    if (op == AIR_NE || op == AIR_FNE)
        return relation != IS_EQUAL;
    if (relation == IS_EQUAL)
        return op != AIR_SLT && op != AIR_ULT && op != AIR_FLT;
    return relation == IS_LOWER && op != AIR_EQ && op != AIR_FEQ;
}

enum relation relation_reversed(enum relation relation)
{
    return relation == IS_LOWER ? IS_HIGHER : relation == IS_HIGHER ? IS_LOWER : relation;
}

static bool is_swayed(const struct supposition *supposed, const struct air_value *value)
{
    return supposed->web->holds[value->id];
}

static enum truth guard_truth(struct supposition *supposed, struct guard wanted)
{
    VECTOR_EACH(guard, supposed->guards)
        if (guard->condition == wanted.condition && guard->left == wanted.left &&
            guard->right == wanted.right)
            return guard->holds;
    VECTOR_PUSH(supposed->web->analysis->function, supposed->guards, wanted);
    return NO;
}

/* Compares a version of the leader with a candidate, in either order. */
static enum truth offer_truth(struct supposition *supposed, enum air_op op, struct air_value *left,
                              struct air_value *right)
{
    bool is_reversed = is_swayed(supposed, left);
    struct offer offer = {is_reversed ? left : right, is_reversed ? right : left};
    if (!supposed->is_version[offer.kept->id] || is_swayed(supposed, offer.candidate))
        return UNDECIDED;
    if (offer.kept != supposed->offer.kept || offer.candidate != supposed->offer.candidate) {
        supposed->blocker = offer;
        return UNDECIDED;
    }
    supposed->orders |= op == AIR_SLT || op == AIR_SLE ? ORDERS_SIGNED : 0;
    supposed->orders |= op == AIR_ULT || op == AIR_ULE ? ORDERS_UNSIGNED : 0;
    return comparison_holds(op, is_reversed ? relation_reversed(supposed->relation)
                                            : supposed->relation);
}

static enum truth truth_of(struct supposition *supposed, struct air_value *condition);

static enum truth opposite(enum truth truth)
{
    return truth == UNDECIDED ? UNDECIDED : truth == NO;
}

static struct air_value *compared_value(struct supposition *supposed, struct air_value *operand)
{
    if (operand->op == AIR_BITCAST && air_operand(operand, 0)->type == AIR_PTR)
        operand = air_operand(operand, 0);
    return supposed_value(supposed, operand);
}

static enum truth comparison_truth(struct supposition *supposed, const struct air_value *test)
{
    struct air_value *left = compared_value(supposed, air_operand(test, 0));
    struct air_value *right = compared_value(supposed, air_operand(test, 1));
    bool overflowed = false;
    if (left->op == AIR_CONST && right->op == AIR_CONST)
        return air_evaluate(test, (uint64_t[]){left->number, right->number}, &overflowed) != 0;
    if (left->op == AIR_ZEXT && air_operand(left, 0)->type == AIR_I1 && air_is_constant(right, 0) &&
        (test->op == AIR_NE || test->op == AIR_EQ)) {
        enum truth truth = truth_of(supposed, air_operand(left, 0));
        return test->op == AIR_NE ? truth : opposite(truth);
    }
    if (is_swayed(supposed, left) || is_swayed(supposed, right))
        return offer_truth(supposed, test->op, left, right);
    return guard_truth(supposed, (struct guard){test, left, right, false});
}

static enum truth logic_truth(struct supposition *supposed, const struct air_value *logic)
{
    enum truth left = truth_of(supposed, air_operand(logic, 0));
    enum truth right = truth_of(supposed, air_operand(logic, 1));
    enum truth deciding = logic->op == AIR_OR;
    if (logic->op != AIR_XOR && (left == deciding || right == deciding))
        return deciding;
    if (left == UNDECIDED || right == UNDECIDED)
        return UNDECIDED;
    return logic->op == AIR_XOR ? left != right : left;
}

static enum truth truth_of(struct supposition *supposed, struct air_value *condition)
{
    condition = supposed_value(supposed, condition);
    if (condition->op == AIR_CONST)
        return condition->number != 0;
    if (condition->op == AIR_AND || condition->op == AIR_OR || condition->op == AIR_XOR)
        return logic_truth(supposed, condition);
    if (!is_swayed(supposed, condition))
        return guard_truth(supposed, (struct guard){.condition = condition});
    return air_ops[condition->op].signature[0] == 'b' ? comparison_truth(supposed, condition)
                                                      : UNDECIDED;
}

/* Each of these returns what is picked, or null. */

static struct air_value *pick(enum truth truth, struct air_value *if_true,
                              struct air_value *if_false)
{
    return truth == UNDECIDED ? NULL : truth == YES ? if_true : if_false;
}

static struct air_value *pick_extreme(struct supposition *supposed, const struct air_value *extreme)
{
    struct air_value *left = supposed_value(supposed, air_operand(extreme, 0));
    struct air_value *right = supposed_value(supposed, air_operand(extreme, 1));
    enum air_op op = extreme->op;
    enum truth is_lower =
        offer_truth(supposed, op == AIR_SMIN || op == AIR_SMAX ? AIR_SLT : AIR_ULT, left, right);
    return pick(op == AIR_SMIN || op == AIR_UMIN ? is_lower : opposite(is_lower), left, right);
}

static struct air_value *pick_argument(struct supposition *supposed,
                                       const struct air_value *argument)
{
    const struct air_block *merge = argument->block;
    if (merge == merge->body->first)
        return NULL;
    const struct air_value *ending = supposed->web->analysis->flow[merge->id].dominator->last;
    while (ending->op == AIR_BRANCH || (ending->op == AIR_JUMP && ending->targets[0] != merge)) {
        enum truth truth =
            ending->op == AIR_JUMP ? YES : truth_of(supposed, air_operand(ending, 0));
        if (truth == UNDECIDED)
            return NULL;
        ending = ending->targets[truth == NO]->last;
    }
    supposed->is_impossible |= ending->op != AIR_JUMP;
    return ending->op == AIR_JUMP ? air_operand(ending, argument_index(argument)) : NULL;
}

struct air_value *supposed_value(struct supposition *supposed, struct air_value *value)
{
    struct air_value *picked = NULL;
    if (!is_swayed(supposed, value))
        return value;
    if (value->op == AIR_SELECT)
        picked = pick(truth_of(supposed, air_operand(value, 0)), air_operand(value, 1),
                      air_operand(value, 2));
    else if (is_extreme(value->op))
        picked = pick_extreme(supposed, value);
    else if (value->op == AIR_ARG)
        picked = pick_argument(supposed, value);
    return picked ? supposed_value(supposed, picked) : value;
}
