#include "plugin/middle/checks.h"

#include <internal-fn.h>

namespace accel
{
namespace
{

/* By name, since GCC 12 does not have them all. */
std::string internal_name(const gimple *statement)
{
    bool is_internal = is_gimple_call(statement) && gimple_call_internal_p(statement);
    return is_internal ? internal_fn_name(gimple_call_internal_fn(statement)) : "";
}

} // namespace

bool is_annotation(const gimple *statement)
{
    static const std::set<std::string> names = {"ASAN_MARK", "ASSUME", "TSAN_FUNC_EXIT",
                                                "UBSAN_BOUNDS", "UBSAN_NULL"};
    return names.count(internal_name(statement)) && !gimple_call_lhs(statement);
}

bool is_sanitizer_call(const gimple *statement)
{
    tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : NULL_TREE;
    return callee && fndecl_built_in_p(callee, BUILT_IN_NORMAL) && !gimple_call_lhs(statement) &&
           DECL_FUNCTION_CODE(callee) > BEGIN_SANITIZER_BUILTINS &&
           DECL_FUNCTION_CODE(callee) < END_SANITIZER_BUILTINS;
}

tree counted_pointer(const gimple *statement)
{
    return internal_name(statement) == "ACCESS_WITH_SIZE" ? gimple_call_arg(statement, 0)
                                                          : NULL_TREE;
}

} // namespace accel
