#include "plugin/middle/distinct.h"

namespace accel
{
namespace
{

bool is_fresh(tree variable, unsigned copies_left);

bool gives_fresh_pointer(const gimple *statement, unsigned copies_left)
{
    bool copies = gimple_assign_single_p(statement) || gimple_assign_cast_p(statement);
    return is_allocation(statement) ||
           (copies && copies_left && is_fresh(gimple_assign_rhs1(statement), copies_left - 1));
}

bool is_fresh(tree variable, unsigned copies_left)
{
    if (TREE_CODE(variable) == SSA_NAME)
        return gives_fresh_pointer(SSA_NAME_DEF_STMT(variable), copies_left);
    if (!VAR_P(variable) || !is_gimple_reg(variable))
        return false;
    basic_block block;
    FOR_EACH_BB_FN(block, cfun)
        for (auto place = gsi_start_bb(block); !gsi_end_p(place); gsi_next(&place)) {
            const gimple *statement = gsi_stmt(place);
            if (gimple_code(statement) == GIMPLE_ASM ||
                (gimple_get_lhs(statement) == variable &&
                 !gives_fresh_pointer(statement, copies_left)))
                return false;
        }
    return true;
}

} // namespace

bool is_allocation(const gimple *statement)
{
    return gimple_call_builtin_p(statement, BUILT_IN_MALLOC) ||
           gimple_call_builtin_p(statement, BUILT_IN_CALLOC) ||
           gimple_call_builtin_p(statement, BUILT_IN_ALIGNED_ALLOC);
}

void flag_distinct_pointers(air_function *loop, const captures &captured)
{
    constexpr unsigned most_copies = 2;
    std::set<uint64_t> slots;
    for (const capture &passed : captured.passed()) {
        tree type = TREE_TYPE(passed.variable);
        if (passed.how == passing::by_value && POINTER_TYPE_P(type) &&
            (TYPE_RESTRICT(type) || is_fresh(passed.variable, most_copies)))
            slots.insert(passed.slot);
    }
    AIR_EACH_VALUE(param, loop->body.first)
        if (param->op == AIR_PARAM && slots.count(param->number))
            param->flags |= AIR_IS_DISTINCT;
}

} // namespace accel
