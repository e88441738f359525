#include "plugin/hold/cycles.h"

namespace accel
{
namespace
{

bool by_index(basic_block one, basic_block other)
{
    return one->index < other->index;
}

/* Takes all that `block` leads to, or comes from, out of `unseen`, and lists it in postorder. */
void gather(basic_block block, bool goes_forward, std::set<basic_block> &unseen,
            std::vector<basic_block> &found)
{
    if (!unseen.erase(block))
        return;
    for (edge way : goes_forward ? block->succs : block->preds)
        if (!(way->flags & EDGE_ABNORMAL))
            gather(goes_forward ? way->dest : way->src, goes_forward, unseen, found);
    found.push_back(block);
}

bool comes_before(location_t one, location_t other)
{
    return std::pair(LOCATION_LINE(one), LOCATION_COLUMN(one)) <
           std::pair(LOCATION_LINE(other), LOCATION_COLUMN(other));
}

void find_entries(cycle &found)
{
    for (edge way : found.ways_in())
        if (found.entries.empty() || found.entries.back() != way->dest)
            found.entries.push_back(way->dest);
    if (found.entries.empty())
        found.entries.push_back(found.blocks[0]);
}

} // namespace

std::vector<edge> cycle::ways_in() const
{
    std::vector<edge> ways;
    for (basic_block block : blocks)
        for (edge way : block->preds)
            if (!std::binary_search(blocks.begin(), blocks.end(), way->src, by_index))
                ways.push_back(way);
    return ways;
}

std::vector<basic_block> cycle::interior() const
{
    std::vector<basic_block> rest;
    std::set_difference(blocks.begin(), blocks.end(), entries.begin(), entries.end(),
                        std::back_inserter(rest), by_index);
    return rest;
}

location_t cycle::location() const
{
    location_t first = UNKNOWN_LOCATION;
    for (basic_block block : blocks)
        for (auto place = gsi_start_nondebug_bb(block); !gsi_end_p(place);
             gsi_next_nondebug(&place)) {
            location_t own = LOCATION_LOCUS(gimple_location(gsi_stmt(place)));
            if (own > BUILTINS_LOCATION && (!first || comes_before(own, first)))
                first = own;
        }
    return first ? first : cfun->function_start_locus;
}

/* Kosaraju's algorithm. */
std::vector<cycle> find_cycles(const std::vector<basic_block> &blocks)
{
    std::vector<basic_block> order;
    std::set<basic_block> unseen(blocks.begin(), blocks.end());
    for (basic_block block : blocks)
        gather(block, true, unseen, order);
    unseen.insert(blocks.begin(), blocks.end());
    std::vector<cycle> cycles;
    for (auto block = order.rbegin(); block != order.rend(); ++block) {
        cycle found;
        gather(*block, false, unseen, found.blocks);
        if (found.blocks.empty() || (found.blocks.size() == 1 && !find_edge(*block, *block)))
            continue;
        std::sort(found.blocks.begin(), found.blocks.end(), by_index);
        find_entries(found);
        cycles.push_back(std::move(found));
    }
    return cycles;
}

} // namespace accel
