/*     hold = &accel_hold; lent = hold->is_lent; hold->is_lent = 0;
       ...
       if (hold->is_active) accel_hold_access(&a[i], ...);
       a[i] = x;
       hold->is_lent = 1;
       function_with_loops();
       ...
       if (hold->is_active && !lent) accel_hold_release(...);
       return; */
#include "plugin/hold/instrument.h"

#include "plugin/hold/lifetimes.h"
#include "plugin/hold/guards.h"
#include "plugin/hold/interposition.h"
#include "plugin/middle/slots.h"

#include <cfghooks.h>
#include <cfgloop.h>
#include <gimplify.h>

extern "C" {
#include "libgomp-offload/abi-hold.h"
}

namespace accel
{
namespace
{

class instrumenter
{
public:
    instrumenter(const course &planned, const std::map<function *, function *> &clones);
    void run();

private:
    guard guard_at(const gimple *statement) const;
    void prepare_nest(const host_nest &nest, edge entry);
    void ration(const rationed_loop &counted);
    void hand_over_copy(gcall *call, const demand &need);
    void announce_before(const step &held, const demand &need);
    void announce_after(const step &held);
    void end_scope(const step &held);
    void call_clone(gcall *call, const demand &need);
    void account_for(const step &held);
    void pass_on_hold(const step &launching);
    void enter();

    const course &m_course;
    const std::map<function *, function *> &m_clones;
    tree m_hold = create_tmp_reg(ptr_type_node, "hold"), m_lent;
    std::unique_ptr<lifetimes> m_lifetimes;
};

instrumenter::instrumenter(const course &planned, const std::map<function *, function *> &clones)
    : m_course(planned), m_clones(clones),
      m_lent(planned.is_lent == lending::sometimes
                 ? create_tmp_reg(integer_type_node, "lent")
                 : build_int_cst(integer_type_node, planned.is_lent == lending::always)),
      m_lifetimes(planned.has_exposed_locals ? new lifetimes : nullptr)
{
}

guard instrumenter::guard_at(const gimple *statement) const
{
    return {m_hold, gimple_location(statement)};
}

void instrumenter::prepare_nest(const host_nest &nest, edge entry)
{
    guard ready(m_hold, nest.loop.location());
    if (nest.treated == host_nest::summarised)
        ready.add(announce_loop(nest.footprint));
    else
        ready.call(nest.treated == host_nest::flushed ? "flush" : "release");
    if (nest.treated == host_nest::flushed && nest.does.waits)
        ready.call("wait");
    ready.insert_on(entry);
}

void instrumenter::ration(const rationed_loop &counted)
{
    location_t location = counted.loop.location();
    tree left = create_tmp_reg(long_long_integer_type_node), type = TREE_TYPE(left);
    tree most = build_int_cst(type, rationed_loop::most_iterations);
    tree has_some = create_tmp_reg(integer_type_node);
    for (edge way : counted.ways_in)
        append_on(way, {assignment(left, most)}, location);
    for (basic_block entry : counted.loop.entries) {
        tree test = build2(GE_EXPR, boolean_type_node, left, build_zero_cst(type));
        edge rest =
            append_on(split_block_after_labels(entry),
                      {assignment(left, build2(MINUS_EXPR, type, left, build_one_cst(type))),
                       assignment(has_some, build1(NOP_EXPR, integer_type_node, test))},
                      location);
        guard(m_hold, location).call("release").unless(has_some).insert_on(rest);
    }
}

void instrumenter::hand_over_copy(gcall *call, const demand &need)
{
    tree target = need.before[0].address;
    tree bytes = fold_convert(uint64_type_node, need.before[0].bytes);
    if (tree result = gimple_call_lhs(call)) {
        gimple_call_set_lhs(call, NULL_TREE);
        gimple_stmt_iterator place = gsi_for_stmt(call);
        gsi_insert_after(&place, gimple_build_assign(result, unshare_expr(target)), GSI_SAME_STMT);
    }
    guard instead = guard_at(call);
    if (need.kind == call_kind::copy) {
        instead.call("copy", {target, need.before[1].address, bytes}, ptr_type_node);
    } else {
        tree value = gimple_call_num_args(call) > 2 ? gimple_call_arg(call, 1) : integer_zero_node;
        instead.call("fill", {target, fold_convert(integer_type_node, value), bytes},
                     ptr_type_node);
    }
    instead.insert_in_place_of(call);
}

void instrumenter::announce_before(const step &held, const demand &need)
{
    guard before = guard_at(held.statement);
    if (need.kind == call_kind::unseen)
        before.call("release");
    else if (need.kind == call_kind::reads_anything)
        before.call("flush");
    else if (need.kind == call_kind::frees)
        before.announce_block(gimple_call_arg(held.statement, 0), ACCEL_WRITES);
    else if (need.kind == call_kind::reallocates)
        before.announce_block(gimple_call_arg(held.statement, 0), ACCEL_READS | ACCEL_WRITES);
    if (held.does.waits && !need.callee && !held.releases())
        before.call("wait");
    before.announce(need.before).insert_before(held.statement);
}

/* A callee must not write its result in place, where a device may still write back. */
void instrumenter::announce_after(const step &held)
{
    guard after = guard_at(held.statement);
    if (!held.need.after.empty())
        gimple_call_set_return_slot_opt(as_a<gcall *>(held.statement), false);
    after.announce(held.need.after);
    bool has_new_block =
        held.need.kind == call_kind::allocates || held.need.kind == call_kind::reallocates;
    if (has_new_block && gimple_call_lhs(held.statement))
        after.announce_block(gimple_call_lhs(held.statement), ACCEL_WRITES);
    after.insert_after(held.statement);
}

void instrumenter::end_scope(const step &held)
{
    announce_before(held, m_lifetimes->demand_at(held.statement));
    if (is_a<greturn *>(held.statement) && m_course.is_lent != lending::always)
        guard_at(held.statement).call("release").unless(m_lent).insert_before(held.statement);
}

void instrumenter::call_clone(gcall *call, const demand &need)
{
    tree clone = m_clones.at(need.callee)->decl;
    if (need.may_be_interposed)
        call_in_place_of_definition(call, clone);
    else
        gimple_call_set_fndecl(call, clone);
}

void instrumenter::account_for(const step &held)
{
    const demand &need = held.need;
    if (need.kind == call_kind::copy || need.kind == call_kind::fill)
        hand_over_copy(as_a<gcall *>(held.statement), need);
    else
        announce_before(held, need);
    if (need.may_be_interposed)
        guard_at(held.statement)
            .call("release")
            .unless(test_definition(held.statement))
            .insert_before(held.statement);
    if (need.callee && !held.is_borrower)
        call_clone(as_a<gcall *>(held.statement), need);
    if (m_lifetimes && ends_scope(held.statement) && !held.releases())
        end_scope(held);
}

void instrumenter::pass_on_hold(const step &launching)
{
    tree keeps = launching.is_lone ? m_lent : integer_one_node;
    if (launching.launch)
        return set_keeps(*launching.launch, keeps);
    if (launching.need.may_be_interposed)
        keeps =
            build2(BIT_AND_EXPR, integer_type_node, keeps, test_definition(launching.statement));
    tree is_lent = hold_member(m_hold, offsetof(struct accel_hold, is_lent));
    gimple_stmt_iterator place = gsi_for_stmt(launching.statement);
    gsi_insert_seq_before(&place,
                          lowered({assignment(is_lent, fold_convert(TREE_TYPE(is_lent), keeps))},
                                  gimple_location(launching.statement)),
                          GSI_SAME_STMT);
}

void instrumenter::enter()
{
    location_t location = DECL_SOURCE_LOCATION(cfun->decl);
    std::vector<tree> statements = {find_hold_once(m_hold)};
    if (m_course.is_lent == lending::sometimes) {
        tree is_lent = hold_member(m_hold, offsetof(struct accel_hold, is_lent));
        statements.push_back(assignment(m_lent, fold_convert(integer_type_node, is_lent)));
        statements.push_back(assignment(unshare_expr(is_lent), build_zero_cst(TREE_TYPE(is_lent))));
    }
    edge rest = append_on(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(cfun)), statements, location);
    if (m_lifetimes && m_course.is_lent != lending::never)
        guard(m_hold, location).announce(m_lifetimes->parameters()).insert_on(rest);
}

/* Going backwards, splitting a block moves few statements. */
void instrumenter::run()
{
    for (const rationed_loop &counted : m_course.rationed) {
        std::vector<const step *> inside = m_course.steps_in(counted.loop);
        if (std::any_of(inside.begin(), inside.end(),
                        [](const step *each) { return each->is_held; }))
            ration(counted);
    }
    for (const host_nest &nest : m_course.nests)
        for (edge entry : nest.held_entries)
            prepare_nest(nest, entry);
    for (auto each = m_course.steps.rbegin(); each != m_course.steps.rend(); ++each) {
        bool keeps = each->launches() && m_course.keeps(*each);
        if (each->is_held || keeps)
            announce_after(*each);
        if (each->is_held)
            account_for(*each);
        if (keeps)
            pass_on_hold(*each);
    }
    enter();
}

} // namespace

void instrument(const course &planned, const std::map<function *, function *> &clones)
{
    free_dominance_info(CDI_DOMINATORS);
    instrumenter(planned, clones).run();
    if (current_loops)
        loops_state_set(LOOPS_NEED_FIXUP);
    cgraph_edge::rebuild_edges();
}

} // namespace accel
