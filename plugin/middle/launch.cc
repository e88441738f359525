/*     slots = variables;
       outcome = accel_launch(&descriptor, slots, if clause, device clause, keeps, &accel_hold);
       if (outcome == ACCEL_DONE) variables = slots; else the original loop;
       if (outcome == ACCEL_RUN_AND_REPORT) accel_inline_done(&descriptor); */
#include "plugin/middle/launch.h"

#include "plugin/middle/slots.h"
#include "plugin/runtime.h"

#include <attribs.h>
#include <cfgloop.h>
#include <gimplify.h>

extern "C" {
#include "libgomp-offload/abi.h"
}

namespace accel
{
namespace
{

const char argument_block[] = "accel arguments";
constexpr unsigned keeps_argument = 4;

/* The members of struct accel_loop, in order. */
std::vector<tree> descriptor_members(const directive &clauses, const loop_contents &contents)
{
    expanded_location where = expand_location(clauses.location);
    return {build_int_cst(uint32_type_node, ACCEL_ABI_VERSION),
            build_int_cst(uint32_type_node, where.line),
            string_pointer(where.file ? where.file : ""),
            string_pointer(clauses.name),
            contents.chunk ? string_pointer(contents.text) : null_pointer_node,
            contents.chunk ? null_pointer_node : string_pointer(contents.text),
            contents.chunk ? build_fold_addr_expr(contents.chunk) : null_pointer_node,
            build_int_cst(uint64_type_node, contents.slot_count),
            build_int_cstu(uint64_type_node, contents.local_bytes),
            null_pointer_node};
}

tree build_descriptor(const directive &clauses, const loop_contents &contents)
{
    tree record =
        build_record("accel_loop", descriptor_members(clauses, contents), sizeof(accel_loop));
    tree descriptor = define_static("accel_loop", record, clauses.location);
    varpool_node::get(descriptor)->analyze();
    return descriptor;
}

/* Adds `if (outcome == expected) statements` after the marker, and returns the new block. */
basic_block insert_after_if(gcall *marker, tree outcome, accel_outcome expected,
                            const std::vector<tree> &statements)
{
    gcond *test = gimple_build_cond(EQ_EXPR, outcome, build_int_cst(integer_type_node, expected),
                                    NULL_TREE, NULL_TREE);
    gimple_set_location(test, gimple_location(marker));
    basic_block block =
        insert_cond_bb(gimple_bb(marker), marker, test, profile_probability::even());
    gimple_stmt_iterator place = gsi_last_bb(block);
    gsi_insert_seq_after(&place, lowered(statements, gimple_location(marker)), GSI_NEW_STMT);
    return block;
}

tree slot_contents(const capture &captured)
{
    if (captured.how == passing::by_value)
        return unshare_expr(captured.variable);
    if (DECL_P(captured.variable))
        TREE_ADDRESSABLE(captured.variable) = 1;
    return build_fold_addr_expr(captured.variable);
}

/* A register has no address, so the launch reads a copy of it. */
capture spilled(capture captured, std::vector<tree> &before)
{
    tree variable = captured.variable;
    if (captured.how != passing::by_address || !is_variable(variable) || !is_gimple_reg(variable))
        return captured;
    captured.variable = create_tmp_var(TYPE_MAIN_VARIANT(TREE_TYPE(variable)));
    TREE_ADDRESSABLE(captured.variable) = 1;
    before.push_back(assignment(captured.variable, variable));
    return captured;
}

tree clause_or(const marked_loop &loop, marker_argument argument, tree otherwise)
{
    return argument == no_argument ? otherwise
                                   : unshare_expr(gimple_call_arg(loop.begin, argument));
}

/* Returns the call. */
gcall *insert_offer(const marked_loop &loop, const loop_contents &contents, tree descriptor,
                    tree slots, tree outcome)
{
    std::vector<tree> statements;
    for (const capture &captured : contents.passed) {
        /* It is often unset here, and the vectoriser drops the mark that `lowered` sets. */
        if (captured.is_private && DECL_P(captured.variable))
            suppress_warning(captured.variable, OPT_Wuninitialized);
        tree contained = slot_contents(spilled(captured, statements));
        statements.push_back(write_slot(slots, captured.slot, contained));
    }
    statements.push_back(assignment(
        outcome, call_runtime("accel_launch", integer_type_node,
                              {build_fold_addr_expr(descriptor), slots,
                               clause_or(loop, loop.clauses->condition, integer_one_node),
                               clause_or(loop, loop.clauses->device, null_pointer_node),
                               integer_zero_node, hold_address()})));
    gimple_stmt_iterator place = gsi_for_stmt(loop.begin);
    gsi_insert_seq_before(&place, lowered(statements, gimple_location(loop.begin)), GSI_SAME_STMT);
    do
        gsi_prev(&place);
    while (!is_gimple_call(gsi_stmt(place)));
    return as_a<gcall *>(gsi_stmt(place));
}

std::vector<tree> yields(const loop_contents &contents, tree slots)
{
    std::vector<tree> statements;
    for (const capture &captured : contents.passed)
        if (captured.is_yielded)
            statements.push_back(
                assignment(unshare_expr(captured.variable),
                           read_slot(slots, captured.slot, TREE_TYPE(captured.variable))));
    return statements;
}

void describe_variables(launch_site &site, const loop_contents &contents)
{
    for (const capture &captured : contents.passed) {
        tree type = TREE_TYPE(captured.variable);
        if (captured.is_written && captured.has_alias && TREE_ADDRESSABLE(captured.whole()))
            site.assigned.push_back(captured.variable);
        if (POINTER_TYPE_P(type) || AGGREGATE_TYPE_P(type))
            site.arrays.push_back(captured.variable);
    }
}

} // namespace

launch_site insert_launch(const marked_loop &loop, const loop_contents &contents)
{
    tree descriptor = build_descriptor(*loop.clauses, contents);
    tree slots = new_slots(contents.slot_count), outcome = create_tmp_reg(integer_type_node);
    launch_site site;
    site.call = insert_offer(loop, contents, descriptor, slots, outcome);
    describe_variables(site, contents);
    if (loop.end) {
        site.prepared.push_back(
            insert_after_if(loop.end, outcome, ACCEL_RUN_AND_REPORT,
                            {call_runtime("accel_inline_done", void_type_node,
                                          {build_fold_addr_expr(descriptor)})}));
        site.join = gsi_stmt(gsi_last_bb(gimple_bb(loop.end)));
    }
    if (contents.chunk) {
        basic_block done =
            insert_after_if(loop.begin, outcome, ACCEL_DONE, yields(contents, slots));
        redirect_edge_succ(single_succ_edge(done), gimple_bb(loop.end));
        site.prepared.insert(site.prepared.end(), loop.blocks.begin(), loop.blocks.end());
    }
    if (current_loops)
        loops_state_set(LOOPS_NEED_FIXUP);
    return site;
}

void set_keeps(const launch_site &site, tree keeps)
{
    gimple_call_set_arg(site.call, keeps_argument, keeps);
}

tree new_slots(unsigned count)
{
    tree slots =
        create_tmp_var(build_array_type_nelts(uint64_type_node, std::max(count, 1U)), "slots");
    TREE_ADDRESSABLE(slots) = 1;
    DECL_ATTRIBUTES(slots) = tree_cons(get_identifier(argument_block), NULL_TREE, NULL_TREE);
    return build_fold_addr_expr(slots);
}

bool is_argument_block(tree variable)
{
    return lookup_attribute(argument_block, DECL_ATTRIBUTES(variable));
}

/* A variable that a loop only sometimes sets may still be unset here, which is no fault. */
gimple_seq lowered(const std::vector<tree> &statements, location_t location)
{
    gimple_seq sequence = nullptr;
    push_gimplify_context();
    for (tree statement : statements)
        gimplify_and_add(statement, &sequence);
    pop_gimplify_context(nullptr);
    for (auto place = gsi_start(sequence); !gsi_end_p(place); gsi_next(&place)) {
        gimple_set_location(gsi_stmt(place), location);
        suppress_warning(gsi_stmt(place));
    }
    return sequence;
}

} // namespace accel
