/*     slots = variables;
       outcome = accel_launch(&descriptor, slots, if clause, device clause);
       if (outcome == ACCEL_DONE) variables = slots; else the original loop;
       if (outcome == ACCEL_RUN_INLINE_TIMED) accel_inline_done(&descriptor); */
#include "plugin/middle/launch.h"

#include "plugin/middle/slots.h"

#include <cfgloop.h>
#include <gimplify.h>
#include <stor-layout.h>

extern "C" {
#include "libgomp-offload/abi.h"
}

namespace accel
{
namespace
{

tree string_pointer(const std::string &text)
{
    return build_string_literal(static_cast<unsigned>(text.size() + 1), text.c_str());
}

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

tree build_record(const std::vector<tree> &members)
{
    tree type = make_node(RECORD_TYPE), fields = NULL_TREE;
    vec<constructor_elt, va_gc> *elements = nullptr;
    for (tree member : members) {
        tree field = build_decl(BUILTINS_LOCATION, FIELD_DECL, NULL_TREE, TREE_TYPE(member));
        DECL_CHAIN(field) = fields;
        fields = field;
        CONSTRUCTOR_APPEND_ELT(elements, field, member);
    }
    finish_builtin_struct(type, "accel_loop", fields, NULL_TREE);
    gcc_assert(int_size_in_bytes(type) == sizeof(accel_loop));
    tree record = build_constructor(type, elements);
    TREE_STATIC(record) = TREE_CONSTANT(record) = 1;
    return record;
}

tree build_descriptor(const directive &clauses, const loop_contents &contents)
{
    tree record = build_record(descriptor_members(clauses, contents));
    tree descriptor = build_decl(clauses.location, VAR_DECL, create_tmp_var_name("accel_loop"),
                                 TREE_TYPE(record));
    TREE_STATIC(descriptor) = TREE_USED(descriptor) = TREE_ADDRESSABLE(descriptor) = 1;
    DECL_ARTIFICIAL(descriptor) = DECL_IGNORED_P(descriptor) = 1;
    DECL_INITIAL(descriptor) = record;
    varpool_node::finalize_decl(descriptor);
    varpool_node::get(descriptor)->analyze();
    return descriptor;
}

tree call_runtime(const char *name, tree result, std::vector<tree> arguments)
{
    std::vector<tree> types(arguments.size());
    std::transform(arguments.begin(), arguments.end(), types.begin(), [](tree argument) {
        return POINTER_TYPE_P(TREE_TYPE(argument)) ? ptr_type_node : TREE_TYPE(argument);
    });
    auto count = static_cast<int>(arguments.size());
    tree function = build_fn_decl(name, build_function_type_array(result, count, types.data()));
    DECL_VISIBILITY(function) = VISIBILITY_DEFAULT;
    DECL_VISIBILITY_SPECIFIED(function) = 1;
    return build_call_array(result, build_fold_addr_expr(function), count, arguments.data());
}

/* A variable that the loop only sometimes sets may still be unset here, which is no fault. */
gimple_seq lowered(const std::vector<tree> &statements, const gimple *marker)
{
    gimple_seq sequence = nullptr;
    push_gimplify_context();
    for (tree statement : statements)
        gimplify_and_add(statement, &sequence);
    pop_gimplify_context(nullptr);
    for (auto place = gsi_start(sequence); !gsi_end_p(place); gsi_next(&place)) {
        gimple_set_location(gsi_stmt(place), gimple_location(marker));
        suppress_warning(gsi_stmt(place));
    }
    return sequence;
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
    gsi_insert_seq_after(&place, lowered(statements, marker), GSI_NEW_STMT);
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

tree new_slots(unsigned count)
{
    tree slots =
        create_tmp_var(build_array_type_nelts(uint64_type_node, std::max(count, 1U)), "slots");
    TREE_ADDRESSABLE(slots) = 1;
    return build_fold_addr_expr(slots);
}

} // namespace

void insert_launch(const marked_loop &loop, const loop_contents &contents)
{
    tree descriptor = build_descriptor(*loop.clauses, contents);
    tree slots = new_slots(contents.slot_count), outcome = create_tmp_reg(integer_type_node);
    std::vector<tree> before, after;
    for (const capture &captured : contents.passed) {
        tree contained = slot_contents(spilled(captured, before));
        before.push_back(write_slot(slots, captured.slot, contained));
        if (captured.is_yielded)
            after.push_back(
                assignment(unshare_expr(captured.variable),
                           read_slot(slots, captured.slot, TREE_TYPE(captured.variable))));
    }
    before.push_back(assignment(
        outcome, call_runtime("accel_launch", integer_type_node,
                              {build_fold_addr_expr(descriptor), slots,
                               clause_or(loop, loop.clauses->condition, integer_one_node),
                               clause_or(loop, loop.clauses->device, null_pointer_node),
                               integer_zero_node})));
    gimple_stmt_iterator place = gsi_for_stmt(loop.begin);
    gsi_insert_seq_before(&place, lowered(before, loop.begin), GSI_SAME_STMT);
    if (loop.end)
        insert_after_if(loop.end, outcome, ACCEL_RUN_INLINE_TIMED,
                        {call_runtime("accel_inline_done", void_type_node,
                                      {build_fold_addr_expr(descriptor)})});
    if (contents.chunk)
        redirect_edge_succ(
            single_succ_edge(insert_after_if(loop.begin, outcome, ACCEL_DONE, after)),
            gimple_bb(loop.end));
    if (current_loops)
        loops_state_set(LOOPS_NEED_FIXUP);
}

} // namespace accel
