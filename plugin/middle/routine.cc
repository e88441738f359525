#include "plugin/middle/routine.h"

#include "plugin/middle/dump.h"
#include "plugin/middle/names.h"
#include "plugin/middle/reader.h"
#include "plugin/middle/routine-symbols.h"
#include "plugin/options.h"

extern "C" {
#include "codegen/air/text.h"
#include "codegen/analysis/routine.h"
#include "codegen/schedule/nest.h"
}

namespace accel
{
namespace
{

routine_contents refused(const refusal &cause)
{
    tree routine = current_function_decl;
    location_t location = expansion_point_location_if_in_system_header(cause.location);
    if (in_system_header_at(location))
        location = DECL_SOURCE_LOCATION(routine);
    warn_or_fail(location, "loops in other files that call %qD run sequentially: %s", routine,
                 cause.text.c_str());
    routine_contents contents;
    contents.refusal = cause.text;
    return contents;
}

/* Callers cannot see a routine's objects, so nothing may change them, and each is copied whole. */
std::string fault_of_object(const air_value *param, tree object)
{
    if (DECL_P(object) && !TREE_READONLY(object))
        return "it uses the variable '" + user_name(object) +
               "'; declare that 'const', or pass it as an argument";
    if (!(param->flags & AIR_IS_OBJECT))
        return "the size of '" + user_name(object) + "' is not known here; declare it with one";
    return "";
}

std::string fault_of_objects(const air_function *function, const std::vector<capture> &passed)
{
    std::string fault;
    AIR_EACH_VALUE(value, function->body.first)
        if (value->op == AIR_PARAM && value->number < passed.size() && fault.empty())
            fault = fault_of_object(value, passed[value->number].variable);
    return fault;
}

routine_contents read_and_analyse(air_function *function)
{
    directive clauses = {};
    clauses.location = clauses.loop_location = DECL_SOURCE_LOCATION(current_function_decl);
    marked_loop no_loop = {};
    no_loop.clauses = &clauses;
    captures captured(no_loop);
    reader source(no_loop, captured, function);
    source.read_routine();
    if (source.refused())
        return refused(*source.refused());
    std::string fault = fault_of_objects(function, captured.passed());
    if (!fault.empty())
        return refused({clauses.location, fault});
    routine_contents contents;
    contents.local_bytes = nest_private_bytes(function);
    remark cause = analyse_routine(function);
    if (cause.text)
        return refused({source.location_of(cause.position), cause.text});
    contents.air = c_text(air_print(function), free).get();
    contents.passed = captured.passed();
    return contents;
}

} // namespace

bool is_exported_routine(tree function)
{
    return is_routine(function) && TREE_PUBLIC(function) && !DECL_EXTERNAL(function);
}

void translate_routine()
{
    std::unique_ptr<air_function, decltype(&air_function_free)> function(
        air_function_new(user_name(current_function_decl).c_str()), air_function_free);
    export_routine(current_function_decl, read_and_analyse(function.get()));
}

} // namespace accel
