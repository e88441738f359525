#include "plugin/front/openmp-loop.h"

#include "plugin/front/markers.h"
#include "plugin/front/spelling.h"
#include "plugin/front/statements.h"

namespace accel
{
namespace
{

bool is_loop_construct(tree statement)
{
    return TREE_CODE(statement) >= OMP_FOR && TREE_CODE(statement) <= OACC_LOOP;
}

/* Whether it is an outer part of a pragma that names several constructs. */
bool is_combined(tree statement)
{
    if (TREE_CODE(statement) == OMP_PARALLEL)
        return OMP_PARALLEL_COMBINED(statement);
    if (TREE_CODE(statement) == OMP_TARGET)
        return OMP_TARGET_COMBINED(statement);
    return is_loop_construct(statement) && !OMP_FOR_INIT(statement);
}

/* Looks through blocks that hold one statement, besides a marker. */
tree *only_statement(tree *block, openmp_loop &loop)
{
    if (TREE_CODE(*block) == BIND_EXPR)
        return only_statement(&BIND_EXPR_BODY(*block), loop);
    if (TREE_CODE(*block) != STATEMENT_LIST)
        return block;
    std::vector<tree *> statements;
    for (tree_stmt_iterator at = tsi_start(*block); !tsi_end_p(at); tsi_next(&at)) {
        if (statements.empty() && !loop.marker && begins_loop_directive(tsi_stmt(at)))
            loop.marker = tsi_stmt_ptr(at);
        else if (TREE_CODE(tsi_stmt(at)) != DEBUG_BEGIN_STMT)
            statements.push_back(tsi_stmt_ptr(at));
    }
    return statements.size() == 1 ? only_statement(statements[0], loop) : block;
}

bool means_the_same_on_one_thread(tree clause)
{
    static const std::set<omp_clause_code> harmless = {
        OMP_CLAUSE_PRIVATE,    OMP_CLAUSE_FIRSTPRIVATE, OMP_CLAUSE_LASTPRIVATE,
        OMP_CLAUSE_SHARED,     OMP_CLAUSE_DEFAULT,      OMP_CLAUSE_SCHEDULE,
        OMP_CLAUSE_COLLAPSE,   OMP_CLAUSE_IF,           OMP_CLAUSE_NUM_THREADS,
        OMP_CLAUSE_PROC_BIND,  OMP_CLAUSE_NOWAIT,       OMP_CLAUSE_ORDER,
        OMP_CLAUSE_SAFELEN,    OMP_CLAUSE_SIMDLEN,      OMP_CLAUSE_ALIGNED,
        OMP_CLAUSE_NONTEMPORAL};
    if (OMP_CLAUSE_CODE(clause) == OMP_CLAUSE_REDUCTION)
        return !OMP_CLAUSE_REDUCTION_PLACEHOLDER(clause) && !OMP_CLAUSE_REDUCTION_TASK(clause) &&
               !OMP_CLAUSE_REDUCTION_INSCAN(clause);
    return harmless.count(OMP_CLAUSE_CODE(clause));
}

/* Searches the functions that `code` names too, as far as they have been defined. */
std::string find_use_of_team(tree code, std::set<tree> &searched)
{
    std::string found;
    visit_trees(&code, [&](tree *node) {
        if (!found.empty())
            return false;
        if (needs_openmp(*node)) {
            found = "holds another construct";
        } else if (TREE_CODE(*node) == FUNCTION_DECL && searched.insert(*node).second) {
            const std::string name = key_of(*node).second;
            found = startswith(name.c_str(), "omp_")
                        ? "calls " + quoted(name)
                        : find_use_of_team(DECL_SAVED_TREE(*node), searched);
        }
        return true;
    });
    return found;
}

} // namespace

tree openmp_loop::innermost() const
{
    return *constructs.back();
}

bool openmp_loop::is_made_of(const std::vector<tree_code> &codes) const
{
    return std::equal(codes.begin(), codes.end(), constructs.begin(), constructs.end(),
                      [](tree_code code, const tree *place) { return TREE_CODE(*place) == code; });
}

bool openmp_loop::lists(omp_clause_code clause, tree variable) const
{
    return std::any_of(clauses.begin(), clauses.end(), [&](tree each) {
        return OMP_CLAUSE_CODE(each) == clause && OMP_CLAUSE_DECL(each) == variable;
    });
}

openmp_loop openmp_loop_at(tree *statement)
{
    openmp_loop loop;
    for (;; statement = &OMP_BODY(*statement)) {
        statement = only_statement(statement, loop);
        if (!is_combined(*statement) && !is_loop_construct(*statement))
            return {};
        loop.constructs.push_back(statement);
        for (tree clause = OMP_CLAUSES(*statement); clause; clause = OMP_CLAUSE_CHAIN(clause))
            loop.clauses.push_back(clause);
        if (!is_combined(*statement))
            return loop;
    }
}

std::string why_openmp_is_needed(const openmp_loop &loop)
{
    if (!loop.is_made_of({OMP_PARALLEL, OMP_FOR}) && !loop.is_made_of({OMP_SIMD}) &&
        !loop.is_made_of({OMP_PARALLEL, OMP_FOR, OMP_SIMD}))
        return "is neither 'parallel for' nor 'simd'";
    if (OMP_FOR_NON_RECTANGULAR(loop.innermost()))
        return "collapses a nest that is not rectangular";
    for (tree clause : loop.clauses)
        if (!means_the_same_on_one_thread(clause))
            return "needs its clause " + quoted(omp_clause_code_name[OMP_CLAUSE_CODE(clause)]);
    std::set<tree> searched;
    return find_use_of_team(OMP_FOR_BODY(loop.innermost()), searched);
}

} // namespace accel
