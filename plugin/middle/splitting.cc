/* What a callee does with &total shows only once it is copied in. So the loop is read on trial,
   with every candidate split, to see which of them turn into values and which members change. */
#include "plugin/middle/splitting.h"

#include "plugin/middle/reader.h"

extern "C" {
#include "codegen/analysis/analysis.h"
}

namespace accel
{
namespace
{

/* By slot. */
struct findings {
    std::set<uint64_t> changed, in_memory;
};

const air_value *unconverted(const air_value *value)
{
    while (air_has(value, AIR_NARROWS) || value->op == AIR_BITCAST)
        value = air_operand(value, 0);
    return value;
}

findings examine(const air_function *function)
{
    findings found;
    AIR_EACH_NESTED(value, &function->body) {
        if (value->op == AIR_PARAM && (value->flags & AIR_IS_CALLEE))
            found.in_memory.insert(value->number);
        if (value->op != AIR_YIELD)
            continue;
        const air_value *left = unconverted(air_operand(value, 0));
        if (left->op == AIR_LOAD || left->op == AIR_OR)
            found.in_memory.insert(value->number);
        else if (left->op != AIR_PARAM || left->number != value->number)
            found.changed.insert(value->number);
    }
    return found;
}

/* None, if the variable cannot be split. */
std::set<unsigned> changed_members(tree variable, const captures &trial, const findings &found)
{
    std::set<unsigned> changed;
    unsigned index = 0;
    for (const capture &member : trial.members(variable)) {
        if (found.in_memory.count(member.slot) ||
            (member.has_alias && found.in_memory.count(member.alias_slot)))
            return {};
        if (found.changed.count(member.slot))
            changed.insert(index);
        index++;
    }
    return changed;
}

} // namespace

void split_variables(const marked_loop &loop, captures &captured)
{
    std::vector<tree> candidates = captured.splittable();
    if (candidates.empty())
        return;
    captures trial = captured;
    for (tree variable : candidates)
        trial.split_on_trial(variable);
    std::unique_ptr<air_function, decltype(&air_function_free)> function(air_function_new(""),
                                                                         air_function_free);
    reader source(loop, trial, function.get());
    source.read();
    if (source.refused())
        return;
    make_ssa(function.get());
    findings found = examine(function.get());
    for (tree variable : candidates) {
        std::set<unsigned> changed = changed_members(variable, trial, found);
        if (!changed.empty())
            captured.split(variable, changed);
    }
}

} // namespace accel
