#include "plugin/middle/names.h"

namespace accel
{
namespace
{

/* GCC calls its stand-in for a variable-length array `name.3`. */
std::string declared_name(tree declaration)
{
    std::string name = DECL_NAME(declaration) ? IDENTIFIER_POINTER(DECL_NAME(declaration)) : "";
    return name.substr(0, name.find('.'));
}

std::string member_name(tree reference)
{
    tree whole = TREE_OPERAND(reference, 0);
    std::string owner = user_name(whole), member = declared_name(TREE_OPERAND(reference, 1));
    /* OpenMP's lowering and nested functions keep shared variables in a struct of GCC's own. */
    if (owner.empty() || owner == "CHAIN" || owner == "FRAME")
        return member;
    return member.empty() ? owner : owner + (TREE_CODE(whole) == MEM_REF ? "->" : ".") + member;
}

} // namespace

std::string user_name(tree reference)
{
    if (TREE_CODE(reference) == STRING_CST)
        return "a string";
    if (DECL_P(reference))
        return declared_name(reference);
    if (TREE_CODE(reference) == COMPONENT_REF)
        return member_name(reference);
    if (TREE_CODE(reference) != SSA_NAME)
        return EXPR_P(reference) ? user_name(TREE_OPERAND(reference, 0)) : "";
    const gimple *definition = SSA_NAME_DEF_STMT(reference);
    if (!definition || !is_gimple_assign(definition))
        return "";
    bool keeps_name = gimple_assign_single_p(definition) || gimple_assign_cast_p(definition) ||
                      gimple_assign_rhs_code(definition) == POINTER_PLUS_EXPR;
    return keeps_name ? user_name(gimple_assign_rhs1(definition)) : "";
}

} // namespace accel
