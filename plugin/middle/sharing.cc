#include "plugin/middle/sharing.h"

#include "plugin/concurrency.h"
#include "plugin/middle/names.h"

namespace accel
{
namespace
{

/* The concurrency test that follows an `atomic` directive's marker, or null. */
gcall *test_after(gimple_stmt_iterator place)
{
    if (marker_kind_of(gsi_stmt(place)) == marker_kind::none)
        return nullptr;
    bool is_atomic = directive_of(gsi_stmt(place)).kind == directive_kind::atomic;
    gsi_next_nondebug(&place);
    auto *call = is_atomic ? safe_dyn_cast<gcall *>(gsi_stmt(place)) : nullptr;
    tree callee = call ? gimple_call_fndecl(call) : NULL_TREE;
    return callee && user_name(callee) == concurrency_test ? call : nullptr;
}

void replace(gimple *statement, gimple *replacement)
{
    gimple_stmt_iterator place = gsi_for_stmt(statement);
    gsi_replace(&place, replacement, false);
    if (TREE_CODE(gimple_get_lhs(replacement)) == SSA_NAME)
        SSA_NAME_DEF_STMT(gimple_get_lhs(replacement)) = replacement;
}

} // namespace

/* With `independent`, analysis would not notice a plain update that has to be atomic. */
sharing::sharing(const marked_loop &loop) : m_loop(loop)
{
    for (basic_block block : loop.blocks)
        for (auto place = gsi_start_bb(block); !gsi_end_p(place); gsi_next(&place)) {
            gcall *test = loop.clauses->independent ? nullptr : test_after(place);
            if (!test)
                continue;
            m_plain.push_back(
                {test, gimple_build_assign(gimple_call_lhs(test), integer_zero_node)});
            replace(test, m_plain.back().stand_in);
        }
}

sharing::~sharing()
{
    make_updates_atomic();
}

void sharing::make_updates_atomic()
{
    for (const plain_update &update : m_plain)
        replace(update.stand_in, update.test);
    m_plain.clear();
}

void sharing::apply(captures &captured) const
{
    for (tree variable : m_shared)
        captured.share(variable);
}

bool sharing::widen(const std::vector<tree> &updated, bool was_refused)
{
    if (!was_refused && !m_loop.clauses->independent)
        return false;
    m_shared.insert(m_shared.end(), updated.begin(), updated.end());
    if (!updated.empty())
        return true;
    bool had_plain = !m_plain.empty();
    make_updates_atomic();
    return had_plain;
}

} // namespace accel
