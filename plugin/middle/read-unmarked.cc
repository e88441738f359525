/* An unmarked loop, which is read only to learn what it touches. So it yields nothing, all its ways
   out are one, and a call of the library stands for its effect on memory. */
#include "plugin/hold/calls.h"
#include "plugin/middle/names.h"
#include "plugin/middle/reader.h"

extern "C" {
#include "libgomp-offload/abi-hold.h"
}

namespace accel
{

void reader::read_unmarked()
{
    m_root.source = cfun;
    m_root.start = block_for(m_loop.header);
    m_root.continuation = new_block();
    for (basic_block block : m_loop.blocks)
        for (edge way : block->succs)
            if (!m_loop.contains(way->dest))
                m_root.blocks[way->dest] = m_root.continuation;
    m_prologue.before = air_jump(&m_builder, m_root.start, 0, nullptr);
    for (basic_block block : m_loop.blocks)
        read_block(block);
    m_builder = air_at_end(m_function, m_root.continuation);
    air_add(&m_builder, AIR_RETURN, AIR_VOID, 0, nullptr);
}

/* A string in a named array may be anywhere in it, since the loop may well write it. */
void reader::touch_string(tree address)
{
    if (c_getstr(address))
        return;
    bool is_named =
        TREE_CODE(address) == ADDR_EXPR && DECL_P(get_base_address(TREE_OPERAND(address, 0)));
    air_value *start = value_of(address);
    if (is_named)
        start = air_binary(&m_builder, AIR_OFFSET, start, opaque({}));
    place byte = {start, 0, BITS_PER_UNIT, 1, keep(user_name(address))};
    load_bytes(byte, AIR_I32, 0, 1)->flags = is_named ? 0 : AIR_IS_OBJECT;
}

void reader::touch_range(const byte_range &range)
{
    if (!range.bytes)
        return touch_string(range.address);
    /* A limit such as strncmp's may be SIZE_MAX. */
    constexpr int64_t all_memory = int64_t{1} << 56;
    air_value *count = converted(ssizetype, TREE_TYPE(range.bytes), value_of(range.bytes));
    count = air_binary_constant(&m_builder, AIR_UMIN, count, all_memory);
    repeat(count, [&](air_value *index) {
        place byte = {air_binary(&m_builder, AIR_OFFSET, value_of(range.address), index), 0,
                      BITS_PER_UNIT, 1, keep(user_name(range.address))};
        if (range.access & ACCEL_READS)
            load_bytes(byte, AIR_I32, 0, 1);
        if (range.access & ACCEL_WRITES)
            store_bytes(byte, 0, 1, air_resize(&m_builder, AIR_I32, false, opaque({})));
    });
}

void reader::read_effect(gcall *call, const call_effect &effect)
{
    for (unsigned i = 0; i < gimple_call_num_args(call); i++) {
        tree argument = gimple_call_arg(call, i), type = TREE_TYPE(argument);
        if (!is_gimple_val(argument))
            assign(whole_region(new_region(type, ""), type), type, argument);
    }
    for (const byte_range &range : effect.ranges)
        touch_range(range);
    if (tree target = gimple_call_lhs(call))
        store_opaque(locate(target), TREE_TYPE(target), {});
    m_call_kinds.insert(effect.kind);
}

bool reader::read_unmarked_call(gcall *call, const std::string &name)
{
    call_effect effect = effect_of(call);
    if (effect.kind == call_kind::defined)
        return false;
    if (read_stack_call(call))
        return true;
    if (effect.kind == call_kind::unseen)
        refuse("it calls '" + name + "', whose effects are unknown here");
    else if (effect.kind == call_kind::allocates || effect.kind == call_kind::reallocates ||
             effect.kind == call_kind::frees)
        refuse("it calls '" + name + "'");
    else if (!read_library_call(call, name))
        read_effect(call, effect);
    return true;
}

} // namespace accel
