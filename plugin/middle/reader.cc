/* The frame around the loop: its clauses before it, and what it yields after it. */
#include "plugin/middle/reader.h"

#include "plugin/middle/members.h"

namespace accel
{

reader::reader(const marked_loop &loop, captures &captured, air_function *function)
    : m_loop(loop), m_captured(captured), m_function(function),
      m_builder(air_at_end(function, function->body.first)),
      m_prologue(m_builder), m_locations{loop.clauses->loop_location}
{
}

const refusal *reader::refused() const
{
    return m_refused.get();
}

location_t reader::location_of(air_position position) const
{
    return m_locations[position];
}

void reader::refuse(const std::string &text)
{
    if (!m_refused)
        m_refused.reset(new refusal{location_of(m_builder.position), text});
}

void reader::move_to(location_t location)
{
    location = LOCATION_LOCUS(location);
    if (location == UNKNOWN_LOCATION)
        return;
    m_builder.position = static_cast<air_position>(m_locations.size());
    m_locations.push_back(location);
}

const char *reader::keep(const std::string &text)
{
    return air_format(m_function, "%s", text.empty() ? "a temporary" : text.c_str());
}

air_value *reader::constant(air_type type, int64_t number)
{
    return air_constant(m_function, type, static_cast<uint64_t>(number));
}

void reader::read_clauses()
{
    const directive &clauses = *m_loop.clauses;
    auto argument = [&](marker_argument index) {
        return value_of(gimple_call_arg(m_loop.begin, index));
    };
    air_value *sizes[] = {constant(AIR_I64, 0), constant(AIR_I64, 0), constant(AIR_I64, 0)};
    std::transform(clauses.threads.begin(), clauses.threads.end(), sizes, argument);
    if (!clauses.threads.empty() || clauses.groups)
        air_add(&m_builder, AIR_THREADS, AIR_VOID, 3, sizes)->number = clauses.groups;
    for (const data_range &range : clauses.ranges) {
        /* The base is read as the loop would read it, so that the two come out as one value. */
        m_reads_clause = true;
        air_value *base = argument(range.base);
        m_reads_clause = false;
        air_value *operands[] = {base, argument(range.begin), argument(range.end)};
        air_add(&m_builder, AIR_EXTENT, AIR_VOID, 3, operands)->flags =
            range.is_private ? AIR_IS_WORK : 0;
    }
}

void reader::read_yields()
{
    for (const capture &captured : m_captured.passed()) {
        if (!captured.is_yielded)
            continue;
        tree variable = captured.variable;
        air_value *operands[] = {
            load(locate(variable), TREE_TYPE(variable)),
            load(whole_region(m_flags[variable], integer_type_node), integer_type_node)};
        air_value *yield = air_add(&m_builder, AIR_YIELD, AIR_VOID, 2, operands);
        yield->number = captured.slot;
        yield->flags = captured.is_private ? AIR_IS_WATCHED : 0;
        yield->text = keep(member_spelling(variable));
    }
    air_add(&m_builder, AIR_RETURN, AIR_VOID, 0, nullptr);
}

void reader::read()
{
    m_root.source = cfun;
    m_root.start = block_for(m_loop.header);
    /* Parameters and regions are added ahead of this mark as they turn up. */
    m_prologue.before = air_add(&m_builder, AIR_MARK, AIR_VOID, 0, nullptr);
    read_clauses();
    read_marker(m_loop.begin);
    air_jump(&m_builder, m_root.start, 0, nullptr);
    for (basic_block block : m_loop.blocks)
        read_block(block);
    apply_fences();
    m_builder = air_at_end(m_function, block_for(gimple_bb(m_loop.end)));
    if (!m_refused)
        read_yields();
}

} // namespace accel
