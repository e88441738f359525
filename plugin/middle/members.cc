#include "plugin/middle/members.h"

#include "plugin/middle/captures.h"
#include "plugin/middle/names.h"
#include "plugin/middle/reference.h"

namespace accel
{
namespace
{

constexpr size_t most_members = 64;

bool list_members(tree whole, std::vector<tree> &members);

bool list_fields(tree whole, std::vector<tree> &members)
{
    for (tree field = TYPE_FIELDS(TREE_TYPE(whole)); field; field = DECL_CHAIN(field))
        if (TREE_CODE(field) == FIELD_DECL &&
            (DECL_BIT_FIELD_TYPE(field) ||
             !list_members(build3(COMPONENT_REF, TREE_TYPE(field), whole, field, NULL_TREE),
                           members)))
            return false;
    return true;
}

bool list_elements(tree whole, std::vector<tree> &members)
{
    tree element = TREE_TYPE(TREE_TYPE(whole));
    for (int i = 0; i * int_size_in_bytes(element) < int_size_in_bytes(TREE_TYPE(whole)); i++)
        if (!list_members(build4(ARRAY_REF, element, whole, size_int(i), NULL_TREE, NULL_TREE),
                          members))
            return false;
    return true;
}

bool list_members(tree whole, std::vector<tree> &members)
{
    tree type = TREE_TYPE(whole);
    if (TYPE_VOLATILE(type) || int_size_in_bytes(type) <= 0 || members.size() == most_members)
        return false;
    if (TREE_CODE(type) == COMPLEX_TYPE)
        return list_members(build1(REALPART_EXPR, TREE_TYPE(type), whole), members) &&
               list_members(build1(IMAGPART_EXPR, TREE_TYPE(type), whole), members);
    if (TREE_CODE(type) == RECORD_TYPE)
        return !TYPE_REVERSE_STORAGE_ORDER(type) && list_fields(whole, members);
    if (TREE_CODE(type) == ARRAY_TYPE)
        return list_elements(whole, members);
    members.push_back(whole);
    return is_scalar_type(type);
}

} // namespace

std::vector<tree> members_of(tree variable)
{
    std::vector<tree> members;
    if (!list_members(variable, members))
        members.clear();
    return members;
}

std::string member_spelling(tree member)
{
    if (!handled_component_p(member))
        return user_name(member);
    std::string whole = member_spelling(TREE_OPERAND(member, 0));
    if (TREE_CODE(member) == ARRAY_REF)
        return whole + "[" + std::to_string(tree_to_uhwi(TREE_OPERAND(member, 1))) + "]";
    if (TREE_CODE(member) != COMPONENT_REF)
        return (TREE_CODE(member) == REALPART_EXPR ? "creal(" : "cimag(") + whole + ")";
    std::string field = user_name(TREE_OPERAND(member, 1));
    return field.empty() ? whole : whole + "." + field;
}

bool overlap(tree one, tree other)
{
    split_reference first(one), second(other);
    return first.base == second.base && !first.offset && !second.offset &&
           ranges_known_overlap_p(first.first_bit, first.bits, second.first_bit, second.bits);
}

} // namespace accel
