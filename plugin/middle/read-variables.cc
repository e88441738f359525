/* Gives each variable its region: a private one, or the host's own memory. */
#include "plugin/middle/leftovers.h"
#include "plugin/middle/members.h"
#include "plugin/middle/names.h"
#include "plugin/middle/reader.h"

namespace accel
{
namespace
{

/* The size of an object, or -1. An array at the end of a struct may run past it. */
int64_t known_size(tree object)
{
    tree type = TREE_TYPE(object);
    tree size = DECL_P(object) ? DECL_SIZE_UNIT(object) : TYPE_SIZE_UNIT(type);
    bool may_be_larger =
        DECL_P(object) &&
        (DECL_WEAK(object) || (DECL_EXTERNAL(object) && RECORD_OR_UNION_TYPE_P(type)));
    return size && tree_fits_shwi_p(size) && !may_be_larger ? tree_to_shwi(size) : -1;
}

/* The statement that every way into the loop passes last, if there is one. */
gimple_stmt_iterator last_before(const marked_loop &loop)
{
    if (loop.begin)
        return gsi_for_stmt(loop.begin);
    std::vector<basic_block> entries;
    for (edge way : loop.header->preds)
        if (!loop.contains(way->src))
            entries.push_back(way->src);
    if (entries.size() != 1)
        return gsi_none();
    basic_block block = entries[0];
    while (gsi_end_p(gsi_last_nondebug_bb(block)) && single_pred_p(block))
        block = single_pred(block);
    return gsi_last_bb(block);
}

/* The integer that a variable is set to just before the loop, as its counter often is; or null. */
tree starting_constant(tree variable, const marked_loop &loop)
{
    if (!is_gimple_reg(variable) || !INTEGRAL_TYPE_P(TREE_TYPE(variable)))
        return NULL_TREE;
    for (auto place = last_before(loop); !gsi_end_p(place); gsi_prev(&place)) {
        gimple *statement = gsi_stmt(place);
        if (gimple_code(statement) == GIMPLE_ASM)
            return NULL_TREE;
        if (gimple_get_lhs(statement) != variable)
            continue;
        tree value = gimple_assign_single_p(statement) ? gimple_assign_rhs1(statement) : NULL_TREE;
        return value && TREE_CODE(value) == INTEGER_CST ? value : NULL_TREE;
    }
    return NULL_TREE;
}

} // namespace

air_value *reader::new_region(tree type, const std::string &name)
{
    HOST_WIDE_INT bytes = int_size_in_bytes(type);
    if (bytes < 0)
        refuse("'" + name + "' has a variable length, which is not handled yet");
    m_prologue.position = m_builder.position;
    air_value *region =
        air_leaf(&m_prologue, AIR_PRIVATE, AIR_PTR, std::max<HOST_WIDE_INT>(bytes, sizeof(int)));
    region->text = keep(name);
    return region;
}

air_value *reader::parameter(const capture &captured)
{
    air_type type =
        captured.how == passing::by_value ? type_of(TREE_TYPE(captured.variable)) : AIR_PTR;
    air_value *param = air_leaf(&m_prologue, AIR_PARAM, type, captured.slot);
    std::string name = member_spelling(captured.variable);
    param->text = name.empty() ? nullptr : keep(name);
    if (type == AIR_PTR && !m_loop.is_unmarked() && is_unread_outside(m_loop, captured))
        param->flags = AIR_IS_WORK;
    return param;
}

air_value *reader::object_address(tree object)
{
    air_value *&address = m_objects[object];
    if (address)
        return address;
    address = parameter(m_captured.address_of(object));
    int64_t size =
        TREE_CODE(object) == PARM_DECL ? int_size_in_bytes(TREE_TYPE(object)) : known_size(object);
    if (size > 0) {
        air_value *operands[] = {address, constant(AIR_I64, 0), constant(AIR_I64, size)};
        air_add(&m_prologue, AIR_EXTENT, AIR_VOID, 3, operands)->flags = AIR_IS_OBJECT;
        address->flags |= AIR_IS_OBJECT;
    }
    return address;
}

void reader::fill_from_slot(const capture &scalar)
{
    tree variable = scalar.variable, type = TREE_TYPE(variable);
    air_value *param = parameter(scalar);
    tree known = starting_constant(variable, m_loop);
    if (known && m_loop.is_unmarked())
        param = value_of(known);
    else if (known)
        air_append_operand(m_function, param, value_of(known));
    store(locate(variable), type, normalised(type, param));
    if (!scalar.is_yielded)
        return;
    m_flags[variable] = new_region(integer_type_node, "");
    store(whole_region(m_flags[variable], integer_type_node), integer_type_node,
          constant(AIR_I32, 0));
}

/* A variable that is passed by value gets a private copy, which is filled before the loop. */
air_value *reader::captured_region(const capture &captured)
{
    tree variable = captured.variable, type = TREE_TYPE(variable);
    air_value *region = new_region(type, user_name(variable));
    m_root.variables[variable] = region;
    air_builder resume = m_builder;
    m_builder.block = m_prologue.block;
    m_builder.before = m_prologue.before;
    for (const capture &scalar : m_captured.members(variable))
        fill_from_slot(scalar);
    if (captured.has_alias) {
        air_value *operands[] = {object_address(variable), constant(AIR_I64, 0)};
        air_value *alias = air_add(&m_builder, AIR_ALIAS, AIR_VOID, 2, operands);
        alias->number = static_cast<uint64_t>(int_size_in_bytes(type));
        alias->text = region->text;
    }
    m_builder = resume;
    return region;
}

bool reader::is_usable(tree variable)
{
    const char *trouble = nullptr;
    if (VAR_P(variable) && DECL_THREAD_LOCAL_P(variable))
        trouble = "is thread-local; copy it to a local variable before the loop";
    else if (VAR_P(variable) &&
             (DECL_HARD_REGISTER(variable) ||
              (DECL_REGISTER(variable) && AGGREGATE_TYPE_P(TREE_TYPE(variable)))))
        trouble = "is tied to a register";
    else if (!is_variable(variable) && TREE_CODE(variable) != STRING_CST)
        trouble = "is used as a value, but devices have no addresses for code";
    if (trouble)
        refuse("'" + user_name(variable) + "' " + trouble);
    return !trouble;
}

bool reader::is_only_named(tree reference)
{
    return is_variable(reference) &&
           (is_gimple_reg(reference) ||
            (m_frame == &m_root && m_captured.of(reference).is_only_named));
}

air_value *reader::region_of(tree variable)
{
    auto found = m_frame->variables.find(variable);
    if (found != m_frame->variables.end())
        return found->second;
    if (!is_usable(variable))
        return constant(AIR_PTR, 0);
    bool is_static =
        TREE_CODE(variable) == STRING_CST || (DECL_P(variable) && is_global_var(variable));
    if (m_frame == &m_root) {
        capture captured = m_captured.of(variable);
        /* What fits no slot, such as a `long double`, goes by address even from a register. */
        bool is_wide = captured.how == passing::by_members && members_of(variable).empty();
        if (is_wide && captured.is_written)
            refuse("it changes '" + user_name(variable) + "', which outlives an iteration, and " +
                   lack_of(TREE_TYPE(variable)));
        is_static = is_wide || captured.how == passing::by_address;
        if (!is_static && captured.how != passing::none)
            return captured_region(captured);
    }
    if (is_static && DECL_P(variable) && m_frame != &m_root &&
        m_loop.clauses->privates.count(key_of(variable)))
        refuse("'" + user_name(variable) +
               "' is private, but a called function uses the shared one; pass it as an argument");
    if (is_static && m_frame != &m_root)
        object_address(variable)->flags |= AIR_IS_CALLEE;
    if (is_static)
        return object_address(variable);
    air_value *region = new_region(TREE_TYPE(variable), user_name(variable));
    if (VAR_P(variable))
        air_place(air_value_new(m_function, AIR_FORGET, AIR_VOID, 1, &region), m_frame->start,
                  m_frame->start->first);
    return m_frame->variables[variable] = region;
}

void reader::note_assignment(tree target)
{
    if (m_frame != &m_root)
        return;
    for (tree variable : m_captured.flagged_in(target))
        if (m_flags.count(variable))
            store(whole_region(m_flags[variable], integer_type_node), integer_type_node,
                  constant(AIR_I32, 1));
}

} // namespace accel
