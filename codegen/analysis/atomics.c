/* Does away with the atomics, and the ordering between them, that no other thread could notice. */
#include "codegen/air/atomic.h"
#include "codegen/analysis/nest.h"
#include "codegen/analysis/retries.h"
#include "codegen/passes/passes.h"

static void remove_unused_loads(struct air_function *function)
{
    const air_values *users = air_find_users(function);
    AIR_EACH_NESTED(value, &function->body)
        if (air_is_atomic_of(value, ATOMIC_LOAD) && !users[value->id].count)
            air_remove(value);
}

/* The threads of a group meet in what is declared around the marked loop that they share. */
static bool is_shared_by_group(const struct analysis *analysis, const struct air_value *atomic)
{
    const struct air_value *marked = NULL;
    for (const struct air_value *loop = air_enclosing_loop(atomic); loop && loop != analysis->loop;
         loop = air_enclosing_loop(loop))
        marked = loop->flags & AIR_IS_PARALLEL ? loop : marked;
    if (!marked || !has_groups(analysis))
        return false;
    const struct air_value *region = air_operand(atomic, 0);
    return find_own_privates(analysis->function, analysis->loop)[region->id] &&
           !find_own_privates(analysis->function, marked)[region->id];
}

static bool make_private_atomics_plain(const struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    bool changed = false;
    AIR_EACH_NESTED(value, &function->body)
        if (air_is_atomic(value) && air_operand(value, 0)->op == AIR_PRIVATE &&
            !is_shared_by_group(analysis, value)) {
            air_operand(value, 0)->flags |= AIR_IS_ATOMIC;
            air_make_plain(function, value);
            changed = true;
        }
    return changed;
}

static bool has_atomics(const struct analysis *analysis)
{
    AIR_EACH_NESTED(value, &analysis->loop->body)
        if (air_is_atomic(value))
            return true;
    return false;
}

bool simplify_atomics(struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    if (!has_atomics(analysis))
        return true;
    adopt_guesses(analysis);
    while (replace_a_retry(analysis))
        pass_simplify(function);
    remove_unused_loads(function);
    while (make_private_atomics_plain(analysis) || pass_promote(function))
        pass_simplify(function);
    return true;
}

bool relax_atomics(struct analysis *analysis)
{
    struct air_function *function = analysis->function;
    make_private_atomics_plain(analysis);
    const air_values *users = air_find_users(function);
    bool *is_changed = air_allocate(function, function->value_count, sizeof(bool));
    bool is_observed = false;
    AIR_EACH_NESTED(value, &analysis->loop->body) {
        if (value->op == AIR_STORE && !air_is_atomic_of(value, ATOMIC_LOAD))
            is_changed[air_operand(value, 0)->id] = true;
        is_observed |= air_is_atomic(value) && users[value->id].count;
    }
    AIR_EACH_NESTED(value, &analysis->loop->body) {
        if (!is_observed)
            value->flags &= ~(unsigned)AIR_IS_ORDERED;
        if (air_is_atomic(value) && !is_changed[air_operand(value, 0)->id])
            air_make_plain(function, value);
    }
    return true;
}
