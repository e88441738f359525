#include "plugin/hold/guards.h"

#include "plugin/middle/launch.h"
#include "plugin/middle/slots.h"
#include "plugin/runtime.h"

#include <cfghooks.h>
#include <gimplify.h>

extern "C" {
#include "libgomp-offload/abi-hold.h"
}

namespace accel
{
namespace
{

/* A call that returns twice must stay first in its block, which has one ordinary way in. */
edge edge_before(gimple *statement)
{
    basic_block block = gimple_bb(statement);
    if (is_gimple_call(statement) && (gimple_call_flags(statement) & ECF_RETURNS_TWICE))
        for (edge way : block->preds)
            if (!(way->flags & EDGE_ABNORMAL))
                return way;
    gimple_stmt_iterator place = gsi_for_stmt(statement);
    gsi_prev(&place);
    return split_block(block, gsi_end_p(place) ? nullptr : gsi_stmt(place));
}

/* Null if the statement never comes back. */
edge edge_after(gimple *statement)
{
    return stmt_ends_bb_p(statement) ? find_fallthru_edge(gimple_bb(statement)->succs)
                                     : split_block(gimple_bb(statement), statement);
}

} // namespace

tree place_text(location_t location)
{
    expanded_location where = expand_location(expansion_point_location(location));
    return string_pointer(std::string(where.file ? where.file : "") + ":" +
                          std::to_string(where.line));
}

guard::guard(tree hold, location_t location)
    : m_hold(hold),
      m_location(LOCATION_LOCUS(location) == UNKNOWN_LOCATION ? cfun->function_end_locus : location)
{
}

guard &guard::call(const char *name, std::vector<tree> arguments, tree result)
{
    for (tree &argument : arguments)
        argument = unshare_expr(argument);
    arguments.push_back(place_text(m_location));
    std::string symbol = std::string("accel_hold_") + name;
    return add(lowered({call_runtime(symbol.c_str(), result, arguments)}, m_location));
}

/* Reads come first, since a write to the same bytes says that their contents are of no use. */
guard &guard::announce(std::vector<byte_range> ranges)
{
    std::stable_partition(ranges.begin(), ranges.end(),
                          [](const byte_range &range) { return range.access & ACCEL_READS; });
    for (const byte_range &range : ranges)
        if (range.bytes)
            call("access", {range.address, fold_convert(uint64_type_node, range.bytes),
                            build_int_cst(integer_type_node, range.access)});
        else
            call("string", {range.address});
    return *this;
}

guard &guard::announce_block(tree block, int access)
{
    return call("block", {block, build_int_cst(integer_type_node, access)});
}

guard &guard::add(gimple_seq statements)
{
    gimple_seq_add_seq(&m_statements, statements);
    return *this;
}

guard &guard::unless(tree flag)
{
    m_exception = flag;
    return *this;
}

basic_block guard::branch_on(edge way)
{
    tree is_active = create_tmp_reg(integer_type_node);
    tree member = hold_member(m_hold, offsetof(struct accel_hold, is_active));
    basic_block test =
        append_on(way, {assignment(is_active, fold_convert(integer_type_node, member))}, m_location)
            ->src;
    gimple_stmt_iterator place = gsi_last_bb(test);
    gcond *condition = gimple_build_cond(GT_EXPR, is_active, m_exception, NULL_TREE, NULL_TREE);
    gimple_set_location(condition, m_location);
    basic_block taken =
        insert_cond_bb(test, gsi_stmt(place), condition, profile_probability::even());
    place = gsi_last_bb(taken);
    gsi_insert_seq_after(&place, std::exchange(m_statements, nullptr), GSI_NEW_STMT);
    return taken;
}

void guard::insert_on(edge way)
{
    if (m_statements && way)
        branch_on(way);
}

void guard::insert_before(gimple *statement)
{
    if (m_statements)
        insert_on(edge_before(statement));
}

void guard::insert_after(gimple *statement)
{
    if (m_statements)
        insert_on(edge_after(statement));
}

void guard::insert_in_place_of(gcall *call)
{
    basic_block rest = edge_after(call)->dest;
    redirect_edge_succ(single_succ_edge(branch_on(edge_before(call))), rest);
}

edge append_on(edge way, const std::vector<tree> &statements, location_t location)
{
    basic_block block = split_edge(way);
    gimple_stmt_iterator place = gsi_last_bb(block);
    gsi_insert_seq_after(&place, lowered(statements, location), GSI_NEW_STMT);
    return single_succ_edge(block);
}

tree hold_member(tree hold, size_t offset, tree type)
{
    return build2(MEM_REF, type, hold,
                  build_int_cst(build_pointer_type(unsigned_char_type_node), offset));
}

/* An empty `asm` hides the value. GCC would else work it out at each use, in a library by a call.
 */
tree find_hold_once(tree variable)
{
    const auto operand = [](const std::string &constraint, tree value) {
        tree text = build_string(static_cast<unsigned>(constraint.size() + 1), constraint.c_str());
        return build_tree_list(build_tree_list(NULL_TREE, text), value);
    };
    return build5(ASM_EXPR, void_type_node, build_string(1, ""), operand("=r", variable),
                  operand("0", hold_address()), NULL_TREE, NULL_TREE);
}

} // namespace accel
