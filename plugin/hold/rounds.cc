/* The number only steers `auto`, so a look at the loop's tests and assignments is enough. */
#include "plugin/hold/rounds.h"

#include "plugin/hold/guards.h"
#include "plugin/middle/slots.h"
#include "plugin/runtime.h"

extern "C" {
#include "libgomp-offload/abi-hold.h"
}

namespace accel
{
namespace
{

struct countdown {
    function *source;
    gcond *test;
    tree counter, bound;
    HOST_WIDE_INT step;
    bool includes_bound, is_sure, is_nested;
};

/* What the loop adds to a variable, if it assigns it just once; else 0. */
HOST_WIDE_INT find_step(const cycle &loop, tree variable)
{
    std::vector<gimple *> writes;
    for (basic_block block : loop.blocks)
        for (auto place = gsi_start_bb(block); !gsi_end_p(place); gsi_next(&place))
            if (gimple_get_lhs(gsi_stmt(place)) == variable)
                writes.push_back(gsi_stmt(place));
    auto *write = writes.size() == 1 ? dyn_cast<gassign *>(writes[0]) : nullptr;
    if (!write || gimple_assign_rhs_code(write) != PLUS_EXPR ||
        gimple_assign_rhs1(write) != variable ||
        TREE_CODE(gimple_assign_rhs2(write)) != INTEGER_CST ||
        TYPE_PRECISION(TREE_TYPE(variable)) > 64)
        return 0;
    return wi::to_wide(gimple_assign_rhs2(write)).to_shwi();
}

/* Leaves out those that end the program. */
std::vector<edge> list_exits(const cycle &loop)
{
    std::set<basic_block> inside(loop.blocks.begin(), loop.blocks.end());
    std::vector<edge> exits;
    for (basic_block block : loop.blocks)
        for (edge way : block->succs)
            if (!inside.count(way->dest) && EDGE_COUNT(way->dest->succs) > 0)
                exits.push_back(way);
    return exits;
}

bool includes_bound(const gcond *test, edge exit)
{
    tree_code code = gimple_cond_code(test);
    return exit->flags & EDGE_TRUE_VALUE ? code == LT_EXPR || code == GT_EXPR
                                         : code == LE_EXPR || code == GE_EXPR;
}

class survey
{
public:
    void search(const course &planned, const std::vector<basic_block> &blocks, bool is_nested);

    std::vector<countdown> found;
    std::set<function *> called_in_rounds;

private:
    bool add_countdown(const cycle &loop, bool is_nested);
};

bool survey::add_countdown(const cycle &loop, bool is_nested)
{
    std::vector<edge> exits = list_exits(loop);
    for (edge exit : exits) {
        auto *test = safe_dyn_cast<gcond *>(gsi_stmt(gsi_last_bb(exit->src)));
        for (int side = 0; test && side < 2; side++) {
            tree counter = gimple_op(test, side), bound = gimple_op(test, !side);
            HOST_WIDE_INT step = DECL_P(counter) ? find_step(loop, counter) : 0;
            if (step == 0)
                continue;
            found.push_back({cfun, test, counter, bound, step, includes_bound(test, exit),
                             exits.size() == 1, is_nested});
            return true;
        }
    }
    return false;
}

void survey::search(const course &planned, const std::vector<basic_block> &blocks, bool is_nested)
{
    for (const cycle &loop : find_cycles(blocks)) {
        std::vector<const step *> steps = planned.steps_in(loop);
        if (std::none_of(steps.begin(), steps.end(), std::mem_fn(&step::launches)))
            continue;
        bool is_counted = add_countdown(loop, is_nested);
        for (const step *call : steps)
            if (is_counted && call->is_borrower)
                called_in_rounds.insert(call->need.callee);
        search(planned, loop.interior(), is_nested || is_counted);
    }
}

void add_callees(const std::vector<std::unique_ptr<course>> &courses, std::set<function *> &callers)
{
    for (size_t known = 0; known < callers.size();) {
        known = callers.size();
        for (const auto &planned : courses)
            for (const step &call : planned->steps)
                if (call.is_borrower && callers.count(planned->source))
                    callers.insert(call.need.callee);
    }
}

/* All of it wraps around, and nothing traps. */
tree build_rounds(const countdown &loop)
{
    tree type = uint64_type_node;
    tree counter = fold_convert(type, loop.counter), bound = fold_convert(type, loop.bound);
    tree distance = loop.step > 0 ? build2(MINUS_EXPR, type, bound, counter)
                                  : build2(MINUS_EXPR, type, counter, bound);
    distance = build2(PLUS_EXPR, type, distance,
                      build_int_cst(type, absu_hwi(loop.step) - !loop.includes_bound));
    tree wide = long_long_integer_type_node;
    tree rounds = fold_build2(TRUNC_DIV_EXPR, wide, fold_convert(wide, distance),
                              build_int_cst(wide, absu_hwi(loop.step)));
    return build2(BIT_IOR_EXPR, type,
                  build2(LSHIFT_EXPR, type, fold_convert(type, rounds), integer_one_node),
                  build_int_cst(type, loop.is_sure));
}

void announce(const countdown &loop, bool is_nested)
{
    push_cfun(loop.source);
    tree hold = create_tmp_reg(ptr_type_node);
    size_t offset = offsetof(struct accel_hold, rounds) + is_nested * sizeof(int64_t);
    gimple_stmt_iterator place = gsi_for_stmt(loop.test);
    gsi_insert_seq_before(
        &place,
        lowered({assignment(hold, hold_address()),
                 assignment(hold_member(hold, offset, uint64_type_node), build_rounds(loop))},
                gimple_location(loop.test)),
        GSI_SAME_STMT);
    cgraph_edge::rebuild_edges();
    pop_cfun();
}

} // namespace

void announce_rounds(const std::vector<std::unique_ptr<course>> &courses)
{
    survey loops;
    for (const auto &planned : courses) {
        push_cfun(planned->source);
        loops.search(*planned, planned->host_blocks(), false);
        pop_cfun();
    }
    add_callees(courses, loops.called_in_rounds);
    for (const countdown &loop : loops.found)
        announce(loop, loop.is_nested || loops.called_in_rounds.count(loop.source));
}

} // namespace accel
