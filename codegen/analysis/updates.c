/* The web of an element's old value must end in the store alone: as the value that it writes, or
   as the condition that it runs under. */
#include "codegen/analysis/updates.h"

#include "codegen/analysis/model.h"
#include "codegen/analysis/web.h"
#include "codegen/passes/passes.h"

#include <stdlib.h>

static const struct update no_update = {.kind = REDUCE_KIND_COUNT};

/* ---- Finding the old value ---- */

/* The two halves of a complex number are both loaded before either is stored. */
static bool may_overwrite(struct analysis *analysis, struct air_value *other,
                          struct air_value *store)
{
    if (other->op != AIR_STORE || air_operand(other, 0) != air_operand(store, 0))
        return false;
    struct poly distance =
        poly_add(access_of(analysis, other).offset, -1, access_of(analysis, store).offset);
    if (distance.failed || distance.count != 1 || distance.terms[0].atom ||
        distance.terms[0].monomial.degree)
        return true;
    int64_t bytes = distance.terms[0].coefficient;
    return bytes < (int64_t)store->number && bytes > -(int64_t)other->number;
}

static bool reads_same_element(const struct analysis *analysis, const struct air_value *load,
                               const struct air_value *store)
{
    return load->op == AIR_LOAD && !(load->flags & ~(unsigned)AIR_IS_SPECULATIVE) &&
           air_operand(load, 0) == air_operand(store, 0) &&
           air_operand(load, 1) == air_operand(store, 1) && load->number == store->number &&
           load->type == air_operand(store, 2)->type && load->block->body == store->block->body &&
           air_dominates(analysis->flow, load->block, store->block);
}

/* The last load of the element before `store`, if nothing can write it in between; or null. */
static struct air_value *find_old_value(struct analysis *analysis, struct air_value *store)
{
    air_values accesses = analysis->users[air_operand(store, 0)->id];
    unsigned end = 0;
    while (accesses.items[end] != store)
        end++;
    unsigned after = end;
    while (after > 0 && !reads_same_element(analysis, accesses.items[after - 1], store))
        after--;
    for (unsigned i = after; after > 0 && i < end; i++)
        if (may_overwrite(analysis, accesses.items[i], store))
            return NULL;
    return after > 0 ? accesses.items[after - 1] : NULL;
}

static bool is_conversion(const struct air_value *value)
{
    return air_has(value, AIR_NARROWS) || value->op == AIR_SEXT || value->op == AIR_ZEXT ||
           value->op == AIR_TRUNC || value->op == AIR_FCONVERT;
}

struct old_value {
    struct web web; /* its members leave out the load and the conversions */
    air_values conversions;
    unsigned escapes;
};

static void follow_uses(struct old_value *old, struct air_value *value)
{
    struct analysis *analysis = old->web.analysis;
    old->web.holds[value->id] = true;
    VECTOR_EACH(user, analysis->users[value->id]) {
        if (!air_has(*user, AIR_PURE)) {
            old->web.escape = *user;
            old->escapes++;
        } else if (!old->web.holds[(*user)->id]) {
            air_values *list = is_conversion(*user) ? &old->conversions : &old->web.members;
            VECTOR_PUSH(analysis->function, *list, *user);
            follow_uses(old, *user);
        }
    }
}

static bool is_from_old(const struct old_value *old, const struct air_value *value)
{
    return old->web.holds[value->id];
}

/* ---- Narrow minima and maxima, which C works out in int ---- */

static bool fits(const struct air_value *value, bool is_signed, uint64_t bits)
{
    uint64_t room = bits - is_signed;
    if (value->op == AIR_CONST) {
        int64_t leading = air_signed(value->type, value->number) >> room;
        return leading == 0 || (is_signed && leading == -1);
    }
    if (value->op == AIR_LOAD)
        return 8 * value->number <= room;
    return value->op == AIR_SWRAP ? is_signed && value->number <= bits
                                  : value->op == AIR_UWRAP && value->number <= room;
}

static bool is_integer_extreme(enum reduction_kind kind)
{
    return kind >= REDUCE_SMIN && kind <= REDUCE_UMAX;
}

/* The kind that applies to the element itself, when `comparison` has it on one side. */
static enum reduction_kind narrow_extreme(const struct old_value *old, enum reduction_kind kind,
                                          const struct air_value *comparison)
{
    const struct air_value *load = old->web.carried;
    unsigned side = is_from_old(old, air_operand(comparison, 1));
    const struct air_value *element = air_operand(comparison, side);
    uint64_t bits = 8 * load->number;
    bool is_signed = element->op == AIR_SWRAP && element->number == bits;
    if ((is_signed ? air_operand(element, 0) : element) != load ||
        !fits(air_operand(comparison, !side), is_signed, bits))
        return REDUCE_KIND_COUNT;
    if (kind >= REDUCE_UMIN)
        return is_signed ? REDUCE_KIND_COUNT : kind;
    return is_signed ? kind : kind + (REDUCE_UMIN - REDUCE_SMIN);
}

/* ---- Updates that store what they compute from the old value ---- */

static bool keeps_element_bits(const struct old_value *old)
{
    VECTOR_EACH(conversion, old->conversions) {
        uint64_t bits = air_has(*conversion, AIR_NARROWS) ? (*conversion)->number
                                                          : air_type_bits((*conversion)->type);
        if (bits < 8 * old->web.carried->number)
            return false;
    }
    return true;
}

static enum reduction_kind arithmetic_kind(const struct old_value *old)
{
    struct web web = old->web;
    struct air_value *culprit;
    web.escape = NULL;
    enum reduction_kind kind = web_arithmetic_kind(&web, &culprit);
    if (!keeps_element_bits(old))
        return REDUCE_KIND_COUNT;
    if (is_integer_extreme(kind) && web.carried->number < sizeof(uint32_t))
        return web.members.count == 1 && web.members.items[0]->type == AIR_I32
                   ? narrow_extreme(old, kind, web.members.items[0])
                   : REDUCE_KIND_COUNT;
    bool survives_conversion = kind <= REDUCE_XOR || kind == REDUCE_FMIN || kind == REDUCE_FMAX;
    return survives_conversion || old->conversions.count == 0 ? kind : REDUCE_KIND_COUNT;
}

static bool is_truth(const struct air_value *value)
{
    return value->type == AIR_I1 || (value->op == AIR_UWRAP && value->number == 1) ||
           (value->op == AIR_ZEXT && is_truth(air_operand(value, 0)));
}

/* Goes back over the steps that keep a number's truth or, as *is_negated then says, invert it. */
static const struct air_value *truth_of(const struct air_value *value, bool *is_negated)
{
    for (; value->operand_count > 0; value = air_operand(value, 0)) {
        const struct air_value *first = air_operand(value, 0);
        const struct air_value *last = air_operand(value, value->operand_count - 1);
        bool tests_zero = (value->op == AIR_EQ || value->op == AIR_NE) && air_is_constant(last, 0);
        bool inverts = value->op == AIR_XOR && value->type == AIR_I1 && air_is_constant(last, 1);
        bool extends = value->op == AIR_ZEXT || value->op == AIR_SEXT ||
                       (air_has(value, AIR_NARROWS) && first->op == AIR_LOAD &&
                        (value->number == 8 * first->number || is_truth(value)));
        if (!tests_zero && !inverts && !extends)
            break;
        *is_negated ^= inverts || value->op == AIR_EQ;
    }
    return value;
}

/* Whether `value`, or its negation, is the old value's truth joined by `op` with any others. */
static bool joins_truths(const struct old_value *old, const struct air_value *value,
                         bool is_negated, enum air_op op)
{
    value = truth_of(value, &is_negated);
    if (value->op != AIR_AND && value->op != AIR_OR)
        return value == old->web.carried && !is_negated;
    unsigned side = is_from_old(old, air_operand(value, 1));
    const struct air_value *own = air_operand(value, side), *other = air_operand(value, !side);
    return (value->op == op) != is_negated && !is_from_old(old, other) &&
           (value->op == AIR_OR || (is_truth(own) && is_truth(other))) &&
           joins_truths(old, own, is_negated, op);
}

static enum reduction_kind logical_kind(const struct old_value *old, const struct air_value *stored)
{
    if (stored->op != AIR_ZEXT || !is_truth(stored))
        return REDUCE_KIND_COUNT;
    return joins_truths(old, stored, false, AIR_OR)    ? REDUCE_OR
           : joins_truths(old, stored, false, AIR_AND) ? REDUCE_AND
                                                       : REDUCE_KIND_COUNT;
}

/* ---- Updates that store only if the old value passes a test ---- */

static bool end_alike(const struct air_value *one, const struct air_value *other)
{
    bool are_alike = one->op == other->op && one->op != AIR_BRANCH &&
                     (one->op != AIR_JUMP || one->targets[0] == other->targets[0]);
    for (unsigned i = 0; are_alike && i < one->operand_count; i++)
        are_alike = air_operand(one, i) == air_operand(other, i);
    return are_alike;
}

/* Whether the branch decides nothing but whether the store runs. */
static bool only_guards(const struct analysis *analysis, const struct air_value *branch,
                        const struct air_value *store)
{
    const struct air_block *taken = store->block;
    const struct air_block *skipped = branch->targets[branch->targets[0] == taken];
    if ((branch->targets[0] != taken && branch->targets[1] != taken) ||
        analysis->flow[taken->id].predecessors.count != 1)
        return false;
    AIR_EACH_VALUE(value, taken)
        if (value != store && !air_has(value, AIR_PURE | AIR_ENDS_BLOCK))
            return false;
    return (taken->last->op == AIR_JUMP && taken->last->targets[0] == skipped) ||
           end_alike(taken->last, skipped->first);
}

/* The test of the old value in a condition that is `*holds` when the store runs. Sets *holds to
   what that test is then. */
static const struct air_value *find_test(const struct old_value *old,
                                         const struct air_value *condition, bool *holds)
{
    if (condition->type != AIR_I1 || condition->operand_count != 2)
        return condition;
    unsigned side = is_from_old(old, air_operand(condition, 1));
    const struct air_value *rest = air_operand(condition, !side);
    bool negates = condition->op == AIR_XOR && rest->op == AIR_CONST && rest->number;
    if (!negates && (condition->op != (*holds ? AIR_AND : AIR_OR) || is_from_old(old, rest)))
        return condition;
    *holds ^= negates;
    return find_test(old, air_operand(condition, side), holds);
}

static const struct air_value *low_bits_of(const struct air_value *value, uint64_t bits)
{
    while (air_has(value, AIR_NARROWS) && value->number >= bits)
        value = air_operand(value, 0);
    return value;
}

static enum reduction_kind compared_kind(enum air_op op, bool old_is_left, bool holds)
{
    if (op == AIR_FLT || op == AIR_FLE)
        return (old_is_left ? REDUCE_GREATER : REDUCE_LESS) + (op == AIR_FLE) +
               (holds ? 0 : REDUCE_NOT_LESS - REDUCE_LESS);
    if (op == AIR_SLT || op == AIR_SLE)
        return old_is_left == holds ? REDUCE_SMAX : REDUCE_SMIN;
    if (op == AIR_ULT || op == AIR_ULE)
        return old_is_left == holds ? REDUCE_UMAX : REDUCE_UMIN;
    return REDUCE_KIND_COUNT;
}

static enum reduction_kind guarded_kind(const struct old_value *old, const struct air_value *store)
{
    const struct air_value *branch = old->web.escape;
    bool holds = branch->targets[0] == store->block;
    const struct air_value *test = find_test(old, air_operand(branch, 0), &holds);
    if (test->operand_count != 2)
        return REDUCE_KIND_COUNT;
    unsigned side = is_from_old(old, air_operand(test, 1));
    enum reduction_kind kind = compared_kind(test->op, side == 0, holds);
    uint64_t bits = 8 * store->number;
    if (kind == REDUCE_KIND_COUNT ||
        low_bits_of(air_operand(test, !side), bits) != low_bits_of(air_operand(store, 2), bits))
        return REDUCE_KIND_COUNT;
    if (store->number < sizeof(uint32_t))
        return narrow_extreme(old, kind, test);
    return air_operand(test, side) == old->web.carried ? kind : REDUCE_KIND_COUNT;
}

static struct update update_from(struct analysis *analysis, struct air_value *load,
                                 const struct air_value *store, bool *holds)
{
    struct old_value old = {.web = {.analysis = analysis, .carried = load, .holds = holds}};
    follow_uses(&old, load);
    const struct air_value *stored = air_operand(store, 2), *end = old.web.escape;
    if (old.escapes != 1)
        return no_update;
    if (end->op == AIR_BRANCH && only_guards(analysis, end, store))
        return (struct update){.kind = is_variant(analysis, stored) ? guarded_kind(&old, store)
                                                                    : REDUCE_LAST,
                               .load = load};
    if (end != store || !is_from_old(&old, stored))
        return no_update;
    enum reduction_kind kind = arithmetic_kind(&old);
    if (kind != REDUCE_KIND_COUNT)
        return (struct update){.kind = kind, .load = load};
    return (struct update){logical_kind(&old, stored), true, load};
}

struct update update_ending_in(struct analysis *analysis, struct air_value *store)
{
    /* A store with a flag, such as an atomic one, means more than it says. */
    if (store->flags)
        return no_update;
    struct air_value *load = find_old_value(analysis, store);
    if (!load)
        return is_variant(analysis, air_operand(store, 2)) ? no_update
                                                           : (struct update){.kind = REDUCE_LAST};
    /* Not from the arena, where a long body would pile up one for each store. */
    bool *holds = calloc(analysis->function->value_count, sizeof(bool));
    if (!holds)
        abort();
    struct update update = update_from(analysis, load, store, holds);
    free(holds);
    update.kind = kind_for_threads(analysis, update.kind);
    return update;
}

/* Whether `store` writes the outcome of branches, of which one tests an element's truth. */
static bool may_short_circuit(const struct air_value *store)
{
    const struct air_value *stored = low_bits_of(air_operand(store, 2), 0);
    if (stored->op != AIR_ARG || stored->block == stored->block->body->first)
        return false;
    AIR_EACH_BLOCK(block, store->block->body) {
        bool is_negated = false;
        const struct air_value *test = block->last->op == AIR_BRANCH
                                           ? truth_of(air_operand(block->last, 0), &is_negated)
                                           : block->last;
        if (test->op == AIR_LOAD && air_operand(test, 0) == air_operand(store, 0))
            return true;
    }
    return false;
}

/* A load's address is valid if a store to the same element is sure to follow. */
static void confirm_loads(const struct air_value *store)
{
    for (struct air_value *load = store->previous; load; load = load->previous)
        if (load->op == AIR_LOAD && air_operand(load, 0) == air_operand(store, 0) &&
            air_operand(load, 1) == air_operand(store, 1) && load->number == store->number)
            load->flags &= ~(unsigned)AIR_IS_SPECULATIVE;
}

bool expose_updates(struct analysis *analysis)
{
    bool is_hidden = false;
    AIR_EACH_NESTED(store, &analysis->loop->body)
        is_hidden = is_hidden || (store->op == AIR_STORE && may_short_circuit(store));
    if (!is_hidden || !pass_speculate(analysis->function))
        return true;
    analysis->skips_work = true;
    pass_simplify(analysis->function);
    AIR_EACH_NESTED(store, &analysis->loop->body)
        if (store->op == AIR_STORE)
            confirm_loads(store);
    return true;
}
