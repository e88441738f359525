#include "plugin/middle/slots.h"

#include <gimplify.h>

namespace accel
{
namespace
{

/* Accessed as bytes are, since the runtime reads a slot with another type. */
tree slot_reference(tree slots, unsigned slot, tree type)
{
    tree stored = SCALAR_FLOAT_TYPE_P(type) ? TYPE_MAIN_VARIANT(type)
                  : POINTER_TYPE_P(type)    ? ptr_type_node
                                            : uint64_type_node;
    return build2(MEM_REF, stored, unshare_expr(slots),
                  build_int_cst(build_pointer_type(char_type_node), slot * sizeof(uint64_t)));
}

} // namespace

tree assignment(tree target, tree value)
{
    return build2(MODIFY_EXPR, void_type_node, target, value);
}

tree read_slot(tree slots, unsigned slot, tree type)
{
    return fold_convert(type, slot_reference(slots, slot, type));
}

tree write_slot(tree slots, unsigned slot, tree value)
{
    tree reference = slot_reference(slots, slot, TREE_TYPE(value));
    return assignment(reference, fold_convert(TREE_TYPE(reference), value));
}

} // namespace accel
