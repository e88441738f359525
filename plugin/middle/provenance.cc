/* Follows a value back through temporaries, variables that are assigned once, and arguments. */
#include "plugin/middle/provenance.h"

#include <builtins.h>
#include <cfgexpand.h>

namespace accel
{
namespace
{

constexpr unsigned widest_word = 8, most_steps = 16;

struct traced {
    tree value; /* null where the trail ends */
    const frame *within;
    unsigned steps;

    traced operand(int index) const
    {
        return {TREE_OPERAND(value, index), within, steps};
    }
};

std::vector<gimple *> assignments_to(tree variable, function *source)
{
    if (TREE_CODE(variable) == SSA_NAME)
        return {SSA_NAME_DEF_STMT(variable)};
    std::vector<gimple *> found;
    basic_block block;
    FOR_EACH_BB_FN(block, source)
        for (auto place = gsi_start_bb(block); !gsi_end_p(place); gsi_next(&place)) {
            gimple *statement = gsi_stmt(place);
            auto *assembly = dyn_cast<gasm *>(statement);
            if (gimple_get_lhs(statement) == variable ||
                (assembly && gimple_asm_noutputs(assembly)))
                found.push_back(statement);
        }
    return found;
}

tree argument_for(tree parameter, const frame &callee)
{
    unsigned index = 0;
    for (tree other = DECL_ARGUMENTS(callee.source->decl); other != parameter;
         other = DECL_CHAIN(other))
        index++;
    return gimple_call_arg(callee.call_statement, index);
}

/* The one expression that a variable gets its value from, or the operand of a cast. */
traced source_of(traced from)
{
    if (CONVERT_EXPR_P(from.value))
        return from.operand(0);
    if (!is_variable(from.value) || !is_gimple_reg(from.value) || from.steps == most_steps)
        return {};
    std::vector<gimple *> assignments = assignments_to(from.value, from.within->source);
    bool is_parameter = TREE_CODE(from.value) == PARM_DECL;
    if (is_parameter && assignments.empty() && from.within->caller)
        return {argument_for(from.value, *from.within), from.within->caller, from.steps + 1};
    if (is_parameter || assignments.size() != 1 || !safe_dyn_cast<gassign *>(assignments[0]))
        return {};
    return {gimple_assign_rhs_to_tree(assignments[0]), from.within, from.steps + 1};
}

unsigned factor_of(traced integer)
{
    if (!integer.value || !INTEGRAL_TYPE_P(TREE_TYPE(integer.value)))
        return 1;
    switch (TREE_CODE(integer.value)) {
    case INTEGER_CST:
        return static_cast<unsigned>(least_bit_hwi(TREE_INT_CST_LOW(integer.value) | widest_word));
    case MULT_EXPR:
        return std::min(factor_of(integer.operand(0)) * factor_of(integer.operand(1)), widest_word);
    case PLUS_EXPR:
    case MINUS_EXPR:
        return std::min(factor_of(integer.operand(0)), factor_of(integer.operand(1)));
    case NEGATE_EXPR:
        return factor_of(integer.operand(0));
    default:
        return factor_of(source_of(integer));
    }
}

/* Wider words than the elements would only obscure the subscripts. */
pointee elements_of(tree type, unsigned alignment)
{
    tree element = strip_array_types(type);
    if (int_size_in_bytes(element) <= 0)
        return {unsigned_char_type_node, 1};
    return {element, std::min({alignment, TYPE_ALIGN_UNIT(element), widest_word})};
}

pointee trace_pointer(traced pointer)
{
    if (!pointer.value || !POINTER_TYPE_P(TREE_TYPE(pointer.value)))
        return {unsigned_char_type_node, 1};
    pointee found;
    if (TREE_CODE(pointer.value) == ADDR_EXPR) {
        tree object = TREE_OPERAND(pointer.value, 0);
        return elements_of(TREE_TYPE(object), get_object_alignment(object) / BITS_PER_UNIT);
    }
    if (TREE_CODE(pointer.value) == POINTER_PLUS_EXPR) {
        found = trace_pointer(pointer.operand(0));
        found.alignment = std::min(found.alignment, factor_of(pointer.operand(1)));
    } else {
        found = trace_pointer(source_of(pointer));
    }
    /* Failing better, C promises that a pointer is aligned for its type. */
    return int_size_in_bytes(found.element) > 1
               ? found
               : elements_of(TREE_TYPE(TREE_TYPE(pointer.value)), widest_word);
}

} // namespace

pointee pointee_of(tree pointer, const frame &within)
{
    return trace_pointer({pointer, &within, 0});
}

unsigned known_factor(tree integer, const frame &within)
{
    return factor_of({integer, &within, 0});
}

int64_t known_count(tree integer, const frame &within)
{
    /* Every type of more than one byte holds such a number, so no cast on the way changes it. */
    for (traced at = {integer, &within, 0}; at.value; at = source_of(at)) {
        if (!INTEGRAL_TYPE_P(TREE_TYPE(at.value)) || TYPE_PRECISION(TREE_TYPE(at.value)) < 16)
            break;
        if (tree_fits_uhwi_p(at.value) && tree_to_uhwi(at.value) <= INT16_MAX)
            return tree_to_shwi(at.value);
    }
    return -1;
}

} // namespace accel
