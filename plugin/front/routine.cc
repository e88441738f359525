#include "plugin/front/routine.h"

#include "plugin/directive.h"

namespace accel
{
namespace
{

location_t waiting = UNKNOWN_LOCATION;

void reject_waiting(void * /*event*/, void * /*data*/)
{
    if (waiting != UNKNOWN_LOCATION)
        error_at(waiting, "%<#pragma accel routine%> must be followed by the definition or "
                          "prototype of a function");
    waiting = UNKNOWN_LOCATION;
}

/* Parameters, and the members of a result's type, are announced ahead of their function. */
void on_declaration(void *event, void * /*data*/)
{
    tree declared = static_cast<tree>(event);
    if (waiting == UNKNOWN_LOCATION || !declared || TREE_CODE(declared) == PARM_DECL ||
        TREE_CODE(declared) == FIELD_DECL)
        return;
    if (TREE_CODE(declared) != FUNCTION_DECL)
        return reject_waiting(nullptr, nullptr);
    mark_routine(declared);
    waiting = UNKNOWN_LOCATION;
}

} // namespace

void register_routines(const char *plugin_name)
{
    register_callback(plugin_name, PLUGIN_FINISH_DECL, on_declaration, nullptr);
    register_callback(plugin_name, PLUGIN_START_PARSE_FUNCTION, on_declaration, nullptr);
    register_callback(plugin_name, PLUGIN_FINISH_PARSE_FUNCTION, reject_waiting, nullptr);
    register_callback(plugin_name, PLUGIN_FINISH_UNIT, reject_waiting, nullptr);
}

void expect_routine(location_t location)
{
    waiting = location;
}

} // namespace accel
