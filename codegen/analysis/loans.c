/* What a loop lends to routines in other files. plan/link.h describes loans. */
#include "codegen/analysis/hull.h"
#include "codegen/passes/arguments.h"
#include "codegen/passes/passes.h"

#include <string.h>

/* Whether a value is what a variable held before the loop, or what earlier iterations left in it.
 */
static bool is_left_over(const struct air_value *value, const char *variable)
{
    if (value->op == AIR_PARAM)
        return value->text && strcmp(value->text, variable) == 0;
    if (air_has(value, AIR_NARROWS))
        return is_left_over(air_operand(value, 0), variable);
    bool is_carried =
        value->op == AIR_ARG && value->block == value->block->body->first && value->previous;
    return is_carried &&
           is_left_over(air_operand(air_enclosing_loop(value), argument_index(value)), variable);
}

bool assume_outputs(struct analysis *analysis)
{
    bool changed = false;
    AIR_EACH_NESTED(store, &analysis->loop->body) {
        struct air_value *copy = store->op == AIR_STORE ? air_operand(store, 0) : NULL;
        if (!copy || copy->op != AIR_PRIVATE || !(copy->flags & AIR_IS_LENT) ||
            !is_left_over(air_operand(store, 2), copy->text))
            continue;
        copy->flags |= AIR_IS_OUTPUT;
        air_remove(store);
        changed = true;
    }
    if (changed)
        pass_simplify(analysis->function);
    return true;
}

static const struct access *first_loan(const struct array *array)
{
    VECTOR_EACH(access, array->accesses)
        if (access->value->flags & AIR_IS_LENT)
            return access;
    return NULL;
}

static const char *range_clause(struct analysis *analysis, const struct array *array,
                                const struct access *loan)
{
    if (hull_of(analysis, loan).least)
        return "";
    return air_format(analysis->function, " %s(%s[0:LENGTH])", array->is_written ? "inout" : "in",
                      array->name);
}

/* Every iteration lends the whole of a declared variable. */
static bool looks_like_work_array(const struct array *array, const struct access *loan)
{
    return array->is_written && (array->region->flags & AIR_IS_OBJECT) &&
           air_operand(loan->value, 1)->op == AIR_UNKNOWN;
}

static bool check_clauses(struct analysis *analysis)
{
    const struct array *culprit = NULL;
    const char *ranges = "", *privates = "";
    bool may_depend = false;
    VECTOR_EACH(array, analysis->arrays) {
        const struct access *loan = first_loan(array);
        if (!loan)
            continue;
        const char *range = range_clause(analysis, array, loan);
        bool is_shared = array->is_written && !(analysis->loop->flags & AIR_IS_INDEPENDENT);
        if (is_shared && looks_like_work_array(array, loan))
            privates = air_format(analysis->function, "%s private(%s)", privates, array->name);
        else
            may_depend |= is_shared;
        ranges = air_format(analysis->function, "%s%s", ranges, range);
        culprit = !culprit && (is_shared || *range) ? array : culprit;
    }
    if (!culprit)
        return true;
    const char *clauses = air_format(analysis->function, "%s%s%s", may_depend ? " independent" : "",
                                     privates, ranges);
    return refuse(analysis, first_loan(culprit)->value->position,
                  "a routine could use any part of '%s'; add '%s'%s", culprit->name, clauses + 1,
                  may_depend || *privates ? " if no iteration uses what another writes" : "");
}

/* Linking needs each loan to name one array, and to be an operand of its call. */
static bool check_pointers(struct analysis *analysis)
{
    const air_values *users = air_find_users(analysis->function);
    AIR_EACH_NESTED(loan, &analysis->loop->body) {
        if (loan->op != AIR_LOAD || !(loan->flags & AIR_IS_LENT))
            continue;
        bool is_passed = false;
        VECTOR_EACH(user, users[loan->id])
            is_passed |= (*user)->op == AIR_CALL;
        if (!is_passed || air_operand(loan, 0)->op == AIR_ROWS)
            return refuse(analysis, loan->position,
                          "it passes a routine a pointer that is loaded or chosen in the loop; "
                          "define that function in this file");
    }
    return true;
}

bool check_loans(struct analysis *analysis)
{
    return check_pointers(analysis) && check_clauses(analysis);
}
