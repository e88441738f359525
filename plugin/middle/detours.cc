#include "plugin/middle/detours.h"

#include "codegen/plan/displacement.h"
#include "plugin/middle/slots.h"

#include <gimplify.h>
#include <tree-iterator.h>

namespace accel
{
namespace
{

tree as_number(tree pointer)
{
    return fold_convert(sizetype, unshare_expr(pointer));
}

/* The address of a byte that a reference reaches, even if that is to a bit-field. */
tree address_within(tree reference)
{
    poly_int64 size, bits;
    tree bytes;
    machine_mode mode;
    int is_unsigned = 0, is_reversed = 0, is_volatile = 0;
    tree base = get_inner_reference(unshare_expr(reference), &size, &bits, &bytes, &mode,
                                    &is_unsigned, &is_reversed, &is_volatile);
    tree address =
        fold_build_pointer_plus_hwi(build_fold_addr_expr(base), bits.to_constant() / BITS_PER_UNIT);
    return bytes ? fold_build_pointer_plus(address, bytes) : address;
}

} // namespace

detour_builder::detour_builder(stand_ins &names, tree slots, unsigned first_slot)
    : m_names(names), m_slots(slots), m_first_slot(first_slot)
{
}

tree detour_builder::field(unsigned number, size_t offset, tree type)
{
    unsigned slot = m_first_slot + number * DISPLACEMENT_SLOTS +
                    static_cast<unsigned>(offset / sizeof(uint64_t));
    tree &variable = m_fields[slot];
    if (!variable) {
        variable = m_names.new_variable(type);
        append_to_statement_list_force(assignment(variable, read_slot(m_slots, slot, type)),
                                       &m_prologue);
    }
    return variable;
}

/* The distance is typed as a pointer so that GCC does not take the sum to lie in the same object.
 */
tree detour_builder::displaced(tree original, unsigned number)
{
    return fold_build_pointer_plus(field(number, offsetof(displacement, distance), ptr_type_node),
                                   as_number(original));
}

tree detour_builder::lies_in(tree original, unsigned number)
{
    tree offset = build2(MINUS_EXPR, sizetype, as_number(original),
                         field(number, offsetof(displacement, begin), sizetype));
    return build2(LT_EXPR, boolean_type_node, offset,
                  field(number, offsetof(displacement, length), sizetype));
}

/* `pointer`, displaced as `reached` must be. Only that is sure to lie in what was copied. */
tree detour_builder::moved(tree pointer, tree reached, const detour &way)
{
    tree result = fold_convert(ptr_type_node, pointer);
    for (unsigned number : way.numbers)
        result = way.is_sure ? displaced(pointer, number)
                             : build3(COND_EXPR, ptr_type_node, lies_in(reached, number),
                                      displaced(pointer, number), result);
    return result;
}

tree detour_builder::address(tree original, const detour &way)
{
    return fold_convert(TREE_TYPE(original), moved(original, original, way));
}

tree detour_builder::reference(tree original, const detour &way)
{
    tree *base = &original;
    while (handled_component_p(*base))
        base = &TREE_OPERAND(*base, 0);
    bool is_indirect = TREE_CODE(*base) == MEM_REF;
    if (way.numbers.empty() || (!is_indirect && !VAR_P(*base)))
        return original;
    if (!is_indirect)
        TREE_ADDRESSABLE(*base) = 1;
    tree type = TREE_TYPE(*base);
    tree pointer = is_indirect ? TREE_OPERAND(*base, 0) : build_fold_addr_expr(*base);
    tree offset = is_indirect ? TREE_OPERAND(*base, 1) : build_int_cst(build_pointer_type(type), 0);
    *base = build2(MEM_REF, type, moved(pointer, address_within(original), way), offset);
    return original;
}

tree detour_builder::prologue() const
{
    return m_prologue;
}

tree back_from_detour(tree pointer, tree start, tree original)
{
    tree type = TREE_TYPE(pointer), null = build_zero_cst(type);
    tree offset = build2(MINUS_EXPR, sizetype, as_number(pointer), as_number(start));
    return build3(COND_EXPR, type, build2(EQ_EXPR, boolean_type_node, pointer, null), null,
                  fold_convert(type, fold_build_pointer_plus(original, offset)));
}

} // namespace accel
