#include "plugin/hold/demands.h"

#include "plugin/hold/library.h"
#include "plugin/middle/launch.h"
#include "plugin/middle/names.h"

#include <gimplify.h>

extern "C" {
#include "libgomp-offload/abi-hold.h"
}

namespace accel
{
namespace
{

/* Shorter copies are most often ways to read one type as another. */
constexpr unsigned least_bulk_bytes = 256;

bool is_bulk(const byte_range &range)
{
    return range.bytes &&
           (!tree_fits_uhwi_p(range.bytes) || tree_to_uhwi(range.bytes) >= least_bulk_bytes);
}

bool is_standard_stream(tree variable)
{
    if (!DECL_EXTERNAL(variable) || !DECL_IN_SYSTEM_HEADER(variable))
        return false;
    std::string name = user_name(variable);
    return name == "stdin" || name == "stdout" || name == "stderr";
}

bool can_be_reached(tree reference, int access, bool has_exposed_locals)
{
    tree base = reference;
    while (handled_component_p(base) || TREE_CODE(base) == WITH_SIZE_EXPR)
        base = TREE_OPERAND(base, 0);
    if (TREE_CODE(base) == MEM_REF && TREE_CODE(TREE_OPERAND(base, 0)) == ADDR_EXPR)
        return can_be_reached(TREE_OPERAND(TREE_OPERAND(base, 0), 0), access, has_exposed_locals);
    if (TREE_CODE(base) == MEM_REF)
        return ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(base)));
    return DECL_P(base) && is_exposed(base) && (has_exposed_locals || is_global_var(base)) &&
           !(TREE_READONLY(base) && !(access & ACCEL_WRITES));
}

bool can_be_reached(const byte_range &range, bool has_exposed_locals)
{
    return TREE_CODE(range.address) != ADDR_EXPR ||
           can_be_reached(TREE_OPERAND(range.address, 0), range.access, has_exposed_locals);
}

std::string why_unseen(const gcall *call)
{
    tree callee = gimple_call_fndecl(call);
    if (!callee)
        return "a call through a pointer may touch any memory; call the function by its name";
    std::string name = user_name(callee);
    if (name.compare(0, 9, "__atomic_") == 0 || name.compare(0, 7, "__sync_") == 0 ||
        name.compare(0, 15, "__builtin_GOMP_") == 0)
        return "other threads may look at any memory after an atomic operation or an OpenMP "
               "construct; move it away from the loops";
    cgraph_node *node = cgraph_node::get(callee);
    return "'" + name + "' " +
           (is_of_system(callee) ? "may touch any memory; call it less often"
            : node && node->definition
                ? "may be replaced by another definition; do not make it weak"
                : "may touch any memory; define it in this file, or call it less often");
}

demand demand_of_function(const gcall *call)
{
    demand need;
    need.kind = call_kind::defined;
    need.callee = likely_callee(call);
    need.may_be_interposed = !defined_callee(call);
    return need.callee ? need : demand_to_release(why_unseen(call));
}

/* The runtime's copy returns the target's start. */
bool can_be_handed_over(gcall *copy)
{
    bool returns_end = user_name(gimple_call_fndecl(copy)).find("mempcpy") != std::string::npos;
    return !stmt_ends_bb_p(copy) && !(returns_end && gimple_call_lhs(copy));
}

demand demand_of_call(gcall *call, bool has_exposed_locals)
{
    call_effect effect = effect_of(call);
    if (effect.kind == call_kind::unseen || effect.kind == call_kind::defined)
        return demand_of_function(call);
    demand need;
    need.kind = effect.kind;
    if (effect.kind == call_kind::copy || effect.kind == call_kind::fill) {
        if (is_bulk(effect.ranges[0]) && can_be_handed_over(call)) {
            need.before = effect.ranges;
            return need;
        }
        need.kind = call_kind::bounded;
    }
    for (const byte_range &range : effect.ranges)
        if (can_be_reached(range, has_exposed_locals))
            need.before.push_back(range);
    return need;
}

bool has_fixed_size(tree reference)
{
    return TREE_CODE(reference) != WITH_SIZE_EXPR &&
           tree_fits_uhwi_p(TYPE_SIZE_UNIT(TREE_TYPE(reference)));
}

void add_operands(demand &need, gimple *statement, bool has_exposed_locals)
{
    for (unsigned i = 0; i < gimple_num_ops(statement); i++) {
        tree operand = gimple_op(statement, i);
        bool is_target = i == 0 && !is_a<greturn *>(statement);
        int access = is_target ? ACCEL_WRITES : ACCEL_READS;
        if (!operand || !can_be_reached(operand, access, has_exposed_locals))
            continue;
        if (!has_fixed_size(operand)) {
            need = demand_to_release("it copies an object of variable size; use memcpy");
            return;
        }
        (is_target && is_gimple_call(statement) ? need.after : need.before)
            .push_back(range_of(operand, access));
    }
}

bool is_volatile_access(const gimple *statement)
{
    for (unsigned i = 0; i < gimple_num_ops(statement); i++) {
        tree operand = gimple_op(statement, i);
        if (operand && (DECL_P(operand) || REFERENCE_CLASS_P(operand)) &&
            TREE_THIS_VOLATILE(operand))
            return true;
    }
    return false;
}

} // namespace

void conduct::add(const conduct &other)
{
    reads |= other.reads;
    writes |= other.writes;
    waits |= other.waits;
    releases |= other.releases;
    copies |= other.copies;
    is_in_bulk |= other.is_in_bulk;
}

bool conduct::touches_memory() const
{
    return reads || writes;
}

bool conduct::is_harmless() const
{
    return !touches_memory() && !releases;
}

conduct demand::own_conduct() const
{
    conduct own;
    own.reads = kind == call_kind::reads_anything;
    own.waits = kind == call_kind::clock;
    own.releases = kind == call_kind::unseen || may_be_interposed;
    own.copies = kind == call_kind::copy || kind == call_kind::fill;
    own.writes = own.is_in_bulk =
        kind == call_kind::allocates || kind == call_kind::reallocates || kind == call_kind::frees;
    own.writes |= !after.empty();
    for (const byte_range &range : before) {
        own.reads |= (range.access & ACCEL_READS) != 0;
        own.writes |= (range.access & ACCEL_WRITES) != 0;
        own.is_in_bulk |= is_bulk(range) && (own.copies || TREE_CODE(range.address) != ADDR_EXPR);
    }
    return own;
}

demand demand_to_release(const std::string &cause)
{
    demand need;
    need.kind = call_kind::unseen;
    need.cause = cause;
    return need;
}

demand demand_of(gimple *statement, bool has_exposed_locals)
{
    if (is_a<gasm *>(statement))
        return demand_to_release("'asm' may touch any memory; move it away from the loops");
    if (is_a<gresx *>(statement) || computed_goto_p(statement))
        return demand_to_release("control may go anywhere; use 'switch' or a plain 'goto'");
    bool has_operands = is_gimple_call(statement) || is_a<greturn *>(statement) ||
                        (gimple_assign_single_p(statement) && !gimple_clobber_p(statement));
    if (!has_operands)
        return {};
    if (is_volatile_access(statement))
        return demand_to_release("a volatile access may signal to other code; make it less often");
    auto *call = dyn_cast<gcall *>(statement);
    demand need = call ? demand_of_call(call, has_exposed_locals) : demand();
    if (need.kind != call_kind::unseen)
        add_operands(need, statement, has_exposed_locals);
    return need;
}

/* A launch marks each variable whose address it takes. */
bool is_exposed(tree variable)
{
    if (!VAR_P(variable))
        return (TREE_CODE(variable) == PARM_DECL || TREE_CODE(variable) == RESULT_DECL) &&
               TREE_ADDRESSABLE(variable);
    return (TREE_ADDRESSABLE(variable) || TREE_PUBLIC(variable)) && !DECL_HARD_REGISTER(variable) &&
           !is_argument_block(variable) && !is_standard_stream(variable);
}

byte_range range_of(tree reference, int access)
{
    poly_int64 size, position;
    tree offset;
    machine_mode mode;
    int is_unsigned = 0, is_reversed = 0, is_volatile = 0;
    tree base = get_inner_reference(unshare_expr(reference), &size, &position, &offset, &mode,
                                    &is_unsigned, &is_reversed, &is_volatile);
    HOST_WIDE_INT first = bits_to_bytes_round_down(position).to_constant();
    HOST_WIDE_INT bytes = bits_to_bytes_round_up(position + size).to_constant() - first;
    tree address = fold_build_pointer_plus_hwi(build_fold_addr_expr(base), first);
    return {offset ? fold_build_pointer_plus(address, offset) : address, size_int(bytes),
            known_eq(size, bytes * BITS_PER_UNIT) ? access : access | ACCEL_READS};
}

} // namespace accel
