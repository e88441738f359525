/* The host's version of a loop is a copy of its own statements in a new function, which GCC then
   optimises as it would the original. A count of iterations stands in for the loop's test. A callee
   is copied too if it has statements to displace. */
#include "plugin/middle/chunk.h"

#include "plugin/middle/checks.h"
#include "plugin/middle/chunk-scalars.h"
#include "plugin/middle/reader.h"
#include "plugin/middle/slots.h"
#include "plugin/middle/stand-ins.h"

#include <attribs.h>
#include <gimplify.h>
#include <tree-iterator.h>

extern "C" {
#include "codegen/plan/plan.h"
}

namespace accel
{
namespace
{

tree add_parameter(tree function, const char *name, tree type)
{
    tree param = build_decl(DECL_SOURCE_LOCATION(function), PARM_DECL, get_identifier(name), type);
    DECL_ARTIFICIAL(param) = 1;
    DECL_ARG_TYPE(param) = type;
    DECL_CONTEXT(param) = function;
    TREE_USED(param) = 1;
    DECL_ARGUMENTS(function) = chainon(DECL_ARGUMENTS(function), param);
    return param;
}

/* -O2 vectorises only what needs no test for overlap and no remainder. A marked loop is worth the
   further code, unless the user has chosen a cost model. And a thread's share of a sum may overflow
   where the whole does not, so that must not trap. */
tree choose_optimization(tree parent)
{
    tree own = DECL_FUNCTION_SPECIFIC_OPTIMIZATION(parent);
    gcc_options values = global_options, given = global_options_set;
    cl_optimization_restore(&values, &given,
                            TREE_OPTIMIZATION(own ? own : optimization_default_node));
    bool is_too_cheap = !given.x_flag_vect_cost_model &&
                        values.x_flag_vect_cost_model == VECT_COST_MODEL_VERY_CHEAP;
    if (!is_too_cheap && !values.x_flag_trapv)
        return own;
    if (is_too_cheap)
        values.x_flag_vect_cost_model = VECT_COST_MODEL_DYNAMIC;
    values.x_flag_trapv = 0;
    return build_optimization_node(&values, &given);
}

/* UBSan would take a displaced address for one that has strayed from its object. */
tree choose_sanitizers(tree parent)
{
    tree own = lookup_attribute("no_sanitize", DECL_ATTRIBUTES(parent));
    uint64_t left_out = SANITIZE_POINTER_OVERFLOW | SANITIZE_OBJECT_SIZE |
                        (own ? tree_to_uhwi(TREE_VALUE(own)) : 0);
    return tree_cons(get_identifier("no_sanitize"), build_int_cstu(uint64_type_node, left_out),
                     NULL_TREE);
}

tree declare_chunk(location_t location)
{
    tree parent = current_function_decl;
    tree type =
        build_function_type_list(void_type_node, ptr_type_node, uint64_type_node, NULL_TREE);
    tree chunk =
        build_decl(location, FUNCTION_DECL, clone_function_name_numbered(parent, "accel"), type);
    SET_DECL_ASSEMBLER_NAME(chunk, DECL_NAME(chunk));
    TREE_STATIC(chunk) = TREE_USED(chunk) = TREE_ADDRESSABLE(chunk) = 1;
    DECL_ARTIFICIAL(chunk) = DECL_IGNORED_P(chunk) = DECL_UNINLINABLE(chunk) = 1;
    DECL_NO_INSTRUMENT_FUNCTION_ENTRY_EXIT(chunk) = 1;
    DECL_FUNCTION_SPECIFIC_OPTIMIZATION(chunk) = choose_optimization(parent);
    DECL_FUNCTION_SPECIFIC_TARGET(chunk) = DECL_FUNCTION_SPECIFIC_TARGET(parent);
    if (flag_sanitize)
        DECL_ATTRIBUTES(chunk) = choose_sanitizers(parent);
    DECL_INITIAL(chunk) = make_node(BLOCK);
    BLOCK_SUPERCONTEXT(DECL_INITIAL(chunk)) = chunk;
    DECL_RESULT(chunk) = build_decl(location, RESULT_DECL, NULL_TREE, void_type_node);
    DECL_ARTIFICIAL(DECL_RESULT(chunk)) = DECL_IGNORED_P(DECL_RESULT(chunk)) = 1;
    DECL_CONTEXT(DECL_RESULT(chunk)) = chunk;
    return chunk;
}

/* Whether the accesses that need `way` are made through the call's pointers. */
bool is_library_call(const gcall *call, const detour &way)
{
    tree callee = gimple_call_fndecl(call);
    return !way.numbers.empty() && callee &&
           (fndecl_built_in_p(callee) || DECL_IN_SYSTEM_HEADER(callee));
}

/* GCC is free to repeat a plain load, and does so to get its bits into two kinds of register. */
tree as_volatile(tree reference)
{
    if (DECL_P(reference)) {
        TREE_ADDRESSABLE(reference) = 1;
        tree address = build_fold_addr_expr(reference);
        reference =
            build2(MEM_REF, TREE_TYPE(reference), address, build_int_cst(TREE_TYPE(address), 0));
    }
    TREE_THIS_VOLATILE(reference) = TREE_SIDE_EFFECTS(reference) = 1;
    return reference;
}

/* The loop's own statements, or those of a callee. */
struct activation {
    function *source;
    stand_ins &names;
    air_position call; /* as in struct origin */
    tree result, end;  /* where `return` leaves its value and goes */
    std::map<basic_block, tree> labels;
};

class chunk_writer
{
public:
    chunk_writer(const marked_loop &loop, captures &captured, const plan &analysed,
                 const displacements &displaced);
    tree write();

private:
    void add(tree statement);
    tree label_for(basic_block block);
    tree jump_to(basic_block block);
    tree copy(tree expression);
    tree copy_access(tree reference, const detour &way);
    tree copy_argument(const gcall *call, unsigned index, const detour &way);
    tree assigned_value(const gassign *statement, const displaced_statement &displaced);
    tree call_expression(const gcall *call, const displaced_statement &displaced);
    void copy_in(const gcall *call, const displaced_statement &displaced);
    void add_mark(tree target, const displaced_statement &displaced);
    void copy_statement(gimple *statement);
    void copy_switch(gswitch *statement);
    void count_down();
    void copy_ending(basic_block block);
    void copy_block(basic_block block);
    void read_slots();

    const marked_loop &m_loop;
    captures &m_captured;
    const displacements &m_displaced;
    tree m_chunk, m_slots, m_count, m_body = NULL_TREE;
    stand_ins m_stand_ins;
    chunk_scalars m_scalars;
    detour_builder m_detours;
    activation m_root{cfun, m_stand_ins, 0, NULL_TREE, NULL_TREE, {}}, *m_active = &m_root;
};

chunk_writer::chunk_writer(const marked_loop &loop, captures &captured, const plan &analysed,
                           const displacements &displaced)
    : m_loop(loop), m_captured(captured), m_displaced(displaced),
      m_chunk(declare_chunk(loop.clauses->loop_location)),
      m_slots(add_parameter(m_chunk, "slots", ptr_type_node)),
      m_count(add_parameter(m_chunk, "count", uint64_type_node)), m_stand_ins(m_chunk),
      m_scalars(captured, analysed, m_stand_ins, m_slots),
      m_detours(m_stand_ins, m_slots, captured.slot_count())
{
}

void chunk_writer::add(tree statement)
{
    append_to_statement_list_force(statement, &m_body);
}

tree chunk_writer::label_for(basic_block block)
{
    tree &label = m_active->labels[block];
    return label ? label : label = m_stand_ins.new_label();
}

tree chunk_writer::jump_to(basic_block block)
{
    return build1(GOTO_EXPR, void_type_node, label_for(block));
}

tree chunk_writer::copy(tree expression)
{
    return m_active->names.copy(expression);
}

tree chunk_writer::copy_access(tree reference, const detour &way)
{
    return is_gimple_reg(reference) ? copy(reference) : m_detours.reference(copy(reference), way);
}

/* A function of this file gets pointers as they are, since its own statements are displaced. */
tree chunk_writer::copy_argument(const gcall *call, unsigned index, const detour &way)
{
    tree argument = gimple_call_arg(call, index);
    if (AGGREGATE_TYPE_P(TREE_TYPE(argument)))
        return copy_access(argument, way);
    return POINTER_TYPE_P(TREE_TYPE(argument)) && is_library_call(call, way)
               ? m_detours.address(copy(argument), way)
               : copy(argument);
}

tree chunk_writer::assigned_value(const gassign *statement, const displaced_statement &displaced)
{
    tree first = copy_access(gimple_assign_rhs1(statement), displaced.load);
    if (gimple_assign_single_p(statement))
        return displaced.loads_guess ? as_volatile(first) : first;
    tree_code code = gimple_assign_rhs_code(statement);
    tree type = fixed_type(TREE_TYPE(gimple_assign_lhs(statement)));
    tree second = copy(gimple_assign_rhs2(statement));
    tree third = copy(gimple_assign_rhs3(statement));
    return third    ? build3(code, type, first, second, third)
           : second ? build2(code, type, first, second)
                    : build1(code, type, first);
}

tree chunk_writer::call_expression(const gcall *call, const displaced_statement &displaced)
{
    if (tree pointer = counted_pointer(call))
        return fold_convert(fixed_type(gimple_call_return_type(call)), copy(pointer));
    std::vector<tree> arguments(gimple_call_num_args(call));
    for (unsigned i = 0; i < arguments.size(); i++)
        arguments[i] = copy_argument(call, i, displaced.load);
    if (gimple_call_internal_p(call))
        return build_call_expr_internal_loc_array(
            UNKNOWN_LOCATION, gimple_call_internal_fn(call), gimple_call_return_type(call),
            static_cast<int>(arguments.size()), arguments.data());
    tree type = fixed_type(gimple_call_return_type(call));
    tree result = build_call_array(type, build_fold_addr_expr(gimple_call_fndecl(call)),
                                   static_cast<int>(arguments.size()), arguments.data());
    if (!POINTER_TYPE_P(type) || !is_library_call(call, displaced.load) ||
        !POINTER_TYPE_P(TREE_TYPE(arguments[0])))
        return result;
    /* As with memcpy and strchr, which give a pointer into their first argument. */
    return back_from_detour(save_expr(result), arguments[0], copy(gimple_call_arg(call, 0)));
}

void chunk_writer::copy_in(const gcall *call, const displaced_statement &displaced)
{
    tree callee = cgraph_node::get(gimple_call_fndecl(call))->ultimate_alias_target()->decl;
    tree target = gimple_call_lhs(call);
    stand_ins names(m_chunk);
    activation called{DECL_STRUCT_FUNCTION(callee),
                      names,
                      displaced.callee,
                      target ? names.new_variable(TREE_TYPE(target)) : NULL_TREE,
                      names.new_label(),
                      {}};
    tree before = std::exchange(m_body, NULL_TREE);
    unsigned index = 0;
    for (tree param = DECL_ARGUMENTS(callee); param; param = DECL_CHAIN(param)) {
        tree own = names.give_own(param);
        add(assignment(own,
                       fold_convert(TREE_TYPE(own), copy_argument(call, index++, displaced.load))));
    }
    activation *caller = std::exchange(m_active, &called);
    /* With no return, nothing else would free what it takes from the stack. */
    tree stack = called.source->calls_alloca ? names.new_variable(ptr_type_node) : NULL_TREE;
    if (stack)
        add(assignment(stack, build_call_expr(builtin_decl_implicit(BUILT_IN_STACK_SAVE), 0)));
    add(jump_to(single_succ(ENTRY_BLOCK_PTR_FOR_FN(called.source))));
    basic_block block;
    FOR_EACH_BB_FN(block, called.source)
        copy_block(block);
    add(build1(LABEL_EXPR, void_type_node, called.end));
    if (stack)
        add(build_call_expr(builtin_decl_implicit(BUILT_IN_STACK_RESTORE), 1, stack));
    m_active = caller;
    if (target)
        add(assignment(copy_access(target, displaced.store), called.result));
    tree body = std::exchange(m_body, before);
    add(build3(BIND_EXPR, void_type_node, names.variables(), body, NULL_TREE));
}

void chunk_writer::add_mark(tree target, const displaced_statement &displaced)
{
    tree stored = copy_access(target, displaced.store);
    tree mark = assignment(copy_access(target, displaced.mark), unshare_expr(stored));
    if (displaced.marks_only_nans)
        mark = build3(COND_EXPR, void_type_node,
                      build2(NE_EXPR, boolean_type_node, stored, unshare_expr(stored)), mark,
                      NULL_TREE);
    add(mark);
}

void chunk_writer::copy_statement(gimple *statement)
{
    displaced_statement displaced = m_displaced.of({statement, m_active->call});
    tree value;
    if (auto *call = dyn_cast<gcall *>(statement)) {
        if (marker_kind_of(call) != marker_kind::none || is_annotation(call))
            return;
        if (displaced.callee)
            return copy_in(call, displaced);
        value = call_expression(call, displaced);
    } else if (is_gimple_assign(statement) && !gimple_clobber_p(statement)) {
        value = assigned_value(as_a<gassign *>(statement), displaced);
    } else {
        return;
    }
    tree target = gimple_get_lhs(statement);
    add(target ? assignment(copy_access(target, displaced.store), value) : value);
    if (!displaced.mark.numbers.empty())
        add_mark(target, displaced);
}

void chunk_writer::copy_switch(gswitch *statement)
{
    tree cases = NULL_TREE, index = copy(gimple_switch_index(statement));
    for (unsigned i = 0; i < gimple_switch_num_labels(statement); i++) {
        tree label = gimple_switch_label(statement, i);
        append_to_statement_list_force(
            build_case_label(CASE_LOW(label), CASE_HIGH(label), m_stand_ins.new_label()), &cases);
        append_to_statement_list_force(
            jump_to(gimple_switch_label_bb(m_active->source, statement, i)), &cases);
    }
    add(build2(SWITCH_EXPR, TREE_TYPE(index), index, cases));
}

void chunk_writer::count_down()
{
    basic_block test = m_loop.exit->src;
    tree is_done = build2(EQ_EXPR, boolean_type_node, m_count, build_zero_cst(uint64_type_node));
    add(build3(COND_EXPR, void_type_node, is_done, jump_to(m_loop.exit->dest), NULL_TREE));
    add(assignment(m_count,
                   build2(MINUS_EXPR, uint64_type_node, m_count, build_one_cst(uint64_type_node))));
    add(jump_to(EDGE_SUCC(test, EDGE_SUCC(test, 0) == m_loop.exit)->dest));
}

void chunk_writer::copy_ending(basic_block block)
{
    gimple *last = gsi_stmt(gsi_last_nondebug_bb(block));
    if (block == m_loop.exit->src) {
        count_down();
    } else if (auto *test = safe_dyn_cast<gcond *>(last)) {
        edge if_true, if_false;
        extract_true_false_edges_from_block(block, &if_true, &if_false);
        tree holds = build2(gimple_cond_code(test), boolean_type_node, copy(gimple_cond_lhs(test)),
                            copy(gimple_cond_rhs(test)));
        add(build3(COND_EXPR, void_type_node, holds, jump_to(if_true->dest),
                   jump_to(if_false->dest)));
    } else if (auto *choice = safe_dyn_cast<gswitch *>(last)) {
        copy_switch(choice);
    } else if (auto *leaving = safe_dyn_cast<greturn *>(last)) {
        if (m_active->result && gimple_return_retval(leaving))
            add(assignment(m_active->result, copy(gimple_return_retval(leaving))));
        add(build1(GOTO_EXPR, void_type_node, m_active->end));
    } else if (single_succ_p(block)) {
        add(jump_to(single_succ(block)));
    }
}

void chunk_writer::copy_block(basic_block block)
{
    add(build1(LABEL_EXPR, void_type_node, label_for(block)));
    for (auto place = gsi_start_bb(block); !gsi_end_p(place); gsi_next(&place)) {
        copy_statement(gsi_stmt(place));
        if (m_active == &m_root)
            add(m_scalars.note(gsi_stmt(place)));
    }
    copy_ending(block);
}

void chunk_writer::read_slots()
{
    add(m_scalars.read_slots());
    for (const capture &captured : m_captured.passed()) {
        tree variable = captured.variable;
        if (captured.how == passing::by_address && DECL_P(variable) && !is_global_var(variable))
            add(assignment(m_stand_ins.give_pointer(variable),
                           read_slot(m_slots, captured.slot, ptr_type_node)));
    }
}

tree chunk_writer::write()
{
    for (tree variable : m_captured.private_globals())
        m_stand_ins.give_own(variable);
    read_slots();
    add(jump_to(m_loop.header));
    for (basic_block block : m_loop.blocks)
        copy_block(block);
    add(build1(LABEL_EXPR, void_type_node, label_for(gimple_bb(m_loop.end))));
    add(m_scalars.write_slots());
    tree statements = m_detours.prologue();
    append_to_statement_list_force(m_body, &statements);
    DECL_SAVED_TREE(m_chunk) = build3(BIND_EXPR, void_type_node, m_stand_ins.variables(),
                                      statements, DECL_INITIAL(m_chunk));
    return m_chunk;
}

} // namespace

tree build_chunk(const marked_loop &loop, captures &captured, const plan &analysed,
                 const displacements &displaced)
{
    tree chunk = chunk_writer(loop, captured, analysed, displaced).write();
    push_struct_function(chunk);
    cfun->function_start_locus = cfun->function_end_locus = loop.clauses->loop_location;
    gimplify_function_tree(chunk);
    pop_cfun();
    cgraph_node::add_new_function(chunk, false);
    return chunk;
}

} // namespace accel
