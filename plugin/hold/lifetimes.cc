#include "plugin/hold/lifetimes.h"

#include <calls.h>

extern "C" {
#include "libgomp-offload/abi-hold.h"
}

namespace accel
{
namespace
{

bool is_exposed_local(tree variable)
{
    return DECL_P(variable) && is_exposed(variable) && !is_global_var(variable) &&
           !DECL_HAS_VALUE_EXPR_P(variable) && tree_fits_uhwi_p(DECL_SIZE_UNIT(variable));
}

byte_range whole(tree variable)
{
    return {build_fold_addr_expr(variable), DECL_SIZE_UNIT(variable), ACCEL_WRITES};
}

void assign_after(gcall *call, tree variable, tree value)
{
    gimple_stmt_iterator place = gsi_for_stmt(call);
    gassign *assignment = gimple_build_assign(variable, value);
    gsi_insert_after(&place, assignment, GSI_SAME_STMT);
}

bool restores(const gimple *statement, tree top)
{
    return gimple_call_builtin_p(statement, BUILT_IN_STACK_RESTORE) &&
           gimple_call_arg(statement, 0) == top;
}

bool allocates_array(gimple *statement)
{
    return gimple_alloca_call_p(statement) && gimple_call_lhs(statement) &&
           gimple_call_alloca_for_var_p(as_a<gcall *>(statement)) && !stmt_ends_bb_p(statement);
}

} // namespace

bool ends_scope(const gimple *statement)
{
    return is_a<const greturn *>(statement) ||
           gimple_call_builtin_p(statement, BUILT_IN_STACK_RESTORE) ||
           (gimple_clobber_p(statement) && is_exposed_local(gimple_assign_lhs(statement)));
}

lifetimes::lifetimes()
{
    std::vector<gcall *> saves;
    size_t allocation_count = 0;
    basic_block block;
    FOR_EACH_BB_FN(block, cfun)
        for (auto place = gsi_start_bb(block); !gsi_end_p(place); gsi_next(&place)) {
            gimple *statement = gsi_stmt(place);
            if (gimple_clobber_p(statement))
                m_clobbered.insert(gimple_assign_lhs(statement));
            if (gimple_call_builtin_p(statement, BUILT_IN_STACK_SAVE) && gimple_call_lhs(statement))
                saves.push_back(as_a<gcall *>(statement));
            allocation_count += gimple_alloca_call_p(statement);
        }
    for (gcall *save : saves)
        track_scope(save);
    m_has_untracked = m_arrays.size() < allocation_count;
}

/* A scope runs from where the stack's top is saved to where it is restored. */
void lifetimes::track_scope(gcall *save)
{
    std::set<basic_block> seen;
    for (std::vector<gimple_stmt_iterator> pending = {gsi_for_stmt(save)}; !pending.empty();) {
        gimple_stmt_iterator place = pending.back();
        pending.pop_back();
        for (; !gsi_end_p(place) && !restores(gsi_stmt(place), gimple_call_lhs(save));
             gsi_next(&place))
            if (allocates_array(gsi_stmt(place)))
                track_array(as_a<gcall *>(gsi_stmt(place)), save);
        if (!gsi_end_p(place))
            continue;
        for (edge way : gsi_bb(place)->succs)
            if (!(way->flags & EDGE_ABNORMAL) && seen.insert(way->dest).second)
                pending.push_back(gsi_start_bb(way->dest));
    }
}

/* The array is empty if the scope ends without having come to it. */
void lifetimes::track_array(gcall *allocation, gcall *save)
{
    byte_range &array = m_arrays[allocation];
    if (!array.address) {
        array = {create_tmp_reg(ptr_type_node), create_tmp_reg(sizetype), ACCEL_WRITES};
        assign_after(allocation, array.address, gimple_call_lhs(allocation));
        assign_after(allocation, array.bytes, gimple_call_arg(allocation, 0));
    }
    assign_after(save, array.address, null_pointer_node);
    assign_after(save, array.bytes, size_zero_node);
    m_scopes[gimple_call_lhs(save)].push_back(array);
}

std::vector<byte_range> lifetimes::parameters() const
{
    std::vector<byte_range> ranges;
    for (tree parameter = DECL_ARGUMENTS(cfun->decl); parameter; parameter = DECL_CHAIN(parameter))
        if (is_exposed_local(parameter))
            ranges.push_back(whole(parameter));
    return ranges;
}

demand lifetimes::demand_at(const gimple *ending) const
{
    demand need;
    if (gimple_clobber_p(ending)) {
        need.before = {whole(gimple_assign_lhs(ending))};
    } else if (m_has_untracked) {
        need.kind = call_kind::unseen;
    } else if (is_gimple_call(ending)) {
        auto scope = m_scopes.find(gimple_call_arg(ending, 0));
        if (scope != m_scopes.end())
            need.before = scope->second;
    } else {
        need.before = parameters();
        for (tree variable : cfun->local_decls)
            if (is_exposed_local(variable) && !m_clobbered.count(variable) &&
                DECL_CONTEXT(variable) == cfun->decl)
                need.before.push_back(whole(variable));
    }
    return need;
}

} // namespace accel
