/* One walk in program order notes which total each value holds. Wherever values merge, all must
   hold the same one. An ordered total is a `select` that ends a loop of one block. */
#include "codegen/plan/folds.h"

#include <limits.h>

/* Besides the totals: a comparison with one, and a block's argument that nothing has reached. */
enum { CONTEST = INT_MAX, UNREACHED = INT_MAX - 1 };

/* Each is one more than its kind, so that 0 means none. */
static const uint8_t kinds[AIR_OP_COUNT] = {
    [AIR_ADD] = 1 + REDUCE_ADD,   [AIR_SUB] = 1 + REDUCE_ADD,   [AIR_FADD] = 1 + REDUCE_ADD,
    [AIR_FSUB] = 1 + REDUCE_ADD,  [AIR_MUL] = 1 + REDUCE_MUL,   [AIR_FMUL] = 1 + REDUCE_MUL,
    [AIR_AND] = 1 + REDUCE_AND,   [AIR_OR] = 1 + REDUCE_OR,     [AIR_XOR] = 1 + REDUCE_XOR,
    [AIR_SMIN] = 1 + REDUCE_SMIN, [AIR_SMAX] = 1 + REDUCE_SMAX, [AIR_UMIN] = 1 + REDUCE_UMIN,
    [AIR_UMAX] = 1 + REDUCE_UMAX, [AIR_FMIN] = 1 + REDUCE_FMIN, [AIR_FMAX] = 1 + REDUCE_FMAX,
};

/* Likewise, the kind in which the left side of a comparison replaces the right. */
static const uint8_t contests[AIR_OP_COUNT] = {
    [AIR_FLT] = 1 + REDUCE_LESS,  [AIR_FLE] = 1 + REDUCE_LESS_EQUAL,
    [AIR_SLT] = 1 + REDUCE_LESS,  [AIR_SLE] = 1 + REDUCE_LESS_EQUAL,
    [AIR_ULT] = 1 + REDUCE_BELOW, [AIR_ULE] = 1 + REDUCE_BELOW_EQUAL,
};

struct search {
    const struct air_value *loop;
    struct folds *folds;
    unsigned *owners;
};

static unsigned owner_of(const struct search *search, const struct air_value *value, unsigned index)
{
    return search->owners[air_operand(value, index)->id];
}

static bool is_total(const struct search *search, unsigned owner)
{
    return owner > 0 && owner <= search->folds->count;
}

/* What a total is at the end of an iteration, in a loop of one block; else null. */
static const struct air_value *final_value(const struct search *search, unsigned index)
{
    const struct air_value *ending = search->loop->body.first->last;
    return ending->op == AIR_NEXT ? air_operand(ending, index) : NULL;
}

static bool set_kind(struct fold *fold, enum reduction_kind kind)
{
    bool agrees = fold->rule.kind == REDUCE_KIND_COUNT || fold->rule.kind == kind;
    fold->rule.kind = kind;
    return agrees;
}

/* ---- The walk ---- */

/* Gives operands from `first` on to an argument and those after it. */
static bool send(struct search *search, const struct air_value *sender, unsigned first,
                 const struct air_value *argument, bool overrides)
{
    for (unsigned i = first; i < sender->operand_count; i++, argument = argument->next) {
        unsigned *known = &search->owners[argument->id], owner = owner_of(search, sender, i);
        if (owner == CONTEST || (!overrides && *known != UNREACHED && *known != owner))
            return false;
        *known = owner;
    }
    return true;
}

/* Such a loop stands for branches, and its initial values mean nothing. */
static bool runs_once(const struct air_value *loop)
{
    AIR_EACH_BLOCK(block, &loop->body)
        if (block->next && !air_target_count(block))
            return false;
    return air_is_constant(air_operand(loop, 0), 1);
}

static bool visit_select(struct search *search, const struct air_value *select)
{
    unsigned arms[] = {owner_of(search, select, 1), owner_of(search, select, 2)};
    unsigned owner = search->owners[select->id] = arms[0] ? arms[0] : arms[1];
    unsigned decider = owner_of(search, select, 0);
    if (arms[0] == arms[1])
        return !decider && owner != CONTEST;
    if ((arms[0] && arms[1]) || !is_total(search, owner) || is_total(search, decider) ||
        select != final_value(search, owner - 1) ||
        air_operand(select, arms[0] ? 1 : 2) != air_loop_carried(search->loop, owner - 1))
        return false;
    struct fold *fold = &search->folds->items[owner - 1];
    fold->condition = air_operand(select, 0);
    fold->is_taken = !arms[0];
    return set_kind(fold, REDUCE_COMPANION);
}

static bool visit_operation(struct search *search, const struct air_value *value)
{
    unsigned uses = 0, side = 0;
    for (unsigned i = 0; i < value->operand_count; i++)
        if (owner_of(search, value, i)) {
            uses++;
            side = i;
        }
    unsigned owner = uses ? owner_of(search, value, side) : 0;
    if (uses != 1 || !is_total(search, owner))
        return uses == 0;
    search->owners[value->id] = contests[value->op] ? CONTEST : owner;
    if (contests[value->op])
        return air_operand(value, side) == air_loop_carried(search->loop, owner - 1);
    return kinds[value->op] && (side == 0 || air_has(value, AIR_COMMUTES)) &&
           set_kind(&search->folds->items[owner - 1], kinds[value->op] - 1);
}

static bool visit(struct search *search, const struct air_value *value)
{
    const struct air_value *loop = air_enclosing_loop(value);
    switch (value->op) {
    case AIR_JUMP:
        return send(search, value, 0, value->targets[0]->first, false);
    case AIR_LOOP:
        return !owner_of(search, value, 0) &&
               send(search, value, 1, air_loop_index(value)->next, true);
    case AIR_NEXT:
    case AIR_BREAK:
        return send(search, value, 0, air_loop_index(loop)->next,
                    loop != search->loop && runs_once(loop));
    case AIR_RESULT:
        search->owners[value->id] =
            search->owners[air_loop_carried(air_operand(value, 0), (unsigned)value->number)->id];
        return true;
    case AIR_SELECT:
        return visit_select(search, value);
    default:
        return visit_operation(search, value);
    }
}

/* ---- Leaders and companions ---- */

/* The four kinds of one family are in the order <, <=, >, >=. */
static enum reduction_kind judge(const struct air_value *contest, unsigned rival, bool is_taken)
{
    enum reduction_kind kind = contests[contest->op] - 1 + 2 * rival;
    enum reduction_kind family = kind >= REDUCE_BELOW ? REDUCE_BELOW : REDUCE_LESS;
    if (is_taken)
        return kind;
    return air_type_is_float(air_operand(contest, 0)->type) ? REDUCE_NOT_LESS + (kind - family)
                                                            : family + ((kind - family) ^ 3);
}

/* With integers, the leader itself may have become a minimum or a maximum. */
static bool takes_winner(const struct air_value *final, const struct air_value *total,
                         const struct air_value *rival, enum reduction_kind kind)
{
    bool is_signed = kind < REDUCE_BELOW;
    bool is_least = kind - (is_signed ? REDUCE_LESS : REDUCE_BELOW) < 2;
    enum air_op op =
        is_signed ? (is_least ? AIR_SMIN : AIR_SMAX) : (is_least ? AIR_UMIN : AIR_UMAX);
    return final->op == op && ((air_operand(final, 0) == total && air_operand(final, 1) == rival) ||
                               (air_operand(final, 1) == total && air_operand(final, 0) == rival));
}

static bool join_contest(struct search *search, struct fold *fold)
{
    const struct air_value *contest = fold->condition;
    unsigned rival = !owner_of(search, contest, 1);
    fold->leader = owner_of(search, contest, !rival) - 1;
    struct fold *leader = &search->folds->items[fold->leader];
    const struct air_value *final = final_value(search, fold->leader);
    enum reduction_kind kind = judge(contest, rival, fold->is_taken);
    if (!leader->condition &&
        takes_winner(final, air_operand(contest, !rival), air_operand(contest, rival), kind))
        *leader = (struct fold){leader->rule, fold->condition, fold->is_taken, fold->leader};
    leader->rule.kind = kind;
    return leader->condition == contest && leader->is_taken == fold->is_taken &&
           (final->op != AIR_SELECT ||
            air_operand(final, fold->is_taken ? 1 : 2) == air_operand(contest, rival));
}

/* Of those that keep the last value under one condition, the first leads. */
static void join_last_values(const struct folds *folds, struct fold *fold)
{
    for (fold->leader = 0; folds->items[fold->leader].condition != fold->condition ||
                           folds->items[fold->leader].is_taken != fold->is_taken;)
        fold->leader++;
    if (fold == &folds->items[fold->leader])
        fold->rule.kind = REDUCE_LAST;
}

static bool settle(struct search *search)
{
    struct folds *folds = search->folds;
    for (struct fold *fold = folds->items; fold < folds->items + folds->count; fold++) {
        if (fold->rule.kind == REDUCE_KIND_COUNT || fold->rule.type == AIR_I1)
            return false;
        if (fold->condition && !search->owners[fold->condition->id])
            join_last_values(folds, fold);
        else if (fold->condition && !join_contest(search, fold))
            return false;
        folds->has_order |= fold->condition != NULL;
        folds->restarts_at_nan |= reduction_restarts_at_nan(folds->items[fold->leader].rule.kind);
    }
    return true;
}

static struct search start_search(const struct air_function *function, const struct air_value *loop,
                                  struct air_function *arena)
{
    unsigned count = loop->operand_count - 1;
    struct search search = {
        loop, air_allocate(arena, 1, sizeof(struct folds) + count * sizeof(struct fold)),
        air_allocate(arena, function->value_count, sizeof(unsigned))};
    search.folds->count = count;
    search.folds->owners = search.owners;
    AIR_EACH_NESTED(value, &loop->body)
        if (value->op == AIR_ARG && value->block != value->block->body->first)
            search.owners[value->id] = UNREACHED;
    for (unsigned i = 0; i < count; i++) {
        const struct air_value *total = air_loop_carried(loop, i);
        search.owners[total->id] = i + 1;
        search.folds->items[i] =
            (struct fold){{.kind = REDUCE_KIND_COUNT, .type = total->type}, .leader = i};
    }
    return search;
}

const struct folds *folds_find(const struct air_function *function, const struct air_value *loop,
                               struct air_function *arena)
{
    if (!air_loop_is_counted(loop) || air_loop_has_break(loop) || (loop->flags & AIR_IS_SEQ))
        return NULL;
    struct search search = start_search(function, loop, arena);
    AIR_EACH_NESTED(value, &loop->body)
        if (!visit(&search, value))
            return NULL;
    if (!settle(&search) || (search.folds->restarts_at_nan && air_loop_stores(loop)))
        return NULL;
    return search.folds;
}

bool folds_pass_through(const struct folds *folds, const struct air_value *inner)
{
    for (unsigned i = 0; i + 1 < inner->operand_count; i++)
        if (!folds->owners[air_loop_carried(inner, i)->id])
            return false;
    return true;
}
