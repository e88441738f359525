/* Recognises a choice by what it does, since C has many ways to spell it. A state is a value for
   each member. Going backward from the end of an iteration, and for every outcome of the guards,
   each state must come from an earlier one by the offer of a candidate. Each way that the two may
   compare is tried, and those in which the candidate is taken give the kind. */
#include "codegen/analysis/choice.h"

#include "codegen/analysis/regions.h"
#include "codegen/analysis/supposition.h"
#include "codegen/passes/arguments.h"

#include <assert.h>
#include <string.h>

enum { MOST_PATHS = 4096 };

/* Sets of relations. */
enum { LOWER = 1 << IS_LOWER, EQUAL = 1 << IS_EQUAL, HIGHER = 1 << IS_HIGHER };
enum { UNORDERED = 1 << IS_UNORDERED };

typedef struct air_value **state;

struct search {
    struct choice *choice;
    struct supposition supposed;
    VECTOR(state) states; /* those that loops are entered or left with */
};

static state new_state(const struct search *search)
{
    return air_allocate(search->choice->web.analysis->function, search->choice->members.count,
                        sizeof(struct air_value *));
}

static bool are_equal(const struct search *search, state one, state other)
{
    return memcmp(one, other, search->choice->members.count * sizeof(struct air_value *)) == 0;
}

static bool is_fresh(const struct search *search, const struct air_value *value)
{
    return !search->choice->web.holds[value->id];
}

static state suppose(struct search *search, state later, struct offer offer, enum relation relation)
{
    state earlier = new_state(search);
    search->supposed.offer = offer;
    search->supposed.relation = relation;
    search->supposed.blocker = (struct offer){0};
    for (unsigned i = search->choice->members.count; i-- > 0;)
        earlier[i] = supposed_value(&search->supposed, later[i]);
    return earlier;
}

static enum reduction_kind extreme_kind(unsigned taken, unsigned orders)
{
    static const unsigned sets[] = {LOWER, LOWER | EQUAL, HIGHER, HIGHER | EQUAL};
    for (unsigned i = 0; i < sizeof sets / sizeof *sets; i++) {
        if (taken == sets[i])
            return (orders == ORDERS_UNSIGNED ? REDUCE_BELOW : REDUCE_LESS) + i;
        if (taken == ((LOWER | EQUAL | HIGHER | UNORDERED) ^ sets[i]))
            return REDUCE_NOT_LESS + i;
    }
    return REDUCE_KIND_COUNT;
}

static enum reduction_kind first_match_kind(unsigned taken, unsigned orders,
                                            const struct air_value *bound)
{
    bool is_zero = air_is_constant(bound, 0), is_minus_one = air_is_constant(bound, -1);
    if (air_type_is_float(bound->type) || !(is_zero || is_minus_one))
        return REDUCE_KIND_COUNT;
    if (taken == EQUAL)
        return is_zero ? REDUCE_WHILE_ZERO : REDUCE_WHILE_MINUS_ONE;
    if (taken == (LOWER | HIGHER) && is_zero)
        return REDUCE_WHILE_NONZERO;
    bool is_negative = orders == ORDERS_SIGNED && taken == (is_zero ? HIGHER : HIGHER | EQUAL);
    return is_negative ? REDUCE_WHILE_NEGATIVE : REDUCE_KIND_COUNT;
}

/* What the relations in which a candidate is taken have in common. */
struct takings {
    unsigned relations;
    bool leader_differs; /* the leader may become something other than the candidate */
};

static bool note_taken(struct search *search, state outcome, struct offer offer,
                       struct takings *takings)
{
    struct choice *choice = search->choice;
    takings->leader_differs |= outcome[0] != offer.candidate;
    choice->only_truths &= is_truth_value(outcome[0]);
    for (unsigned i = 0; i < choice->members.count; i++) {
        if (!is_fresh(search, outcome[i]))
            return false;
        choice->only_ones[i] &= air_is_constant(outcome[i], 1);
    }
    return true;
}

static bool agree_on_kind(struct search *search, struct offer offer, struct takings takings)
{
    unsigned orders = search->supposed.orders;
    enum reduction_kind kind =
        takings.leader_differs ? REDUCE_KIND_COUNT : extreme_kind(takings.relations, orders);
    if (kind == REDUCE_KIND_COUNT)
        kind = first_match_kind(takings.relations, orders, offer.candidate);
    if (search->choice->kind == REDUCE_KIND_COUNT)
        search->choice->kind = kind;
    return kind != REDUCE_KIND_COUNT && kind == search->choice->kind &&
           orders != (ORDERS_SIGNED | ORDERS_UNSIGNED);
}

/* Between equal integers it is all the same which is kept, so the companions decide. */
static void settle_tie(const struct search *search, state outcome, struct offer offer)
{
    bool is_taken = search->choice->members.count > 1 && is_fresh(search, outcome[1]);
    if (outcome[0] == offer.kept || outcome[0] == offer.candidate)
        outcome[0] = is_taken ? offer.candidate : offer.kept;
}

/* `any = any || test` puts 1 in place of what is not 0, which leaves a truth value as it is. */
static void settle_truth(const struct search *search, state outcome, struct offer offer)
{
    if (search->choice->members.count == 1 && air_is_constant(offer.candidate, 0) &&
        air_is_constant(outcome[0], 1)) {
        outcome[0] = offer.kept;
        search->choice->needs_truths = true;
    }
}

/* The state before an offer, or null if the offer is not handled as one. */
static state undo_offer(struct search *search, state later, struct offer offer)
{
    bool is_float = air_type_is_float(offer.kept->type);
    struct takings takings = {0};
    state earlier = NULL;
    for (enum relation relation = 0; relation < IS_UNORDERED + (unsigned)is_float; relation++) {
        state outcome = suppose(search, later, offer, relation);
        if (relation == IS_EQUAL && !is_float)
            settle_tie(search, outcome, offer);
        else if (!is_float)
            settle_truth(search, outcome, offer);
        if (outcome[0] == offer.kept && (!earlier || are_equal(search, earlier, outcome)))
            earlier = outcome;
        else if (note_taken(search, outcome, offer, &takings))
            takings.relations |= 1U << relation;
        else
            return NULL;
    }
    return !takings.relations || agree_on_kind(search, offer, takings) ? earlier : NULL;
}

static void add_state(struct search *search, state added)
{
    VECTOR_EACH(known, search->states)
        if (are_equal(search, *known, added))
            return;
    VECTOR_PUSH(search->choice->web.analysis->function, search->states, added);
}

/* Adds the states that flow into a loop's carried values or results, from source `first` on. */
static void add_sources(struct search *search, state merged, unsigned first)
{
    const struct analysis *analysis = search->choice->web.analysis;
    for (unsigned k = first; k < sources_of(analysis, merged[0]).count; k++) {
        state source = new_state(search);
        for (unsigned i = 0; i < search->choice->members.count; i++)
            source[i] = sources_of(analysis, merged[i]).items[k];
        add_state(search, source);
    }
}

/* The loop that carries or yields `value`, or null. */
static const struct air_value *loop_behind(const struct air_value *value)
{
    if (value->op == AIR_RESULT)
        return air_operand(value, 0);
    bool is_carried = value->op == AIR_ARG && value->block == value->block->body->first &&
                      argument_index(value) > 0;
    return is_carried ? air_enclosing_loop(value) : NULL;
}

/* A state with no offer behind it must be the iteration's first, or come whole from a loop. */
static bool is_origin(struct search *search, state found)
{
    const struct choice *choice = search->choice;
    const struct air_value *loop = loop_behind(found[0]);
    if (!loop || loop == choice->web.analysis->loop)
        return are_equal(search, found, choice->members.items);
    for (unsigned i = 0; i < choice->members.count; i++)
        if (loop_behind(found[i]) != loop || found[i]->op != found[0]->op)
            return false;
    add_sources(search, found, 0);
    return true;
}

/* Follows one path back. */
static bool explain(struct search *search, state later)
{
    while (later) {
        later = suppose(search, later, (struct offer){0}, IS_EQUAL);
        struct offer offer = search->supposed.blocker;
        if (!offer.kept || loop_behind(later[0]))
            return is_origin(search, later);
        state earlier = undo_offer(search, later, offer);
        later = earlier && !are_equal(search, earlier, later) ? earlier : NULL;
    }
    return false;
}

static bool explain_all(struct search *search)
{
    unsigned paths = 0;
    add_sources(search, search->choice->members.items, 1);
    for (unsigned i = 0; i < search->states.count; i++)
        do {
            bool is_explained = explain(search, search->states.items[i]);
            if (paths++ > MOST_PATHS || !(is_explained || search->supposed.is_impossible))
                return false;
        } while (supposition_advance(&search->supposed));
    return true;
}

struct choice choice_find(struct analysis *analysis, unsigned leader_index)
{
    struct air_function *function = analysis->function;
    struct choice choice = {REDUCE_KIND_COUNT, web_find_sway(analysis, leader_index),
                            .only_truths = true};
    if (choice.web.escape)
        return choice;
    VECTOR_EACH(member, choice.web.members)
        if ((*member)->op == AIR_ARG && (*member)->block == analysis->loop->body.first)
            VECTOR_PUSH(function, choice.members, *member);
    assert(choice.members.items); /* the leader is one */
    choice.only_ones = air_allocate(function, choice.members.count, sizeof(bool));
    memset(choice.only_ones, true, choice.members.count);
    struct search search = {&choice, .supposed = supposition_new(&choice.web)};
    if (!explain_all(&search))
        choice.kind = REDUCE_KIND_COUNT;
    return choice;
}

void choice_keep_nans(const struct choice *choice)
{
    struct air_function *function = choice->web.analysis->function;
    enum relation losing = choice->kind <= REDUCE_NOT_LESS_EQUAL ? IS_LOWER : IS_HIGHER;
    VECTOR_EACH(member, choice->web.members) {
        struct air_value *test = *member;
        if (test->type != AIR_I1 || test->operand_count != 2 ||
            !air_type_is_float(air_operand(test, 0)->type))
            continue;
        bool is_reversed = choice->web.holds[air_operand(test, 0)->id];
        bool keeps = comparison_holds(test->op, is_reversed ? relation_reversed(losing) : losing);
        struct air_value *kept = air_operand(test, !is_reversed);
        struct air_builder builder = air_before(function, test);
        struct air_value *copy = air_add(&builder, test->op, AIR_I1, 2, test->operands);
        air_replace(test, air_binary(&builder, keeps ? AIR_OR : AIR_AND, copy,
                                     air_binary(&builder, keeps ? AIR_FNE : AIR_FEQ, kept, kept)));
    }
}
