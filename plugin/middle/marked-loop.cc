#include "plugin/middle/marked-loop.h"

#include <cfghooks.h>

namespace accel
{
namespace
{

bool by_index(basic_block one, basic_block other)
{
    return one->index < other->index;
}

std::vector<gcall *> all_markers()
{
    std::vector<gcall *> markers;
    basic_block block;
    FOR_EACH_BB_FN(block, cfun)
        for (auto place = gsi_start_bb(block); !gsi_end_p(place); gsi_next(&place))
            if (marker_kind_of(gsi_stmt(place)) != marker_kind::none)
                markers.push_back(as_a<gcall *>(gsi_stmt(place)));
    return markers;
}

void split_at(gcall *marker)
{
    gimple_stmt_iterator place = gsi_for_stmt(marker);
    if (marker_kind_of(marker) == marker_kind::end)
        gsi_prev(&place);
    split_block(gimple_bb(marker), gsi_end_p(place) ? nullptr : gsi_stmt(place));
}

bool is_end_of(const marked_loop &loop, const gimple *statement)
{
    return statement && marker_kind_of(statement) == marker_kind::end &&
           &directive_of(statement) == loop.clauses;
}

/* Collects all that follows the begin marker, up to the end marker. */
bool collect_blocks(marked_loop &loop)
{
    std::set<basic_block> seen;
    std::vector<basic_block> pending = {gimple_bb(loop.begin)};
    while (!pending.empty()) {
        basic_block block = pending.back();
        pending.pop_back();
        edge way;
        edge_iterator ways;
        FOR_EACH_EDGE(way, ways, block->succs) {
            loop.has_abnormal_exit = way->flags & EDGE_COMPLEX;
            if (loop.has_abnormal_exit || way->dest == EXIT_BLOCK_PTR_FOR_FN(cfun))
                return false;
            gimple *first = gsi_stmt(gsi_start_nondebug_after_labels_bb(way->dest));
            if (is_end_of(loop, first))
                loop.end = as_a<gcall *>(first);
            else if (seen.insert(way->dest).second)
                pending.push_back(way->dest);
        }
    }
    loop.blocks.assign(seen.begin(), seen.end());
    std::sort(loop.blocks.begin(), loop.blocks.end(), by_index);
    return loop.end;
}

bool is_empty(basic_block block)
{
    return single_succ_p(block) && gsi_end_p(gsi_start_nondebug_after_labels_bb(block));
}

/* Whether an iteration can get from the header back to it without passing `avoided`. */
bool can_be_skipped(const marked_loop &loop, basic_block avoided)
{
    std::set<basic_block> seen = {avoided};
    std::vector<basic_block> pending = {loop.header};
    while (!pending.empty()) {
        basic_block block = pending.back();
        pending.pop_back();
        if (!loop.contains(block) || !seen.insert(block).second)
            continue;
        for (edge way : block->succs) {
            if (way->dest == loop.header)
                return true;
            pending.push_back(way->dest);
        }
    }
    return false;
}

/* Follows empty blocks back from the end marker, to a test that every iteration makes. */
edge find_exit(const marked_loop &loop, basic_block after)
{
    for (edge way : after->preds) {
        edge found = is_empty(way->src) ? find_exit(loop, way->src) : nullptr;
        if ((way->flags & (EDGE_TRUE_VALUE | EDGE_FALSE_VALUE)) && !can_be_skipped(loop, way->src))
            found = way;
        if (found)
            return found;
    }
    return nullptr;
}

void find_header_and_exit(marked_loop &loop)
{
    basic_block header = single_succ(gimple_bb(loop.begin));
    while (single_pred_p(header) && is_empty(header))
        header = single_succ(header);
    loop.header = single_pred_p(header) ? nullptr : header;
    if (loop.header)
        loop.exit = find_exit(loop, gimple_bb(loop.end));
}

marked_loop locate(gcall *begin)
{
    marked_loop loop;
    loop.clauses = &directive_of(begin);
    loop.begin = begin;
    if (!loop.clauses->refused && collect_blocks(loop))
        find_header_and_exit(loop);
    else
        loop.end = nullptr;
    return loop;
}

} // namespace

bool marked_loop::contains(basic_block block) const
{
    return std::binary_search(blocks.begin(), blocks.end(), block, by_index);
}

marker_kind marker_kind_of(const gimple *statement)
{
    return is_gimple_call(statement) ? marker_kind_of(gimple_call_fndecl(statement))
                                     : marker_kind::none;
}

const directive &directive_of(const gimple *marker)
{
    return directive_of(gimple_call_arg(marker, 0));
}

std::vector<marked_loop> find_marked_loops()
{
    std::vector<gcall *> begins;
    for (gcall *marker : all_markers()) {
        if (directive_of(marker).kind != directive_kind::parallel)
            continue;
        split_at(marker);
        if (marker_kind_of(marker) == marker_kind::begin)
            begins.push_back(marker);
    }
    /* Directives are numbered in the order of the source. */
    std::stable_sort(begins.begin(), begins.end(), [](const gcall *one, const gcall *other) {
        return tree_int_cst_lt(gimple_call_arg(one, 0), gimple_call_arg(other, 0));
    });
    std::vector<marked_loop> loops(begins.size());
    std::transform(begins.begin(), begins.end(), loops.begin(), locate);
    return loops;
}

void remove_markers()
{
    for (gcall *marker : all_markers()) {
        gimple_stmt_iterator place = gsi_for_stmt(marker);
        gsi_remove(&place, true);
    }
}

} // namespace accel
