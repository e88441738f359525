#include "plugin/front/openmp.h"

#include <gimple-expr.h>
#include <gimplify.h>

#include "plugin/front/markers.h"
#include "plugin/front/openmp-loop.h"
#include "plugin/front/statements.h"

namespace accel
{
namespace
{

/* Does what `private(variable)` in the directive would have done. */
void add_private_clause(tree *marker, tree variable)
{
    directive &clauses = *directive_begun_by(*marker);
    if (TREE_CODE(DECL_SIZE_UNIT(variable)) == INTEGER_CST) {
        clauses.privates.insert(key_of(variable));
        return;
    }
    tree size = fold_convert(long_long_integer_type_node, unshare_expr(DECL_SIZE_UNIT(variable)));
    data_range range = {};
    range.base = add_marker_argument(marker, build_fold_addr_expr(variable));
    range.begin = add_marker_argument(marker, build_zero_cst(long_long_integer_type_node));
    range.end = add_marker_argument(marker, size);
    clauses.ranges.push_back(range);
    range.is_private = true;
    clauses.ranges.push_back(range);
}

/* The order of addresses would differ from one compilation to the next. */
struct by_uid {
    bool operator()(tree one, tree other) const
    {
        return DECL_UID(one) < DECL_UID(other);
    }
};

class loop_rewriter
{
public:
    loop_rewriter(tree function, const openmp_loop &loop);
    void rewrite();

private:
    tree declare(tree name, tree type);
    void make_copy(tree variable, bool keeps_value);
    void apply_clause(tree clause);
    void copy_counters();
    void use_copies(tree *code) const;
    void evaluate_once(tree *value);
    tree take_marker();
    tree plain_loop(int level);

    tree m_function;
    const openmp_loop &m_loop;
    tree m_nest;                   /* the innermost construct */
    tree m_variables = NULL_TREE;  /* of the new block */
    tree m_statements = NULL_TREE; /* likewise */
    std::map<tree, tree, by_uid> m_copies;
    std::set<tree> m_evaluated_outside;
};

loop_rewriter::loop_rewriter(tree function, const openmp_loop &loop)
    : m_function(function), m_loop(loop), m_nest(loop.innermost())
{
    /* Each use of a variable-length array shares the tree that computed its size. */
    visit_trees(&DECL_SAVED_TREE(function), [&](tree *node) {
        if (TREE_CODE(*node) == SAVE_EXPR)
            m_evaluated_outside.insert(*node);
        return *node != m_nest;
    });
}

tree loop_rewriter::declare(tree name, tree type)
{
    const location_t location = EXPR_LOCATION(m_nest);
    tree variable = build_decl(location, VAR_DECL, name,
                               build_qualified_type(type, TYPE_QUALS(type) & ~TYPE_QUAL_CONST));
    DECL_CONTEXT(variable) = m_function;
    DECL_CHAIN(variable) = m_variables;
    TREE_USED(variable) = 1;
    m_variables = variable;
    append_to_statement_list_force(build1_loc(location, DECL_EXPR, void_type_node, variable),
                                   &m_statements);
    return variable;
}

void loop_rewriter::make_copy(tree variable, bool keeps_value)
{
    /* The original serves for one that is wanted afterwards. */
    if (m_copies.count(variable) || m_loop.lists(OMP_CLAUSE_LASTPRIVATE, variable))
        return;
    tree copy = m_copies[variable] = declare(DECL_NAME(variable), TREE_TYPE(variable));
    TREE_ADDRESSABLE(copy) = TREE_ADDRESSABLE(variable);
    SET_DECL_ALIGN(copy, DECL_ALIGN(variable));
    if (keeps_value)
        append_to_statement_list(build2(MODIFY_EXPR, void_type_node, copy, variable),
                                 &m_statements);
}

void loop_rewriter::apply_clause(tree clause)
{
    const omp_clause_code code = OMP_CLAUSE_CODE(clause);
    if (code == OMP_CLAUSE_PRIVATE || code == OMP_CLAUSE_FIRSTPRIVATE)
        make_copy(OMP_CLAUSE_DECL(clause), code == OMP_CLAUSE_FIRSTPRIVATE);
    else if (code == OMP_CLAUSE_IF || code == OMP_CLAUSE_NUM_THREADS || code == OMP_CLAUSE_SCHEDULE)
        append_to_statement_list(OMP_CLAUSE_OPERAND(clause, 0), &m_statements);
}

/* Only `simd` leaves its counters with their last values. */
void loop_rewriter::copy_counters()
{
    tree inits = OMP_FOR_INIT(m_nest);
    for (int level = 0; level < TREE_VEC_LENGTH(inits) && TREE_CODE(m_nest) != OMP_SIMD; level++)
        make_copy(TREE_OPERAND(TREE_VEC_ELT(inits, level), 0), false);
}

void loop_rewriter::use_copies(tree *code) const
{
    visit_each_place(code, [&](tree *node) {
        if (DECL_P(*node) && m_copies.count(*node))
            *node = m_copies.at(*node);
        return !m_evaluated_outside.count(*node);
    });
}

/* OpenMP counts the iterations before the first one. */
void loop_rewriter::evaluate_once(tree *value)
{
    if (CONSTANT_CLASS_P(*value) || (DECL_P(*value) && !m_copies.count(*value)))
        return;
    tree kept = declare(NULL_TREE, TREE_TYPE(*value));
    DECL_ARTIFICIAL(kept) = 1;
    append_to_statement_list(build2(MODIFY_EXPR, void_type_node, kept, *value), &m_statements);
    *value = kept;
}

tree loop_rewriter::take_marker()
{
    tree marker = *m_loop.marker;
    *m_loop.marker = build_empty_stmt(EXPR_LOCATION(marker));
    const std::set<variable_key> &privates = directive_begun_by(marker)->privates;
    for (const auto &[original, copy] : m_copies)
        if (m_loop.lists(OMP_CLAUSE_PRIVATE, original) || privates.count(key_of(original)))
            add_private_clause(&marker, copy);
    return marker;
}

tree loop_rewriter::plain_loop(int level)
{
    if (level == TREE_VEC_LENGTH(OMP_FOR_INIT(m_nest)))
        return OMP_FOR_BODY(m_nest);
    tree init = TREE_VEC_ELT(OMP_FOR_INIT(m_nest), level);
    tree loop = make_node(FOR_STMT);
    TREE_TYPE(loop) = void_type_node;
    SET_EXPR_LOCATION(loop, EXPR_LOC_OR_LOC(init, EXPR_LOCATION(m_nest)));
    FOR_COND(loop) = TREE_VEC_ELT(OMP_FOR_COND(m_nest), level);
    FOR_EXPR(loop) = TREE_VEC_ELT(OMP_FOR_INCR(m_nest), level);
    evaluate_once(&TREE_OPERAND(init, 1));
    evaluate_once(&TREE_OPERAND(FOR_COND(loop), 1));
    FOR_BODY(loop) = plain_loop(level + 1);

    tree statements = NULL_TREE;
    append_to_statement_list_force(init, &statements);
    if (level == 0 && m_loop.marker)
        append_to_statement_list_force(take_marker(), &statements);
    append_to_statement_list_force(loop, &statements);
    return statements;
}

void loop_rewriter::rewrite()
{
    append_to_statement_list_force(OMP_FOR_PRE_BODY(m_nest), &m_statements);
    for (tree clause : m_loop.clauses)
        apply_clause(clause);
    copy_counters();
    tree loop = plain_loop(0);
    use_copies(&loop);
    append_to_statement_list_force(loop, &m_statements);

    tree block = build3(BIND_EXPR, void_type_node, m_variables, m_statements, NULL_TREE);
    TREE_SIDE_EFFECTS(block) = 1;
    *m_loop.constructs.back() = block;
    for (size_t outer = m_loop.constructs.size() - 1; outer-- > 0;)
        *m_loop.constructs[outer] = OMP_BODY(*m_loop.constructs[outer]);
}

void replace_within(tree function, tree *root, bool in_marked_loop);

/* Returns whether `statement` was an OpenMP loop. `marker` stands before it, or is null. */
bool replace_loop(tree function, tree *statement, tree *marker, bool in_marked_loop)
{
    openmp_loop loop = openmp_loop_at(statement);
    if (loop.constructs.empty())
        return false;
    if (marker)
        loop.marker = marker;
    replace_within(function, &OMP_FOR_BODY(loop.innermost()), in_marked_loop || loop.marker);
    if (!loop.marker && !(in_marked_loop && loop.is_made_of({OMP_SIMD})))
        return true;
    const std::string need = why_openmp_is_needed(loop);
    if (need.empty())
        loop_rewriter(function, loop).rewrite();
    else if (loop.marker)
        directive_begun_by(*loop.marker)->need_for_openmp = need;
    return true;
}

void replace_in_list(tree function, tree list, bool in_marked_loop)
{
    tree *handled = nullptr;
    for (tree_stmt_iterator at = tsi_start(list); !tsi_end_p(at); tsi_next(&at)) {
        const following_statements next = statements_after(at);
        if (!begins_loop_directive(tsi_stmt(at))) {
            if (tsi_stmt_ptr(at) != handled)
                replace_within(function, tsi_stmt_ptr(at), in_marked_loop);
        } else if (tree *loop = for_loop_at(next)) {
            replace_within(function, loop, true);
        } else if (next.first &&
                   replace_loop(function, next.first, tsi_stmt_ptr(at), in_marked_loop)) {
            handled = next.first;
        }
    }
}

void replace_within(tree function, tree *root, bool in_marked_loop)
{
    visit_trees(root, [&](tree *node) {
        if (TREE_CODE(*node) != STATEMENT_LIST)
            return !replace_loop(function, node, nullptr, in_marked_loop);
        replace_in_list(function, *node, in_marked_loop);
        return false;
    });
}

} // namespace

void replace_openmp_loops(tree function)
{
    if ((flag_openmp || flag_openmp_simd) && !seen_error())
        replace_within(function, &DECL_SAVED_TREE(function), false);
}

} // namespace accel
