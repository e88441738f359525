/* What only the host can run: the heap, recursion, and types such as long double. The loop's AIR
   then serves analysis alone, so it need only show what is read and written, and what depends on
   what. Any value that it cannot compute is `opaque`. */
#include "plugin/middle/reader.h"

#include "plugin/middle/distinct.h"
#include "plugin/middle/names.h"

namespace accel
{
namespace
{

std::vector<tree> operands_of(gimple *statement)
{
    std::vector<tree> operands;
    if (auto *call = dyn_cast<gcall *>(statement))
        for (unsigned i = 0; i < gimple_call_num_args(call); i++)
            operands.push_back(gimple_call_arg(call, i));
    else
        for (unsigned i = 1; i < gimple_num_ops(statement); i++)
            operands.push_back(gimple_op(statement, i));
    return operands;
}

/* Whether its only effect is its result, which depends on its operands alone. */
bool only_computes(gimple *statement)
{
    if (is_gimple_assign(statement))
        return !gimple_clobber_p(statement) &&
               !(gimple_assign_single_p(statement) &&
                 is_wide_copy(gimple_assign_rhs1(statement))) &&
               TREE_TYPE(gimple_get_lhs(statement)) != bitsizetype;
    std::vector<tree> operands = operands_of(statement);
    auto is_pointer = [](tree operand) { return POINTER_TYPE_P(TREE_TYPE(operand)); };
    return gimple_call_builtin_p(statement, BUILT_IN_NORMAL) && gimple_get_lhs(statement) &&
           std::none_of(operands.begin(), operands.end(), is_pointer) &&
           !gimple_call_builtin_p(statement, BUILT_IN_LGAMMAL) &&
           !gimple_call_builtin_p(statement, BUILT_IN_GAMMAL);
}

bool may_trap_in_division(gimple *statement)
{
    tree_code code = is_gimple_assign(statement) ? gimple_assign_rhs_code(statement) : ERROR_MARK;
    if (code != TRUNC_DIV_EXPR && code != TRUNC_MOD_EXPR)
        return false;
    tree divisor = gimple_assign_rhs2(statement);
    return TREE_CODE(divisor) != INTEGER_CST || integer_zerop(divisor);
}

} // namespace

bool is_wide_copy(tree source)
{
    tree type = TREE_TYPE(source);
    bool is_stored =
        is_variable(source) || TREE_CODE(source) == MEM_REF || TREE_CODE(source) == ARRAY_REF;
    return is_stored && is_host_type(type) && (INTEGRAL_TYPE_P(type) || VECTOR_TYPE_P(type));
}

const char *lack_of(tree type)
{
    if (TREE_CODE(type) == COMPLEX_TYPE)
        return INTEGRAL_TYPE_P(TREE_TYPE(type)) ? "devices have no complex integers"
                                                : lack_of(TREE_TYPE(type));
    if (TYPE_MAIN_VARIANT(type) == long_double_type_node)
        return "devices have no 'long double'; use 'double'";
    if (SCALAR_FLOAT_TYPE_P(type))
        return "devices have only 'float' and 'double'";
    if (TREE_CODE(type) == INTEGER_TYPE)
        return "devices have no '__int128'";
    return INTEGRAL_TYPE_P(type) ? "devices have no integers of more than 64 bits"
                                 : "devices have no vector types";
}

bool is_host_type(tree type)
{
    if (TREE_CODE(type) == COMPLEX_TYPE)
        return is_host_type(TREE_TYPE(type));
    return !is_scalar_type(type) &&
           (INTEGRAL_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type) || VECTOR_TYPE_P(type));
}

void reader::keep_on_host(const std::string &cause)
{
    if (m_loop.blocks.empty())
        return refuse(cause);
    if (m_host_cause)
        return;
    m_prologue.position = m_builder.position;
    m_host_cause = air_add(&m_prologue, AIR_HOST, AIR_VOID, 0, nullptr);
    m_host_cause->text = keep(cause);
}

air_value *reader::opaque(const std::vector<air_value *> &inputs)
{
    return air_add(&m_builder, AIR_OPAQUE, AIR_I64, static_cast<unsigned>(inputs.size()),
                   inputs.data());
}

/* Calls `visit` with the offset and the size of each word of an object. */
template <typename Visitor> static void each_word(tree type, Visitor visit)
{
    auto size = static_cast<unsigned>(int_size_in_bytes(type)), word = std::min(size, 8U);
    for (unsigned offset = 0; offset < size; offset += word)
        visit(offset, word);
}

air_value *reader::digest_of(tree operand)
{
    tree type = TREE_TYPE(operand);
    std::vector<air_value *> inputs;
    if (is_scalar_type(type))
        return value_of(operand);
    keep_on_host(lack_of(type));
    if (TREE_CODE(operand) == CONSTRUCTOR) {
        for (unsigned i = 0; i < CONSTRUCTOR_NELTS(operand); i++)
            inputs.push_back(digest_of(CONSTRUCTOR_ELT(operand, i)->value));
    } else if (!CONSTANT_CLASS_P(operand)) {
        place from = locate(operand);
        each_word(type, [&](unsigned offset, unsigned bytes) {
            inputs.push_back(load_bytes(from, bytes == 8 ? AIR_I64 : AIR_I32, offset, bytes));
        });
    }
    return opaque(inputs);
}

void reader::store_opaque(const place &to, tree type, const std::vector<air_value *> &inputs)
{
    air_value *bits = opaque(inputs), *low = air_resize(&m_builder, AIR_I32, false, bits);
    if (is_scalar_type(type)) {
        air_type own = type_of(type);
        bits = air_convert(&m_builder, AIR_BITCAST, own, air_type_bits(own) == 32 ? low : bits);
        return store(to, type, normalised(type, bits));
    }
    each_word(type, [&](unsigned offset, unsigned bytes) {
        store_bytes(to, offset, bytes, bytes == 8 ? bits : low);
    });
}

bool reader::read_host_computation(gimple *statement)
{
    if (!(is_gimple_assign(statement) || is_gimple_call(statement)) || !only_computes(statement) ||
        plain_direction(statement))
        return false;
    tree target = gimple_get_lhs(statement);
    std::vector<tree> operands = operands_of(statement);
    auto is_lacking = [](tree operand) { return is_host_type(TREE_TYPE(operand)); };
    if (!is_lacking(target) && std::none_of(operands.begin(), operands.end(), is_lacking))
        return false;
    std::vector<air_value *> inputs(operands.size());
    std::transform(operands.begin(), operands.end(), inputs.begin(),
                   [&](tree operand) { return digest_of(operand); });
    /* A division that the analysis can see stands for this one's trap. */
    if (may_trap_in_division(statement))
        inputs.push_back(air_binary(&m_builder, AIR_UDIV, constant(AIR_I64, 1), opaque(inputs)));
    if (is_lacking(target))
        keep_on_host(lack_of(TREE_TYPE(target)));
    store_opaque(locate(target), TREE_TYPE(target), inputs);
    note_assignment(target);
    return true;
}

/* A new object is as private as a local array. Its place in that is opaque, since it may be null.
   Freeing counts as writing anywhere in an object. */
bool reader::read_heap_call(gcall *call, const std::string &name)
{
    bool frees = gimple_call_builtin_p(call, BUILT_IN_FREE);
    if (!frees && !is_allocation(call))
        return false;
    keep_on_host("devices have no '" + name +
                 "'; use a local array, which may have a variable length");
    tree target = frees ? gimple_call_arg(call, 0) : gimple_call_lhs(call);
    if (!target)
        return true;
    air_value *object = frees ? value_of(target) : new_region(char_type_node, user_name(target));
    air_value *within = air_binary(&m_builder, AIR_OFFSET, object, opaque({}));
    if (frees)
        store_bytes({within, 0, BITS_PER_UNIT, 1, keep(user_name(target))}, 0, 1,
                    constant(AIR_I32, 0));
    else
        store(locate(target), TREE_TYPE(target), within);
    return true;
}

/* A recursive call either starts its function again, which shows all that deeper calls may touch,
   or returns at once. What it is lent is read at an opaque place, and so stays in memory, where
   analysis assumes nothing of it. */
void reader::read_recursion(gcall *call, frame &active, const std::string &name)
{
    keep_on_host("'" + name + "' is recursive, which devices cannot run; write it as a loop");
    m_has_recursion = true;
    std::vector<air_value *> inputs;
    for (tree argument : operands_of(call)) {
        if (!POINTER_TYPE_P(TREE_TYPE(argument)))
            continue;
        air_value *within = air_binary(&m_builder, AIR_OFFSET, value_of(argument), opaque({}));
        inputs.push_back(
            load_bytes({within, 0, BITS_PER_UNIT, 1, keep(user_name(argument))}, AIR_I32, 0, 1));
    }
    air_block *again = air_block_new(m_function, &m_function->body, nullptr);
    air_block *returned = air_block_new(m_function, &m_function->body, nullptr);
    air_branch(&m_builder, air_resize(&m_builder, AIR_I1, false, opaque(inputs)), again, returned);
    m_builder.block = again;
    pass_own_arguments(call, active);
    air_jump(&m_builder, active.start, 0, nullptr);
    m_builder.block = returned;
    inputs.clear();
    for (tree argument : operands_of(call))
        if (is_scalar_type(TREE_TYPE(argument)) || is_host_type(TREE_TYPE(argument)))
            inputs.push_back(digest_of(argument));
    if (tree target = gimple_call_lhs(call))
        store_opaque(locate(target), TREE_TYPE(target), inputs);
}

/* Values now leave cycles, which would make them seem to come from the iteration before. */
void reader::forget_frame(const frame &finished)
{
    auto forget = [&](air_value *region) {
        air_place(air_value_new(m_function, AIR_FORGET, AIR_VOID, 1, &region), m_root.start,
                  m_root.start->first);
    };
    for (const auto &variable : finished.variables)
        forget(variable.second);
    if (finished.returned)
        forget(finished.returned);
}

/* All are read before any is set, since one parameter may be passed for another. */
void reader::pass_own_arguments(gcall *call, frame &active)
{
    frame copies;
    copies.source = active.source;
    copies.start = m_builder.block;
    pass_arguments(call, copies);
    for (tree param = DECL_ARGUMENTS(active.source->decl); param; param = DECL_CHAIN(param)) {
        frame *caller = std::exchange(m_frame, &copies);
        place from = locate(param);
        m_frame = &active;
        place to = locate(param);
        m_frame = caller;
        if (is_scalar_type(TREE_TYPE(param)))
            store(to, TREE_TYPE(param), load(from, TREE_TYPE(param)));
        else
            copy(to, &from, TREE_TYPE(param));
    }
}

} // namespace accel
