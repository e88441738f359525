#include "plugin/middle/assertions.h"

#include "plugin/middle/checks.h"
#include "plugin/middle/marked-loop.h"
#include "plugin/middle/names.h"

namespace accel
{
namespace
{

constexpr unsigned longest_way = 8;
const char runtime_name[] = "accel_assert_fail";

/* A failure that follows a marked loop is none of that loop's. */
bool starts_with_marker(basic_block block)
{
    gimple *first = gsi_stmt(gsi_start_nondebug_after_labels_bb(block));
    return first && marker_kind_of(first) != marker_kind::none;
}

bool has_other_call(basic_block block)
{
    for (auto place = gsi_start_bb(block); !gsi_end_p(place); gsi_next(&place)) {
        const gimple *statement = gsi_stmt(place);
        if (is_gimple_call(statement) && !gimple_call_internal_p(statement) &&
            !is_dead_end(statement) && !is_sanitizer_call(statement))
            return true;
    }
    return false;
}

} // namespace

bool is_dead_end(const gimple *statement)
{
    tree callee = statement && is_gimple_call(statement) ? gimple_call_fndecl(statement) : nullptr;
    if (!callee || !DECL_EXTERNAL(callee))
        return false;
    return is_assertion_failure(as_a<const gcall *>(statement)) ||
           user_name(callee) == "__builtin_unreachable" ||
           (is_sanitizer_call(statement) && gimple_call_noreturn_p(statement));
}

bool is_assertion_failure(const gcall *dead_end)
{
    std::string name = user_name(gimple_call_fndecl(dead_end));
    return name == "__assert_fail" || name == runtime_name;
}

/* A way to __builtin_unreachable is left out, but a call on it may be what ends the program. */
gcall *dead_end_after(basic_block block)
{
    bool calls = has_other_call(block);
    for (unsigned i = 0; i < longest_way && single_succ_p(block) && !starts_with_marker(block); i++)
        calls |= has_other_call(block = single_succ(block));
    gimple *last = gsi_stmt(gsi_last_nondebug_bb(block));
    if (!is_dead_end(last) || starts_with_marker(block))
        return nullptr;
    gcall *dead_end = as_a<gcall *>(last);
    return calls && !is_assertion_failure(dead_end) ? nullptr : dead_end;
}

bool follows_call(const gcall *dead_end)
{
    basic_block block = gimple_bb(dead_end);
    for (unsigned i = 0; i < longest_way && !has_other_call(block) && single_pred_p(block) &&
                         single_succ_p(single_pred(block));
         i++)
        block = single_pred(block);
    return has_other_call(block);
}

void report_through_runtime(gcall *failure, tree caller)
{
    tree runtime = build_fn_decl(runtime_name, gimple_call_fntype(failure));
    TREE_THIS_VOLATILE(runtime) = 1; /* which is how GCC says noreturn */
    DECL_VISIBILITY(runtime) = VISIBILITY_DEFAULT;
    DECL_VISIBILITY_SPECIFIED(runtime) = 1;
    gimple_call_set_fndecl(failure, runtime);
    if (cgraph_edge *call = cgraph_node::get(caller)->get_edge(failure))
        call->redirect_callee(cgraph_node::get_create(runtime));
}

} // namespace accel
