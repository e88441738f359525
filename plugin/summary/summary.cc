#include "plugin/summary/summary.h"

#include "plugin/hold/calls.h"
#include "plugin/middle/dump.h"
#include "plugin/middle/reader.h"

extern "C" {
#include "codegen/air/graph.h"
#include "codegen/air/text.h"
#include "codegen/air/verify.h"
#include "codegen/analysis/analysis.h"
}

namespace accel
{
namespace
{

summary declined(const refusal &cause)
{
    summary none;
    none.declined = std::make_unique<refusal>(cause);
    return none;
}

marked_loop as_if_marked(const host_loop &loop, const directive &clauses)
{
    marked_loop unmarked = {};
    unmarked.clauses = &clauses;
    unmarked.header = loop.header;
    unmarked.blocks = loop.blocks;
    std::sort(unmarked.blocks.begin(), unmarked.blocks.end(),
              [](basic_block one, basic_block other) { return one->index < other->index; });
    return unmarked;
}

void note_needed_slots(summary &found, air_function *function, const captures &captured)
{
    const air_values *users = air_find_users(function);
    std::map<uint64_t, bool> is_consulted;
    AIR_EACH_VALUE(param, function->body.first) {
        if (param->op != AIR_PARAM)
            continue;
        const air_values &own = users[param->id];
        is_consulted[param->number] |=
            std::any_of(own.items, own.items + own.count,
                        [](const air_value *user) { return user->op != AIR_ARRAY; });
    }
    for (const capture &passed : captured.passed()) {
        if (is_consulted.count(passed.slot))
            found.inputs.push_back({passed, is_consulted[passed.slot]});
        if (passed.has_alias)
            found.changed.push_back(passed.whole());
    }
    found.slot_count = captured.slot_count();
}

std::string find_unbounded(const air_function *function, bool reads_anything)
{
    if (const air_value *cause = air_host_cause(function))
        return cause->text;
    return reads_anything ? "it makes a call that may read any memory" : "";
}

} // namespace

summary summarise(const host_loop &loop)
{
    std::unique_ptr<air_function, decltype(&air_function_free)> owner(air_function_new("host"),
                                                                      air_function_free);
    directive clauses = {};
    clauses.location = clauses.loop_location = loop.location;
    marked_loop unmarked = as_if_marked(loop, clauses);
    captures captured(unmarked);
    reader source(unmarked, captured, owner.get());
    source.read_unmarked();
    if (source.refused())
        return declined(*source.refused());
    remark cause = analyse_host_loop(owner.get());
    if (cause.text)
        return declined({source.location_of(cause.position), cause.text});
    if (c_text fault{air_verify(owner.get()), free})
        return declined(
            {loop.location, std::string("accel has a fault; please report it: ") + fault.get()});
    summary found;
    found.location = loop.location;
    found.air = c_text(air_print(owner.get()), free).get();
    found.reads_clock = source.calls(call_kind::clock);
    found.reads_anything = source.calls(call_kind::reads_anything);
    found.unbounded = find_unbounded(owner.get(), found.reads_anything);
    note_needed_slots(found, owner.get(), captured);
    return found;
}

} // namespace accel
