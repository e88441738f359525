/*     accel_hold_access(each scalar in memory that the loop assigns);
       slots = variables;
       accel_hold_loop(&descriptor, slots);

   It takes no address that it can do without, since that might slow the loop down. */
#include "plugin/summary/summary.h"

#include "plugin/hold/demands.h"
#include "plugin/hold/guards.h"
#include "plugin/middle/launch.h"
#include "plugin/middle/slots.h"
#include "plugin/runtime.h"

#include <gimplify.h>

extern "C" {
#include "libgomp-offload/abi-summary.h"
}

namespace accel
{
namespace
{

constexpr HOST_WIDE_INT largest_copy = 256;

tree build_descriptor(const summary &found)
{
    std::vector<tree> members = {build_int_cst(uint64_type_node, ACCEL_ABI_VERSION),
                                 place_text(found.location), string_pointer(found.air),
                                 null_pointer_node};
    tree descriptor = define_static("accel_summary",
                                    build_record("accel_summary", members, sizeof(accel_summary)),
                                    found.location);
    varpool_node::get(descriptor)->analyze();
    return descriptor;
}

tree address_of(tree object)
{
    if (DECL_P(object))
        TREE_ADDRESSABLE(object) = 1;
    return build_fold_addr_expr(object);
}

/* No device has a variable that is not exposed, so the plan needs at most its contents. */
tree slot_contents(const summary::input &input, std::vector<tree> &statements)
{
    tree variable = input.passed.variable;
    if (input.passed.how == passing::by_value)
        return unshare_expr(variable);
    if (is_exposed(variable))
        return address_of(variable);
    if (!input.is_consulted)
        return null_pointer_node;
    HOST_WIDE_INT bytes = int_size_in_bytes(TREE_TYPE(variable));
    if (!is_variable(variable) || bytes <= 0 || bytes > largest_copy)
        return address_of(variable);
    tree copy = create_tmp_var(TYPE_MAIN_VARIANT(TREE_TYPE(variable)));
    statements.push_back(assignment(copy, variable));
    return address_of(copy);
}

} // namespace

gimple_seq announce_loop(const summary &found)
{
    std::vector<tree> statements;
    auto call = [&](const char *name, std::vector<tree> arguments) {
        arguments.push_back(place_text(found.location));
        statements.push_back(call_runtime(name, void_type_node, arguments));
    };
    if (found.reads_clock)
        call("accel_hold_wait", {});
    if (found.reads_anything)
        call("accel_hold_flush", {});
    for (tree variable : found.changed)
        if (is_exposed(variable))
            call("accel_hold_access",
                 {address_of(variable), fold_convert(uint64_type_node, DECL_SIZE_UNIT(variable)),
                  build_int_cst(integer_type_node, ACCEL_READS | ACCEL_WRITES)});
    tree slots = new_slots(found.slot_count);
    for (const summary::input &input : found.inputs) {
        tree contained = slot_contents(input, statements);
        statements.push_back(write_slot(slots, input.passed.slot, contained));
    }
    statements.push_back(call_runtime("accel_hold_loop", void_type_node,
                                      {build_fold_addr_expr(build_descriptor(found)), slots}));
    return lowered(statements, found.location);
}

} // namespace accel
