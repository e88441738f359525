/* What the outer loop still carries, once counters are gone, must be a reduction or a variable
   whose last value is wanted. Anything else is a dependence between iterations. */
#include "codegen/analysis/scalars.h"

#include "codegen/analysis/else-if.h"
#include "codegen/analysis/skipped.h"
#include "codegen/analysis/wraps.h"
#include "codegen/passes/passes.h"

static bool uses_result(const struct air_value *value, const struct air_value *loop)
{
    for (unsigned i = 0; i < value->operand_count; i++)
        if (air_operand(value, i)->op == AIR_RESULT &&
            air_operand(air_operand(value, i), 0) == loop)
            return true;
    return false;
}

/* Finds each carried value's `yield`. Fails if anything else uses the loop's results. */
static bool match_yields(struct analysis *analysis, struct scalar *scalars)
{
    for (struct air_value *value = analysis->loop->next; value; value = value->next) {
        if (value->op == AIR_RESULT || !uses_result(value, analysis->loop))
            continue;
        const struct air_value *result = air_operand(value, 0);
        if (value->op != AIR_YIELD || (result->op == AIR_RESULT && scalars[result->number].yield))
            return refuse(analysis, analysis->loop->position,
                          "its test has side effects, which is not handled yet");
        struct air_value *flag = air_operand(value, value->operand_count - 1);
        flag = flag != result && flag->op == AIR_RESULT ? flag : NULL;
        if (flag)
            scalars[flag->number].is_flag = true;
        if (result->op == AIR_RESULT)
            scalars[result->number] = (struct scalar){value, .flag = flag};
    }
    return true;
}

static bool is_last_value(const struct scalar *scalar)
{
    if (!scalar->flag)
        return false;
    return (scalar->yield->flags & AIR_IS_WATCHED) ||
           web_keeps_last(&scalar->web, (unsigned)scalar->flag->number);
}

/* A chunk looks for a NaN only where it would raise the flag. */
static bool hides_nans(const struct scalar *scalar, enum reduction_kind kind)
{
    return kind != REDUCE_KIND_COUNT && reduction_restarts_at_nan(kind) && scalar->yield &&
           !scalar->flag;
}

static void classify(struct analysis *analysis, struct scalar *scalar, unsigned index)
{
    scalar->kind = REDUCE_LAST;
    if (scalar->is_flag)
        return;
    scalar->web = web_find(analysis, index);
    scalar->needs_flag = is_last_value(scalar);
    if (scalar->needs_flag)
        return;
    scalar->kind = kind_for_threads(analysis, web_arithmetic_kind(&scalar->web, &scalar->culprit));
    if (scalar->kind == REDUCE_KIND_COUNT) {
        scalar->kind = web_logical_kind(&scalar->web);
        scalar->is_truth = scalar->kind != REDUCE_KIND_COUNT;
    }
    if (!scalar->yield || hides_nans(scalar, scalar->kind))
        scalar->kind = REDUCE_KIND_COUNT;
}

/* A variable that each iteration sets needs no watching, however it is set. */
static void flag_every_iteration(struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    struct air_value *loop = analysis->loop;
    air_values endings = loop_endings(function, loop);
    analysis->users = air_find_users(function);
    AIR_EACH_VALUE(yield, loop->block) {
        if (yield->op != AIR_YIELD || air_operand(yield, 0)->op != AIR_RESULT ||
            !is_always_assigned(analysis, (unsigned)air_operand(yield, 0)->number))
            continue;
        air_append_operand(function, loop, air_constant(function, AIR_I32, 0));
        air_add_argument(function, loop->body.first, AIR_I32);
        VECTOR_EACH(ending, endings)
            air_append_operand(function, *ending, air_constant(function, AIR_I32, 1));
        yield->operand_count = 1;
        air_append_operand(function, yield,
                           air_loop_result(function, loop, loop->operand_count - 2));
    }
    pass_prune(function);
}

/* Returns null after a refusal. */
static struct scalar *classify_all(struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    unsigned count = analysis->loop->operand_count - 1;
    struct scalar *scalars = air_allocate(function, count, sizeof *scalars);
    analysis->flow = air_find_flow(function, function);
    analysis->users = air_find_users(function);
    if (!match_yields(analysis, scalars))
        return NULL;
    for (unsigned i = 0; i < count; i++)
        classify(analysis, &scalars[i], i);
    return scalars;
}

/* The last member of a choice whose flag rises just when a candidate is taken, or null. */
static struct scalar *find_witness(const struct choice *choice, struct scalar *scalars)
{
    for (unsigned i = choice->members.count; i-- > 0;) {
        struct scalar *member = &scalars[index_of(choice->members.items[i])];
        for (unsigned k = 0; member->flag && k < choice->members.count; k++)
            if (choice->only_ones[k] && index_of(choice->members.items[k]) == member->flag->number)
                return member;
    }
    return NULL;
}

/* Whether iterations that took a candidate may end with the leader's first value, and yet count. */
static bool needs_witness(enum reduction_kind kind, bool has_companions)
{
    if (kind == REDUCE_WHILE_NONZERO || kind == REDUCE_WHILE_NEGATIVE)
        return true;
    return has_companions && kind != REDUCE_LESS && kind != REDUCE_GREATER &&
           kind != REDUCE_BELOW && kind != REDUCE_ABOVE;
}

static void try_choice(struct analysis *analysis, struct scalar *scalars, unsigned index)
{
    struct scalar *leader = &scalars[index];
    struct choice choice = choice_find(analysis, index);
    choice.kind = kind_for_threads(analysis, choice.kind);
    if (choice.kind == REDUCE_KIND_COUNT || origin_of(analysis, index)->op != AIR_PARAM ||
        hides_nans(leader, choice.kind))
        return;
    air_values companions = {0};
    VECTOR_EACH(member, choice.members) {
        const struct scalar *scalar = &scalars[index_of(*member)];
        if (scalar != leader && !scalar->is_flag && !scalar->yield)
            return;
        if (scalar != leader && !scalar->is_flag)
            VECTOR_PUSH(analysis->function, companions, *member);
    }
    leader->is_only_truth = choice.only_truths && !companions.count;
    leader->is_truth =
        leader->is_only_truth && (choice.kind == REDUCE_WHILE_NONZERO ||
                                  (choice.kind == REDUCE_WHILE_ZERO && choice.needs_truths));
    if (choice.needs_truths && !leader->is_truth)
        return;
    struct scalar *witness = NULL;
    if (!leader->is_truth && needs_witness(choice.kind, companions.count)) {
        witness = find_witness(&choice, scalars);
        if (!witness || (witness == leader && reduction_restarts_at_nan(choice.kind)))
            return;
    }
    enum reduction_kind logical = choice.kind == REDUCE_WHILE_ZERO ? REDUCE_OR : REDUCE_AND;
    leader->kind = leader->is_truth ? logical : choice.kind;
    leader->needs_flag = witness == leader;
    leader->choice = choice;
    VECTOR_EACH(member, companions) {
        struct scalar *companion = &scalars[index_of(*member)];
        *companion = (struct scalar){companion->yield, companion->flag, REDUCE_COMPANION,
                                     .needs_flag = companion == witness};
    }
}

/* `all = all && a[i]` branches on the variable, and shows its shape only without the branch. */
static bool is_hidden_by_branch(const struct analysis *analysis, const struct scalar *scalars)
{
    for (unsigned i = 0; i + 1 < analysis->loop->operand_count; i++)
        if (scalars[i].web.escape && scalars[i].web.escape->op == AIR_BRANCH)
            return true;
    return false;
}

static air_position position_of_write(const struct web *web)
{
    const struct air_value *outcome = web_outcome(web);
    return outcome->position ? outcome->position : web->analysis->loop->position;
}

static bool refuse_dependences(struct analysis *analysis, const struct scalar *scalars)
{
    struct air_function *function = analysis->function;
    const char *names = NULL;
    for (unsigned i = 0; i + 1 < analysis->loop->operand_count; i++) {
        if (scalars[i].kind != REDUCE_KIND_COUNT)
            continue;
        const char *name = name_of(analysis, i);
        struct remark *notes = analysis->verdict.refusal.notes;
        if (!names && scalars[i].culprit) {
            notes[0] = (struct remark){position_of_write(&scalars[i].web),
                                       air_format(function, "one iteration sets '%s' here", name)};
            notes[1] =
                (struct remark){scalars[i].culprit->position, "and the next one uses it here"};
        }
        names = air_format(function, "%s%s'%s'", names ? names : "", names ? " and " : "", name);
    }
    return !names || refuse(analysis, analysis->loop->position,
                            "each iteration needs %s from the one before; compute that from the "
                            "counter instead",
                            names);
}

/* An end that has been pruned is unknown, so it may have moved either way. */
static bool check_brackets(struct analysis *analysis, const struct scalar *scalars,
                           brackets assumed)
{
    VECTOR_EACH(bracket, assumed)
        if (!bracket->low->block || !bracket->high->block ||
            !bracket_only_widens(bracket, scalars[index_of(bracket->low)].kind,
                                 scalars[index_of(bracket->high)].kind))
            return refuse(analysis, analysis->loop->position,
                          "an 'else' makes one running extreme depend on another; remove it");
    return true;
}

/* The operands of && and || count as independent, as in any reduction, so their loops must end. */
static bool check_skipped_risks(struct analysis *analysis, const struct scalar *scalars)
{
    for (unsigned i = 0; i + 1 < analysis->loop->operand_count; i++) {
        const struct web *sway = &scalars[i].choice.web;
        analysis->skips_work |= sway->members.count > 0 || scalars[i].is_truth;
        if (skips_open_loop(sway) && !scalars[i].is_only_truth)
            return refuse(analysis, analysis->loop->position,
                          "'%s' decides whether an inner loop runs, which might never end where "
                          "it is skipped; run that before testing '%s', or after the marked loop",
                          name_of(analysis, i), name_of(analysis, i));
    }
    AIR_EACH_NESTED(value, &analysis->loop->body)
        analysis->skips_work |= (value->flags & AIR_IS_SKIPPED) != 0;
    return check_skipped_local_loads(analysis);
}

bool classify_scalars(struct analysis *analysis)
{
    drop_needless_wraps(analysis);
    flag_every_iteration(analysis);
    flag_skipped(analysis);
    struct scalar *scalars = classify_all(analysis);
    if (scalars && is_hidden_by_branch(analysis, scalars) && pass_speculate(analysis->function)) {
        pass_simplify(analysis->function);
        scalars = classify_all(analysis);
    }
    brackets assumed = drop_needless_elses(analysis);
    if (scalars && assumed.count) {
        pass_prune(analysis->function);
        scalars = classify_all(analysis);
    }
    for (unsigned i = 0; scalars && i + 1 < analysis->loop->operand_count; i++)
        if (scalars[i].kind == REDUCE_KIND_COUNT)
            try_choice(analysis, scalars, i);
    if (!scalars || !refuse_dependences(analysis, scalars) ||
        !check_brackets(analysis, scalars, assumed) || !check_skipped_risks(analysis, scalars))
        return false;
    make_reductions(analysis, scalars);
    return true;
}
