/* GCC's internal functions, which stand for what has no operator and no library function. */
#include "plugin/middle/checks.h"
#include "plugin/middle/reader.h"

#include <internal-fn.h>

namespace accel
{

/* -ffp-contract=on fuses in the front end. Analysis knows sums and products, so they come apart
   again, with leave to fuse. */
void reader::read_contraction(gcall *call)
{
    internal_fn called = gimple_call_internal_fn(call);
    air_value *left = value_of(gimple_call_arg(call, 0)),
              *right = value_of(gimple_call_arg(call, 1));
    air_value *addend = value_of(gimple_call_arg(call, 2));
    if (m_refused)
        return;
    auto fusable = [&](air_op op, air_value *first, air_value *second) {
        air_value *operands[] = {first, second};
        unsigned flags = AIR_IS_CONTRACT | (op == AIR_FMUL ? 0 : AIR_IS_ROUGH);
        return air_compute(&m_builder, op, first->type, flags, 2, operands);
    };
    if (called == IFN_FNMS)
        left = float_operation(NEGATE_EXPR, left, nullptr);
    air_value *product = fusable(AIR_FMUL, left, right);
    store_result(gimple_call_lhs(call),
                 called == IFN_FNMA
                     ? fusable(AIR_FSUB, addend, product)
                     : fusable(called == IFN_FMA ? AIR_FADD : AIR_FSUB, product, addend));
}

/* Under -ftrivial-auto-var-init a program may count on zeros, but hardly on the other pattern. */
void reader::read_default_value(gcall *call)
{
    tree target = gimple_call_lhs(call);
    if (TREE_CODE(target) == WITH_SIZE_EXPR)
        target = TREE_OPERAND(target, 0);
    if (TREE_CODE(target) == SSA_NAME || tree_to_uhwi(gimple_call_arg(call, 1)) == AUTO_INIT_ZERO)
        assign(locate(target), TREE_TYPE(target), build_zero_cst(TREE_TYPE(target)));
}

void reader::read_internal_call(gcall *call)
{
    internal_fn called = gimple_call_internal_fn(call);
    if (tree pointer = counted_pointer(call))
        store_result(gimple_call_lhs(call), value_of(pointer));
    else if (called == IFN_FMA || called == IFN_FMS || called == IFN_FNMA || called == IFN_FNMS)
        read_contraction(call);
    else if (called == IFN_DEFERRED_INIT)
        read_default_value(call);
    else if (!read_overflow_test(call))
        refuse(std::string("GCC's '") + internal_fn_name(called) + "' is not handled yet");
}

} // namespace accel
