/* Traces the accesses that analysis has left back to their statements. One access may stand for
   several, since equal loads are merged. */
#include "plugin/middle/displacements.h"

extern "C" {
#include "codegen/plan/plan.h"
}

namespace accel
{
namespace
{

std::map<const air_value *, int> numbered_regions(const plan &analysed)
{
    std::map<const air_value *, int> numbers;
    for (unsigned i = 0; i < analysed.accumulator_count; i++)
        if (!accumulator_is_flag(&analysed.accumulators[i]))
            numbers[analysed.accumulators[i].region] = static_cast<int>(i);
    for (unsigned i = 0; i < analysed.array_count; i++)
        if (analysed.arrays[i].is_work)
            numbers[analysed.arrays[i].region] =
                static_cast<int>(plan_work_displacement(&analysed, i));
    return numbers;
}

air_value *region_of(const air_value *access)
{
    air_value *region = air_operand(access, 0);
    while (region->op == AIR_OFFSET)
        region = air_operand(region, 0);
    return region;
}

} // namespace

displacements::displacements(const reader &source, air_function *function)
    : m_origins(source.origins())
{
    AIR_EACH_NESTED(value, &function->body)
        if ((value->op == AIR_LOAD || value->op == AIR_STORE) && m_origins.count(value->position))
            m_accesses[value->position].push_back(value);
}

/* A statement that copies a struct has many loads or stores, but one address for them all. */
int displacements::common_number(const std::vector<air_value *> &accesses, air_op op,
                                 const numbering &numbers)
{
    std::map<int, air_value *> regions;
    for (air_value *access : accesses) {
        if (access->op != op || region_of(access)->op == AIR_PRIVATE)
            continue;
        air_value *survivor = air_current(access);
        auto found = survivor->op == op ? numbers.find(region_of(survivor)) : numbers.end();
        if (found == numbers.end())
            regions[not_displaced] = nullptr;
        else
            regions[found->second] = region_of(survivor);
    }
    for (const auto &region : regions)
        if (regions.size() > 1 && region.second)
            region.second->flags |= AIR_IS_SEQ;
    return regions.size() == 1 ? regions.begin()->first : not_displaced;
}

displaced_statement &displacements::entry_for(air_position position)
{
    const origin &from = m_origins.at(position);
    if (from.call)
        entry_for(from.call).callee = from.call;
    return m_statements[{from.statement, from.call}];
}

void displacements::settle(const plan &analysed)
{
    numbering numbers = numbered_regions(analysed);
    for (const auto &statement : m_accesses) {
        int load = common_number(statement.second, AIR_LOAD, numbers);
        int store = common_number(statement.second, AIR_STORE, numbers);
        if (load == not_displaced && store == not_displaced)
            continue;
        displaced_statement &entry = entry_for(statement.first);
        entry.load = load;
        entry.store = store;
        int count = static_cast<int>(analysed.accumulator_count);
        marking marks = store != not_displaced && store < count
                            ? accumulator_marking(&analysed.accumulators[store])
                            : MARKS_NOTHING;
        entry.mark = marks == MARKS_NOTHING ? not_displaced : count + store;
        entry.marks_only_nans = marks == MARKS_NANS;
    }
}

displaced_statement displacements::of(origin statement) const
{
    auto found = m_statements.find({statement.statement, statement.call});
    return found == m_statements.end() ? displaced_statement{} : found->second;
}

tree displace_address(tree address, tree displacement)
{
    return fold_build_pointer_plus(displacement, fold_convert(sizetype, address));
}

tree displace_reference(tree reference, tree displacement)
{
    tree *base = &reference;
    while (handled_component_p(*base))
        base = &TREE_OPERAND(*base, 0);
    tree type = TREE_TYPE(*base);
    bool is_indirect = TREE_CODE(*base) == MEM_REF;
    if (!is_indirect)
        TREE_ADDRESSABLE(*base) = 1;
    tree address = is_indirect ? TREE_OPERAND(*base, 0) : build_fold_addr_expr(*base);
    tree offset = is_indirect ? TREE_OPERAND(*base, 1) : build_int_cst(build_pointer_type(type), 0);
    *base = build2(MEM_REF, type, displace_address(address, displacement), offset);
    return reference;
}

} // namespace accel
