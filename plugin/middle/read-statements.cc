/* Blocks and statements. No value is used outside the block that makes it. */
#include "plugin/middle/assertions.h"
#include "plugin/middle/reader.h"

#include <cfgexpand.h>
#include <cfgloop.h>

namespace accel
{
namespace
{

/* Analysis takes time and memory in proportion. */
constexpr unsigned most_values = 400000, most_unmarked_values = 10000;
constexpr unsigned most_loop_depth = 100;

/* These clauses do nothing on an inner loop, and its promise of independence may rest on them. */
bool holds_as_it_is(const directive &clauses)
{
    return clauses.condition == no_argument && clauses.privates.empty() &&
           std::none_of(clauses.ranges.begin(), clauses.ranges.end(),
                        [](const data_range &range) { return range.is_private; });
}

} // namespace

air_block *reader::block_for(basic_block block)
{
    air_block *&own = m_frame->blocks[block];
    if (!own)
        own = air_block_new(m_function, &m_function->body, nullptr);
    return own;
}

void reader::read_marker(gcall *marker)
{
    const directive &clauses = directive_of(marker);
    if (m_loop.is_unmarked() && clauses.kind != directive_kind::seq)
        return refuse("it holds a directive");
    if (clauses.kind == directive_kind::atomic)
        return;
    move_to(clauses.loop_location);
    air_value *mark = air_leaf(&m_builder, AIR_MARK, AIR_VOID, clauses.collapse);
    if (marker_kind_of(marker) == marker_kind::end)
        return;
    mark->flags = clauses.kind == directive_kind::seq ? AIR_IS_SEQ : AIR_IS_PARALLEL;
    if (clauses.independent && (&clauses == m_loop.clauses || holds_as_it_is(clauses)))
        mark->flags |= AIR_IS_INDEPENDENT;
    if (opt_for_fn(m_frame->source->decl, flag_unsafe_math_optimizations))
        mark->flags |= AIR_IS_FAST_MATH;
    if (&clauses == m_loop.clauses)
        m_own_mark = mark;
    note_finite_math();
}

void reader::note_finite_math()
{
    bool is_finite = opt_for_fn(m_frame->source->decl, flag_finite_math_only);
    (is_finite ? m_has_finite_math : m_minds_nans) = true;
    if (m_has_finite_math && m_own_mark)
        m_own_mark->flags |= AIR_IS_FITS | (m_minds_nans ? AIR_IS_CHECKED : 0);
}

void reader::read_assignment(gassign *statement)
{
    tree target = gimple_assign_lhs(statement), type = TREE_TYPE(target);
    if (gimple_clobber_p(statement)) {
        auto found = m_frame->variables.find(target);
        if (found != m_frame->variables.end())
            air_add(&m_builder, AIR_FORGET, AIR_VOID, 1, &found->second);
        return;
    }
    /* GCC works out the size of a variable-length array in bits too, and never uses that. */
    if (type == bitsizetype)
        return;
    if (!is_scalar_type(type)) {
        assign(locate(target), type, gimple_assign_rhs_to_tree(statement));
        note_assignment(target);
        return;
    }
    air_value *value = assigned_value(statement);
    store(locate(target), type, value);
    note_assignment(target);
}

void reader::avoid(gcall *dead_end, air_value *is_avoided)
{
    if (is_assertion_failure(dead_end))
        air_add(&m_builder, AIR_ASSERT, AIR_VOID, 1, &is_avoided);
}

/* Goes to `target` if the condition holds. Otherwise the builder goes on, in a new block. */
void reader::leave_if(air_value *condition, basic_block target)
{
    if (gcall *dead_end = dead_end_after(target))
        return avoid(dead_end, air_not(&m_builder, condition));
    air_block *rest = air_block_new(m_function, &m_function->body, nullptr);
    air_branch(&m_builder, condition, block_for(target), rest);
    m_builder.block = rest;
}

/* Only a dead end that is certain, such as a callee's `assert(0)`, is still jumped to. */
void reader::read_dead_end(gcall *dead_end)
{
    if (!is_assertion_failure(dead_end) && m_frame == &m_root && follows_call(dead_end))
        return refuse("a call before '__builtin_unreachable' may end the program; use 'assert'");
    if (is_assertion_failure(dead_end) && !m_loop.is_unmarked())
        report_through_runtime(dead_end, m_frame->source->decl);
    avoid(dead_end, constant(AIR_I1, 0));
    air_jump(&m_builder, m_frame == &m_root ? m_root.start : m_frame->continuation, 0, nullptr);
}

void reader::read_test(gcond *test)
{
    edge if_true, if_false;
    extract_true_false_edges_from_block(gimple_bb(test), &if_true, &if_false);
    air_value *holds =
        comparison(gimple_cond_code(test), gimple_cond_lhs(test), gimple_cond_rhs(test));
    if (dead_end_after(if_false->dest)) {
        leave_if(air_not(&m_builder, holds), if_false->dest);
        air_jump(&m_builder, block_for(if_true->dest), 0, nullptr);
    } else if (dead_end_after(if_true->dest)) {
        leave_if(holds, if_true->dest);
        air_jump(&m_builder, block_for(if_false->dest), 0, nullptr);
    } else {
        air_branch(&m_builder, holds, block_for(if_true->dest), block_for(if_false->dest));
    }
}

void reader::read_switch(gswitch *statement)
{
    tree index = gimple_switch_index(statement);
    basic_block otherwise = gimple_switch_default_bb(m_frame->source, statement);
    for (unsigned i = 1; i < gimple_switch_num_labels(statement); i++) {
        tree label = gimple_switch_label(statement, i);
        tree low = fold_convert(TREE_TYPE(index), CASE_LOW(label));
        air_value *matches = comparison(CASE_HIGH(label) ? GE_EXPR : EQ_EXPR, index, low);
        if (CASE_HIGH(label))
            matches = air_binary(
                &m_builder, AIR_AND, matches,
                comparison(LE_EXPR, index, fold_convert(TREE_TYPE(index), CASE_HIGH(label))));
        basic_block target = gimple_switch_label_bb(m_frame->source, statement, i);
        if (i + 1 == gimple_switch_num_labels(statement) && dead_end_after(otherwise)) {
            std::swap(target, otherwise);
            matches = air_not(&m_builder, matches);
        }
        leave_if(matches, target);
    }
    air_jump(&m_builder, block_for(otherwise), 0, nullptr);
}

void reader::read_statement(gimple *statement)
{
    if (widens_direction(statement) || read_host_computation(statement))
        return;
    switch (gimple_code(statement)) {
    case GIMPLE_ASSIGN:
        return read_assignment(as_a<gassign *>(statement));
    case GIMPLE_CALL:
        if (!is_dead_end(statement))
            read_call(as_a<gcall *>(statement));
        return;
    case GIMPLE_COND:
    case GIMPLE_SWITCH:
    case GIMPLE_RETURN:
    case GIMPLE_LABEL:
    case GIMPLE_PREDICT:
    case GIMPLE_NOP:
        return;
    case GIMPLE_ASM:
        return refuse("'asm' has unknown effects");
    case GIMPLE_GOTO:
        return refuse("a computed 'goto' is not handled yet");
    default:
        return refuse("this statement is not handled yet");
    }
}

void reader::read_ending(basic_block block)
{
    gimple *last = gsi_stmt(gsi_last_nondebug_bb(block));
    if (auto *test = safe_dyn_cast<gcond *>(last)) {
        read_test(test);
    } else if (is_dead_end(last)) {
        read_dead_end(as_a<gcall *>(last));
    } else if (auto *choice = safe_dyn_cast<gswitch *>(last)) {
        read_switch(choice);
    } else if (auto *leaving = safe_dyn_cast<greturn *>(last)) {
        tree result = gimple_return_retval(leaving);
        if (result && m_frame->returned)
            assign(whole_region(m_frame->returned, TREE_TYPE(result)), TREE_TYPE(result), result);
        air_jump(&m_builder, m_frame->continuation, 0, nullptr);
    } else if (single_succ_p(block) && !(single_succ_edge(block)->flags & EDGE_COMPLEX)) {
        air_jump(&m_builder, block_for(single_succ(block)), 0, nullptr);
    } else {
        refuse("control does not come back from here");
    }
}

/* Each statement has a position of its own, even if it has no location. */
void reader::enter_statement(gimple *statement)
{
    move_to(gimple_has_location(statement) ? gimple_location(statement)
                                           : location_of(m_builder.position));
    m_origins[m_builder.position] = {statement, m_frame->call};
}

void reader::read_block(basic_block block)
{
    m_builder.block = block_for(block);
    if (block->loop_father && loop_depth(block->loop_father) > most_loop_depth)
        refuse("its loops nest too deeply to analyse");
    for (auto place = gsi_start_nondebug_bb(block); !gsi_end_p(place) && !m_refused;
         gsi_next_nondebug(&place)) {
        enter_statement(gsi_stmt(place));
        read_statement(gsi_stmt(place));
        if (m_function->value_count > (m_loop.is_unmarked() ? most_unmarked_values : most_values))
            refuse("with the functions that it calls, it is too large to analyse");
    }
    if (!m_refused)
        read_ending(block);
}

} // namespace accel
