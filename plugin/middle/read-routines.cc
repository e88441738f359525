/* Both sides of a call to a routine in another file, as codegen/plan/link.h describes them. */
#include "plugin/middle/names.h"
#include "plugin/middle/reader.h"
#include "plugin/middle/routine-symbols.h"

namespace accel
{
namespace
{

bool is_passed_in_memory(tree type)
{
    return !VOID_TYPE_P(type) && !is_scalar_type(type);
}

/* The number that an object starts with, by which ACCEL_VERIFY compares; failing that, a byte. */
tree first_element(tree type)
{
    tree part = type;
    while (TREE_CODE(part) == ARRAY_TYPE || TREE_CODE(part) == COMPLEX_TYPE ||
           (TREE_CODE(part) == RECORD_TYPE && TYPE_FIELDS(part)))
        part = TREE_TYPE(TREE_CODE(part) == RECORD_TYPE ? TYPE_FIELDS(part) : part);
    bool is_number = is_scalar_type(part) && !POINTER_TYPE_P(part) &&
                     int_size_in_bytes(part) <= TYPE_ALIGN_UNIT(type);
    return is_number ? part : char_type_node;
}

} // namespace

/* A call in the making. */
struct routine_call {
    std::vector<air_value *> operands;
    std::vector<air_value *> written;           /* the loans through which the routine may write */
    std::vector<std::pair<tree, place>> copies; /* of scalars from outside the loop */
};

air_value *reader::lend(const place &start, tree type)
{
    tree element = first_element(type);
    air_value *loan =
        air_load(&m_builder, type_of(element), static_cast<unsigned>(int_size_in_bytes(element)),
                 start.pointer, air_leaf(&m_builder, AIR_UNKNOWN, AIR_I64, 0));
    loan->flags = AIR_IS_LENT;
    loan->text = start.name;
    return loan;
}

void reader::take_back(air_value *loan)
{
    air_value *store =
        air_store(&m_builder, static_cast<unsigned>(loan->number), air_operand(loan, 0),
                  air_leaf(&m_builder, AIR_UNKNOWN, AIR_I64, 0), loan);
    store->flags = AIR_IS_LENT;
    store->text = loan->text;
}

place reader::fresh_copy(tree type, const std::string &name)
{
    place copy = whole_region(new_region(type, name), type);
    air_add(&m_builder, AIR_FORGET, AIR_VOID, 1, &copy.pointer);
    return copy;
}

/* The variable, if an argument is the address of a scalar from outside the loop. */
tree reader::outer_scalar_at(tree argument)
{
    tree variable = TREE_CODE(argument) == ADDR_EXPR ? TREE_OPERAND(argument, 0) : NULL_TREE;
    bool is_outer = variable && DECL_P(variable) && m_frame == &m_root &&
                    m_captured.of(variable).how == passing::by_value;
    return is_outer ? variable : NULL_TREE;
}

air_value *reader::lend_scalar(tree variable, routine_call &made)
{
    auto &copies = made.copies;
    tree type = TREE_TYPE(variable);
    auto is_same = [&](const auto &earlier) { return earlier.first == variable; };
    auto earlier = std::find_if(copies.begin(), copies.end(), is_same);
    if (earlier != copies.end())
        return lend(earlier->second, type);
    place copy = fresh_copy(type, user_name(variable));
    copy.pointer->number = static_cast<uint64_t>(int_size_in_bytes(type));
    assign(copy, type, variable);
    copies.emplace_back(variable, copy);
    return lend(copy, type);
}

air_value *reader::routine_argument(tree argument, tree type)
{
    if (is_passed_in_memory(type)) {
        place copy = fresh_copy(type, user_name(argument));
        assign(copy, type, argument);
        return lend(copy, type);
    }
    if (!POINTER_TYPE_P(type))
        return converted(type, TREE_TYPE(argument), value_of(argument));
    if (integer_zerop(argument))
        return constant(AIR_I64, 0);
    tree given = POINTER_TYPE_P(TREE_TYPE(argument)) ? TREE_TYPE(argument) : type;
    return lend({converted(type, given, value_of(argument)), 0, 0, 0, keep(user_name(argument))},
                TREE_TYPE(given));
}

/* The import stays even if analysis finds no use for the call, since host threads still make it. */
unsigned reader::import_slot(gcall *call, const std::string &name)
{
    unsigned known_slots = m_captured.slot_count();
    unsigned slot = m_captured.address_of(import_for(call)).slot;
    if (slot >= known_slots)
        air_leaf(&m_prologue, AIR_IMPORT, AIR_VOID, slot)->text = keep(name);
    return slot;
}

void reader::lend_arguments(gcall *call, routine_call &made)
{
    /* A pointer that comes back must not lead to a copy. */
    bool may_copy = !POINTER_TYPE_P(gimple_call_return_type(call));
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        tree argument = gimple_call_arg(call, i), type = parameter_type(call, i);
        tree scalar = may_copy && POINTER_TYPE_P(type) ? outer_scalar_at(argument) : NULL_TREE;
        air_value *operand = scalar ? lend_scalar(scalar, made) : routine_argument(argument, type);
        made.operands.push_back(operand);
        if (!may_write_through(type) || operand->op != AIR_LOAD)
            continue;
        made.written.push_back(operand);
        if (scalar)
            air_operand(operand, 0)->flags = AIR_IS_LENT;
    }
}

void reader::read_routine_call(gcall *call, const std::string &name)
{
    if (stdarg_p(gimple_call_fntype(call)))
        return refuse("the routine '" + name + "' takes variable arguments");
    tree target = gimple_call_lhs(call), type = gimple_call_return_type(call);
    routine_call made;
    lend_arguments(call, made);
    place result = {};
    if (is_passed_in_memory(type)) {
        result = fresh_copy(type, name);
        made.operands.push_back(lend(result, type));
        made.written.push_back(made.operands.back());
    }
    air_value *value = air_add(&m_builder, AIR_CALL, is_scalar_type(type) ? type_of(type) : AIR_I32,
                               static_cast<unsigned>(made.operands.size()), made.operands.data());
    value->number = import_slot(call, name);
    value->text = keep(name);
    for (air_value *loan : made.written)
        take_back(loan);
    for (const auto &[variable, copy] : made.copies)
        if (copy.pointer->flags & AIR_IS_LENT)
            store(locate(variable), TREE_TYPE(variable), load(copy, TREE_TYPE(variable)));
    if (target && result.pointer)
        copy(locate(target), &result, type);
    else if (target)
        store(locate(target), type, value);
}

/* A variable of the outermost frame. */
tree reader::variable_in(air_value *region, tree type)
{
    tree variable = create_tmp_var_raw(type);
    TREE_ADDRESSABLE(variable) = is_passed_in_memory(type);
    m_root.variables[variable] = region;
    return variable;
}

/* Adds a param, and returns the variable that stands for it. */
tree reader::routine_parameter(tree type, const std::string &name, bool is_written,
                               std::vector<air_value *> &params)
{
    bool is_in_memory = is_passed_in_memory(type);
    air_value *param = air_leaf(&m_prologue, AIR_PARAM, is_in_memory ? AIR_PTR : type_of(type), 0);
    param->text = keep(name);
    param->flags = is_written ? AIR_IS_WRITES : 0;
    params.push_back(param);
    if (is_in_memory)
        return variable_in(param, type);
    tree variable = variable_in(new_region(type, name), type);
    store(locate(variable), type, param);
    return variable;
}

/* Reads one call of the routine, made up for the purpose. */
void reader::read_routine()
{
    tree routine = current_function_decl, type = TREE_TYPE(TREE_TYPE(routine));
    m_root.source = cfun;
    m_root.start = air_block_new(m_function, &m_function->body, nullptr);
    m_prologue.before = air_jump(&m_builder, m_root.start, 0, nullptr);
    m_builder.block = m_root.start;
    std::vector<air_value *> params;
    auto_vec<tree> arguments;
    for (tree declared = DECL_ARGUMENTS(routine); declared; declared = DECL_CHAIN(declared)) {
        tree own = TREE_TYPE(declared);
        arguments.safe_push(
            routine_parameter(own, user_name(declared), may_write_through(own), params));
    }
    gcall *call = gimple_build_call_vec(routine, arguments);
    if (is_passed_in_memory(type))
        gimple_call_set_lhs(call, routine_parameter(type, "the result", true, params));
    else if (!VOID_TYPE_P(type))
        gimple_call_set_lhs(call, variable_in(new_region(type, ""), type));
    if (stdarg_p(TREE_TYPE(routine)))
        return refuse("it takes variable arguments");
    copy_in(call, cfun);

    air_value *result =
        is_scalar_type(type) ? value_of(gimple_call_lhs(call)) : constant(AIR_I32, 0);
    if (result->type == AIR_PTR)
        result = air_resize(&m_builder, AIR_I64, false, result);
    air_add(&m_builder, AIR_YIELD, AIR_VOID, 1, &result);
    air_add(&m_builder, AIR_RETURN, AIR_VOID, 0, nullptr);
    for (size_t i = 0; i < params.size(); i++)
        params[i]->number = m_captured.slot_count() + i;
}

} // namespace accel
