/* The __atomic and __sync built-ins, which are also what GCC makes of C11's atomics. By now each
   has a size at the end of its name, and works on unsigned integers. */
#include "plugin/concurrency.h"
#include "plugin/middle/names.h"
#include "plugin/middle/reader.h"

extern "C" {
#include "codegen/air/atomic.h"
}

namespace accel
{
namespace
{

enum class gives { old_value, new_value, success };

struct atomic_function {
    atomic_kind kind;
    gives result = gives::old_value;
    bool subtracts = false;
    int fixed_operand = 0; /* for one that takes none */
};

/* By name, less the size. */
std::map<std::string, atomic_function> list_functions()
{
    std::map<std::string, atomic_function> functions = {
        {"__atomic_load", {ATOMIC_LOAD}},
        {"__atomic_store", {ATOMIC_EXCHANGE}},
        {"__atomic_exchange", {ATOMIC_EXCHANGE}},
        {"__atomic_compare_exchange", {ATOMIC_COMPARE, gives::success}},
        {"__atomic_test_and_set", {ATOMIC_EXCHANGE, gives::old_value, false, 1}},
        {"__atomic_clear", {ATOMIC_EXCHANGE}},
        {"__sync_lock_test_and_set", {ATOMIC_EXCHANGE}},
        {"__sync_lock_release", {ATOMIC_EXCHANGE}},
        {"__sync_bool_compare_and_swap", {ATOMIC_COMPARE, gives::success}},
        {"__sync_val_compare_and_swap", {ATOMIC_COMPARE}}};
    const std::pair<std::string, atomic_kind> operations[] = {
        {"add", ATOMIC_ADD}, {"sub", ATOMIC_ADD}, {"and", ATOMIC_AND},
        {"or", ATOMIC_OR},   {"xor", ATOMIC_XOR}, {"nand", ATOMIC_NAND}};
    for (const auto &operation : operations) {
        const std::string &name = operation.first;
        functions["__atomic_fetch_" + name] = functions["__sync_fetch_and_" + name] = {
            operation.second, gives::old_value, name == "sub"};
        functions["__atomic_" + name + "_fetch"] = functions["__sync_" + name + "_and_fetch"] = {
            operation.second, gives::new_value, name == "sub"};
    }
    return functions;
}

/* Null for any other function, and for the sizes that libatomic handles. */
const atomic_function *find_function(const std::string &name, unsigned *bytes)
{
    static const auto functions = list_functions();
    size_t cut = name.rfind('_');
    std::string size = name.substr(cut + 1);
    bool is_sized = size == "1" || size == "2" || size == "4" || size == "8";
    if (!is_sized && name != "__atomic_test_and_set" && name != "__atomic_clear")
        return nullptr;
    *bytes = is_sized ? static_cast<unsigned>(size[0] - '0') : 1;
    auto found = functions.find(is_sized ? name.substr(0, cut) : name);
    return found == functions.end() ? nullptr : &found->second;
}

/* The memory orders come last. */
unsigned order_count(const std::string &name, atomic_kind kind)
{
    return startswith(name.c_str(), "__sync") ? 0 : kind == ATOMIC_COMPARE ? 2 : 1;
}

bool is_relaxed(const gcall *call, unsigned orders)
{
    for (unsigned i = 1; i <= orders; i++)
        if (!integer_zerop(gimple_call_arg(call, gimple_call_num_args(call) - i)))
            return false;
    return orders > 0;
}

air_value *result_of(air_builder *builder, const atomic_function &function, air_value *atomic)
{
    atomic_change change = air_atomic_change(atomic);
    if (function.result == gives::success)
        return air_resize(builder, AIR_I32, false,
                          air_binary(builder, AIR_EQ, atomic, change.expected));
    if (function.result == gives::old_value)
        return atomic;
    return air_wrap(builder, false, static_cast<unsigned>(atomic->number) * BITS_PER_UNIT,
                    air_atomic_outcome(builder, change, atomic));
}

/* Around an update of an _Atomic float, GCC saves and restores the floating-point flags. */
bool only_keeps_flags(const std::string &name, tree caller)
{
    static const std::set<std::string> names = {
        "ia32_fnstenv", "ia32_fnclex",  "ia32_fnstsw",           "ia32_fldenv",
        "ia32_stmxcsr", "ia32_ldmxcsr", "__atomic_feraiseexcept"};
    /* Newer versions end some of the names with a space, so that no program can call them. */
    if (!names.count(name.substr(0, name.find(' '))))
        return false;
    for (cgraph_edge *call = cgraph_node::get(caller)->callees; call; call = call->next_callee)
        if (fndecl_built_in_p(call->callee->decl, BUILT_IN_ATOMIC_FERAISEEXCEPT))
            return true;
    return false;
}

} // namespace

/* Reads the calls that come with atomics but reach no memory. */
bool reader::read_atomic_aid(gcall *call, const std::string &name)
{
    if (name == "__atomic_thread_fence" || name == "__sync_synchronize")
        m_has_fence |= !is_relaxed(call, gimple_call_num_args(call));
    else if (name == concurrency_test)
        store_result(gimple_call_lhs(call), constant(AIR_I32, 1));
    else if (only_keeps_flags(name, m_frame->source->decl))
        store_result(gimple_call_lhs(call), constant(AIR_I32, 0));
    else if (name != "__atomic_signal_fence")
        return false;
    return true;
}

bool reader::read_atomic_call(gcall *call, const std::string &name)
{
    unsigned bytes = 0;
    const atomic_function *function = find_function(name, &bytes);
    if (!function)
        return read_atomic_aid(call, name);
    unsigned orders = order_count(name, function->kind), bits = bytes * BITS_PER_UNIT;
    tree type = build_nonstandard_integer_type(bits, true), pointer = gimple_call_arg(call, 0);
    auto argument = [&](unsigned index) {
        tree given = gimple_call_arg(call, index);
        return converted(type, TREE_TYPE(given), value_of(given));
    };
    atomic_change change = {function->kind, constant(type_of(type), function->fixed_operand), {}};
    place guess = {};
    if (function->kind == ATOMIC_COMPARE && orders > 0) {
        tree address = gimple_call_arg(call, 1);
        guess = {value_of(address), 0, bits, bytes, keep(user_name(address))};
    }
    if (function->kind == ATOMIC_COMPARE)
        change.expected = guess.pointer ? load(guess, type) : argument(1);
    if (gimple_call_num_args(call) > 1 + orders)
        change.operand = argument(function->kind == ATOMIC_COMPARE ? 2 : 1);
    if (function->subtracts)
        change.operand =
            air_binary(&m_builder, AIR_SUB, constant(type_of(type), 0), change.operand);

    /* A global may be volatile, since atomics are never merged or left out. */
    tree object = TREE_CODE(pointer) == ADDR_EXPR ? TREE_OPERAND(pointer, 0) : pointer;
    bool names_global = object != pointer && VAR_P(object) && is_global_var(object);
    air_value *old =
        air_atomic(&m_builder, bytes, names_global ? region_of(object) : value_of(pointer),
                   constant(AIR_I64, 0), change);
    old->text = keep(user_name(pointer));
    old->flags |= is_relaxed(call, orders) ? 0 : AIR_IS_ORDERED;
    if (guess.pointer)
        store(guess, type, old);
    store_result(gimple_call_lhs(call), result_of(&m_builder, *function, old));
    return true;
}

std::vector<tree> reader::atomically_updated() const
{
    std::vector<tree> found;
    for (const capture &captured : m_captured.passed()) {
        auto own = m_root.variables.find(captured.variable);
        if (captured.how == passing::by_value && own != m_root.variables.end() &&
            (own->second->flags & AIR_IS_ATOMIC))
            found.push_back(captured.variable);
    }
    return found;
}

/* A fence acts only through the atomics around it, so it is enough that all of them keep order. */
void reader::apply_fences()
{
    AIR_EACH_NESTED(value, &m_function->body)
        if (m_has_fence && air_is_atomic(value))
            value->flags |= AIR_IS_ORDERED;
}

} // namespace accel
