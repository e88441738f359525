/* Variable-length arrays and alloca. Each call that takes from the stack has one private region, so
   what it gave before must be gone by the time that it runs again. */
#include "plugin/middle/names.h"
#include "plugin/middle/reader.h"

#include <cfgloop.h>

namespace accel
{

void reader::read_allocation(gcall *call)
{
    /* A called function frees what it took when it returns. */
    if (!gimple_call_alloca_for_var_p(call) &&
        (m_frame == &m_root || loop_depth(gimple_bb(call)->loop_father) > 0))
        return refuse("what 'alloca' gives piles up from one iteration to the next; declare a "
                      "variable-length array instead");
    tree target = gimple_call_lhs(call);
    if (!target)
        return;
    air_value *region = new_region(char_type_node, user_name(target));
    air_value *operands[] = {region, value_of(gimple_call_arg(call, 0))};
    air_add(&m_builder, AIR_FORGET, AIR_VOID, 1, &region);
    air_add(&m_builder, AIR_RESERVE, AIR_VOID, 2, operands);
    store_result(target, region);
}

bool reader::read_stack_call(gcall *call)
{
    if (!gimple_call_builtin_p(call, BUILT_IN_NORMAL))
        return false;
    built_in_function called = DECL_FUNCTION_CODE(gimple_call_fndecl(call));
    if (ALLOCA_FUNCTION_CODE_P(called))
        read_allocation(call);
    return ALLOCA_FUNCTION_CODE_P(called) || called == BUILT_IN_STACK_SAVE ||
           called == BUILT_IN_STACK_RESTORE;
}

} // namespace accel
