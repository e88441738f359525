/* nexttoward takes its direction as a `long double`. When that is a constant or a widened `double`,
   a device can do without the type. */
#include "plugin/middle/reader.h"

#include <math.h>

namespace accel
{
namespace
{

/* What an expression converts to `long double`, if a `double` holds that too; or null. */
tree before_widening(tree expression)
{
    gimple *source = TREE_CODE(expression) == SSA_NAME ? SSA_NAME_DEF_STMT(expression) : nullptr;
    if (!source || !is_gimple_assign(source) ||
        !(gimple_assign_cast_p(source) || gimple_assign_rhs_code(source) == FLOAT_EXPR))
        return NULL_TREE;
    tree narrow = gimple_assign_rhs1(source), type = TREE_TYPE(narrow);
    bool fits = is_scalar_type(type) && (SCALAR_FLOAT_TYPE_P(type) || TYPE_PRECISION(type) <= 32);
    return fits ? narrow : NULL_TREE;
}

} // namespace

tree plain_direction(const gimple *statement)
{
    if (!gimple_call_builtin_p(statement, BUILT_IN_NEXTTOWARD) &&
        !gimple_call_builtin_p(statement, BUILT_IN_NEXTTOWARDF))
        return NULL_TREE;
    tree direction = gimple_call_arg(statement, 1);
    return TREE_CODE(direction) == REAL_CST ? direction : before_widening(direction);
}

bool widens_direction(gimple *statement)
{
    tree target = gimple_get_lhs(statement);
    if (!target || !is_host_type(TREE_TYPE(target)))
        return false;
    for (auto place = gsi_for_stmt(statement); !gsi_end_p(place); gsi_next(&place))
        if (plain_direction(gsi_stmt(place)) && gimple_call_arg(gsi_stmt(place), 1) == target)
            return true;
    return false;
}

/* A constant may be rounded, as long as a tie goes the way of what was rounded off. Floats
   are compared as doubles only if they must be, since a device may have none. */
air_value *reader::aim_toward(tree from, tree direction)
{
    bool is_constant = TREE_CODE(direction) == REAL_CST;
    tree type = TREE_TYPE(from);
    tree nearest =
        is_constant
            ? build_real(type, real_value_truncate(TYPE_MODE(type), TREE_REAL_CST(direction)))
            : direction;
    tree common = TYPE_MODE(TREE_TYPE(nearest)) == TYPE_MODE(type) ? type : double_type_node;
    air_value *x = value_of(from), *wide = converted(common, type, x);
    air_value *y = converted(common, TREE_TYPE(nearest), value_of(nearest));
    air_value *up = air_float_constant(m_function, x->type, HUGE_VAL);
    air_value *down = air_unary(&m_builder, AIR_FNEG, up);
    air_value *aim = air_convert(&m_builder, AIR_FCONVERT, x->type, y);
    if (is_constant && real_less(TREE_REAL_CST_PTR(nearest), TREE_REAL_CST_PTR(direction)))
        aim = up;
    if (is_constant && real_less(TREE_REAL_CST_PTR(direction), TREE_REAL_CST_PTR(nearest)))
        aim = down;
    aim = air_select(&m_builder, air_binary(&m_builder, AIR_FLT, wide, y), up, aim);
    return air_select(&m_builder, air_binary(&m_builder, AIR_FLT, y, wide), down, aim);
}

} // namespace accel
