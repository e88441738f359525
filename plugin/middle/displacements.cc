/* Traces the accesses that analysis has left back to their statements. One access may stand for
   several, since equal loads are merged, and one through a chosen pointer becomes several. */
#include "plugin/middle/displacements.h"

extern "C" {
#include "codegen/plan/plan.h"
}

namespace accel
{
namespace
{

using numbering = std::map<const air_value *, unsigned>;

numbering numbered_regions(const plan &analysed)
{
    numbering numbers;
    for (unsigned i = 0; i < analysed.accumulator_count; i++)
        if (!accumulator_is_flag(&analysed.accumulators[i]))
            numbers[analysed.accumulators[i].region] = i;
    for (unsigned i = 0; i < analysed.array_count; i++)
        if (analysed.arrays[i].is_work)
            numbers[analysed.arrays[i].region] = plan_work_displacement(&analysed, i);
    return numbers;
}

air_value *region_of(const air_value *access)
{
    air_value *region = air_operand(access, 0);
    while (region->op == AIR_OFFSET)
        region = air_operand(region, 0);
    return region;
}

const air_value *array_behind(const air_value *region)
{
    return region->op == AIR_ACCUMULATOR ? air_operand(region, 0) : region;
}

/* The access that an equal one was merged with, or itself. */
const air_value *survivor_of(const air_value *access)
{
    while (region_of(access)->op != AIR_PRIVATE && access->replacement &&
           access->replacement->op == access->op)
        access = access->replacement;
    return access;
}

/* What a statement's loads, its stores or both reach, apart from private regions. */
struct reach {
    std::set<air_value *> regions;
    bool is_chosen = false; /* then it may be any work array, or a private region after all */
};

void extend(reach &reached, const air_value *access, const numbering &numbers)
{
    access = survivor_of(access);
    if (region_of(access)->op == AIR_PRIVATE)
        return;
    if (access->block) {
        reached.regions.insert(region_of(access));
        return;
    }
    reached.is_chosen = true;
    for (const auto &numbered : numbers)
        if (numbered.first->op != AIR_ACCUMULATOR)
            reached.regions.insert(air_current(const_cast<air_value *>(numbered.first)));
}

/* A statement that copies a struct has many loads or stores, but one address for them all. */
bool shares_its_array(const air_value *region, const reach &reached)
{
    return std::any_of(reached.regions.begin(), reached.regions.end(), [&](const air_value *other) {
        return other != region && array_behind(other) == array_behind(region);
    });
}

detour detour_to(const reach &reached, const numbering &numbers, bool is_call)
{
    detour way{{}, !is_call && !reached.is_chosen && reached.regions.size() == 1};
    for (air_value *region : reached.regions) {
        auto found = numbers.find(region);
        if (found == numbers.end())
            continue;
        way.numbers.insert(found->second);
        if (shares_its_array(region, reached))
            region->flags |= AIR_IS_SEQ;
        if (!way.is_sure)
            region->flags |= AIR_IS_LOOSE;
    }
    return way;
}

/* Only the store of one whole element can be repeated as a mark. */
void add_mark(displaced_statement &displaced, const gimple *statement, const reach &stored,
              const plan &analysed)
{
    for (unsigned i = 0; i < analysed.accumulator_count; i++) {
        marking marks = accumulator_marking(&analysed.accumulators[i]);
        auto region = std::find(stored.regions.begin(), stored.regions.end(),
                                analysed.accumulators[i].region);
        if (marks == MARKS_NOTHING || region == stored.regions.end())
            continue;
        if (!displaced.store.is_sure || AGGREGATE_TYPE_P(TREE_TYPE(gimple_get_lhs(statement)))) {
            (*region)->flags |= AIR_IS_SEQ;
            continue;
        }
        displaced.mark = {{analysed.accumulator_count + i}, true};
        displaced.marks_only_nans = marks == MARKS_NANS;
    }
}

const cgraph_node *callee_of(const gimple *statement)
{
    tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : nullptr;
    cgraph_node *node = callee ? cgraph_node::get(callee) : nullptr;
    return node ? node->ultimate_alias_target() : nullptr;
}

std::unique_ptr<refusal> refusal_of_recursion(const gimple *statement, unsigned number,
                                              const plan &analysed)
{
    unsigned first_array = plan_work_displacement(&analysed, 0);
    unsigned array =
        number < first_array ? analysed.accumulators[number].array : number - first_array;
    return std::make_unique<refusal>(
        refusal{gimple_location(statement),
                std::string("each thread would need its own '") + analysed.arrays[array].name +
                    "', which a recursive function uses here; write that function as a loop"});
}

/* See adopt_guesses. */
bool is_shared_guess(const air_value *access)
{
    return access->op == AIR_LOAD && (access->flags & AIR_IS_ATOMIC) &&
           region_of(access)->op != AIR_PRIVATE;
}

std::unique_ptr<refusal> refusal_of_guess(const gimple *statement)
{
    return std::make_unique<refusal>(
        refusal{gimple_location(statement),
                "other threads may change what is read here for a compare-exchange; "
                "read it once, into a variable, with '__atomic_load_n'"});
}

} // namespace

displacements::displacements(const reader &source, air_function *function)
    : m_origins(source.origins())
{
    note_accesses(function);
}

void displacements::note_accesses(const air_function *function)
{
    AIR_EACH_NESTED(value, &function->body)
        if (air_is_access(value) && m_origins.count(value->position))
            m_accesses[value->position].push_back(value);
}

displaced_statement &displacements::entry_for(air_position position)
{
    const origin &from = m_origins.at(position);
    if (from.call)
        entry_for(from.call).callee = from.call;
    return m_statements[{from.statement, from.call}];
}

/* Those that call themselves, and all that they begin. A deeper call runs the function itself. */
std::set<air_position> displacements::recursive_activations() const
{
    std::set<air_position> found;
    for (const auto &[position, from] : m_origins)
        for (air_position call = from.call; call; call = m_origins.at(call).call)
            if (callee_of(from.statement) == callee_of(m_origins.at(call).statement))
                found.insert(call);
    for (const auto &[position, from] : m_origins)
        if (found.count(from.call))
            found.insert(position);
    return found;
}

/* A device loads a guess once, even if several statements read it. A chunk must do the same, or it
   could compare with one value and compute from another. */
std::unique_ptr<refusal> displacements::settle_guesses(const std::set<air_position> &recursive)
{
    std::set<const air_value *> seen;
    for (const auto &[position, accesses] : m_accesses)
        for (const air_value *access : accesses) {
            const air_value *load = survivor_of(access);
            if (!is_shared_guess(load))
                continue;
            const origin &from = m_origins.at(position);
            if (!seen.insert(load).second || !is_gimple_assign(from.statement) ||
                recursive.count(from.call))
                return refusal_of_guess(from.statement);
            entry_for(position).loads_guess = true;
        }
    return nullptr;
}

std::unique_ptr<refusal> displacements::settle(const plan &analysed)
{
    std::set<air_position> recursive = recursive_activations();
    if (std::unique_ptr<refusal> cause = settle_guesses(recursive))
        return cause;
    numbering numbers = numbered_regions(analysed);
    note_accesses(analysed.function);
    for (const auto &[position, accesses] : m_accesses) {
        const gimple *statement = m_origins.at(position).statement;
        bool is_call = is_gimple_call(statement);
        reach loaded, stored;
        for (const air_value *access : accesses) {
            if (is_call || access->op == AIR_LOAD)
                extend(loaded, access, numbers);
            if (is_call || access->op == AIR_STORE)
                extend(stored, access, numbers);
        }
        detour load = detour_to(loaded, numbers, is_call);
        detour store = detour_to(stored, numbers, is_call);
        if (load.numbers.empty() && store.numbers.empty())
            continue;
        if (recursive.count(m_origins.at(position).call))
            return refusal_of_recursion(
                statement, *(load.numbers.empty() ? store : load).numbers.begin(), analysed);
        displaced_statement &entry = entry_for(position);
        entry.load = load;
        entry.store = store;
        add_mark(entry, statement, stored, analysed);
    }
    return nullptr;
}

displaced_statement displacements::of(origin statement) const
{
    auto found = m_statements.find({statement.statement, statement.call});
    return found == m_statements.end() ? displaced_statement{} : found->second;
}

} // namespace accel
