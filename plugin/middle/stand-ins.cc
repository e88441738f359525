#include "plugin/middle/stand-ins.h"

#include "plugin/middle/captures.h"
#include "plugin/middle/reference.h"

#include <builtins.h>
#include <gimplify.h>

namespace accel
{
namespace
{

bool is_variably_modified(tree node)
{
    return variably_modified_type_p(TREE_TYPE(node), NULL_TREE);
}

/* Whether a reference selects from, or is, something of variable size. */
bool needs_arithmetic(tree reference)
{
    if (handled_component_p(reference))
        return is_variably_modified(TREE_OPERAND(reference, 0));
    return TREE_CODE(reference) == MEM_REF && is_variably_modified(reference) &&
           !POINTER_TYPE_P(TREE_TYPE(reference));
}

tree dereference(tree address, tree type)
{
    return build2(MEM_REF, type, address, build_int_cst(build_pointer_type(type), 0));
}

} // namespace

tree fixed_type(tree type)
{
    if (!variably_modified_type_p(type, NULL_TREE))
        return type;
    if (TREE_CODE(type) == ARRAY_TYPE && TREE_CODE(TYPE_SIZE(type)) == INTEGER_CST)
        return build_array_type(fixed_type(TREE_TYPE(type)), TYPE_DOMAIN(type));
    return ptr_type_node;
}

stand_ins::stand_ins(tree function) : m_function(function)
{
}

tree stand_ins::variables() const
{
    return m_variables;
}

tree stand_ins::new_variable(tree type)
{
    tree variable = create_tmp_var_raw(fixed_type(type));
    DECL_CONTEXT(variable) = m_function;
    DECL_CHAIN(variable) = m_variables;
    suppress_warning(variable);
    return m_variables = variable;
}

tree stand_ins::new_label()
{
    tree label = create_artificial_label(UNKNOWN_LOCATION);
    DECL_CONTEXT(label) = m_function;
    return label;
}

tree stand_ins::give_own(tree variable)
{
    tree own = new_variable(TREE_TYPE(variable));
    if (DECL_P(variable)) {
        SET_DECL_ALIGN(own, DECL_ALIGN(variable));
        DECL_NOT_GIMPLE_REG_P(own) = DECL_NOT_GIMPLE_REG_P(variable);
    }
    return m_replacements[variable] = own;
}

tree stand_ins::give_pointer(tree variable)
{
    tree pointer = new_variable(ptr_type_node);
    m_replacements.emplace(variable, dereference(pointer, fixed_type(TREE_TYPE(variable))));
    return pointer;
}

tree stand_ins::copy_address(tree reference)
{
    if (!needs_arithmetic(reference)) {
        tree copied = copy(reference), base = get_base_address(copied);
        if (base && DECL_P(base))
            TREE_ADDRESSABLE(base) = 1;
        return build_fold_addr_expr(copied);
    }
    if (TREE_CODE(reference) == MEM_REF)
        return fold_build_pointer_plus(
            fold_convert(ptr_type_node, copy(TREE_OPERAND(reference, 0))),
            fold_convert(sizetype, TREE_OPERAND(reference, 1)));
    split_reference parts(reference);
    tree address = fold_convert(ptr_type_node, copy_address(parts.base));
    if (parts.offset)
        address = fold_build_pointer_plus(address, copy(parts.offset));
    return fold_build_pointer_plus_hwi(address, parts.first_bit.to_constant() / BITS_PER_UNIT);
}

tree stand_ins::copy(tree expression)
{
    if (expression && is_variable(expression)) {
        auto found = m_replacements.find(expression);
        if (found != m_replacements.end())
            return unshare_expr(found->second);
        return DECL_P(expression) && is_global_var(expression) ? expression : give_own(expression);
    }
    if (expression && TREE_CODE(expression) == INTEGER_CST)
        return fold_convert(fixed_type(TREE_TYPE(expression)), expression);
    if (!expression || !EXPR_P(expression))
        return unshare_expr(expression);
    tree type = fixed_type(TREE_TYPE(expression));
    if (TREE_CODE(expression) == ADDR_EXPR)
        return fold_convert(type, copy_address(TREE_OPERAND(expression, 0)));
    if (needs_arithmetic(expression))
        return dereference(copy_address(expression),
                           build_aligned_type(type, get_object_alignment(expression)));
    tree copied = copy_node(expression);
    TREE_TYPE(copied) = type;
    SET_EXPR_LOCATION(copied, UNKNOWN_LOCATION);
    for (int i = 0; i < TREE_OPERAND_LENGTH(copied); i++)
        TREE_OPERAND(copied, i) = copy(TREE_OPERAND(copied, i));
    return copied;
}

} // namespace accel
