/* The shapes that statements have before genericizing.

   A `for` is its init followed by a FOR_STMT. From C99 on a BIND_EXPR holds the two, and has the
   location of the keyword, as it has for `if`, `switch`, `while` and `do`. */
#include "plugin/front/statements.h"

#include "plugin/front/markers.h"

namespace accel
{
namespace
{

struct tree_walk {
    const std::function<bool(tree *)> &visit;
    hash_set<tree> *seen; /* null to visit a tree wherever it stands */
};

tree visit_one(tree *node, int *enter, void *data)
{
    auto *walk = static_cast<tree_walk *>(data);
    *enter = !TYPE_P(*node) && walk->visit(node);
    /* walk_tree finds initializers only from a BIND_EXPR, which may lie outside the root. */
    if (*enter && TREE_CODE(*node) == DECL_EXPR && VAR_P(DECL_EXPR_DECL(*node)))
        walk_tree(&DECL_INITIAL(DECL_EXPR_DECL(*node)), visit_one, walk, walk->seen);
    return NULL_TREE;
}

tree *next_statement(tree_stmt_iterator &at)
{
    while (!tsi_end_p(at)) {
        tsi_next(&at);
        if (!tsi_end_p(at) && TREE_CODE(tsi_stmt(at)) != DEBUG_BEGIN_STMT)
            return tsi_stmt_ptr(at);
    }
    return nullptr;
}

/* Looks through lists, and through what a variable with the `cleanup` attribute adds. */
tree *last_statement(tree *body)
{
    if (TREE_CODE(*body) == TRY_FINALLY_EXPR)
        return last_statement(&TREE_OPERAND(*body, 0));
    if (TREE_CODE(*body) == STATEMENT_LIST && !tsi_end_p(tsi_last(*body)))
        return last_statement(tsi_stmt_ptr(tsi_last(*body)));
    return body;
}

/* The statement that `block` is the implicit scope of; null if it is anything else. */
tree *statement_scoped_by(tree block)
{
    if (TREE_CODE(block) != BIND_EXPR)
        return nullptr;
    tree *last = last_statement(&BIND_EXPR_BODY(block));
    if (IS_EMPTY_STMT(*last))
        return nullptr;
    return EXPR_LOCATION(*last) == EXPR_LOCATION(block) ? last : nullptr;
}

bool is_for(const tree *statement)
{
    return statement && TREE_CODE(*statement) == FOR_STMT;
}

/* An init is written after the keyword, though it comes first among the trees. */
bool is_init_of(tree statement, tree loop)
{
    return statement == error_mark_node ||
           linemap_location_before_p(line_table, EXPR_LOCATION(loop), EXPR_LOCATION(statement));
}

bool is_openmp_atomic(tree node)
{
    return TREE_CODE(node) >= OMP_ATOMIC && TREE_CODE(node) <= OMP_ATOMIC_CAPTURE_NEW;
}

} // namespace

void visit_trees(tree *root, const std::function<bool(tree *)> &visit)
{
    hash_set<tree> seen;
    tree_walk walk = {visit, &seen};
    walk_tree(root, visit_one, &walk, &seen);
}

void visit_each_place(tree *root, const std::function<bool(tree *)> &visit)
{
    tree_walk walk = {visit, nullptr};
    walk_tree(root, visit_one, &walk, nullptr);
}

following_statements statements_after(tree_stmt_iterator at)
{
    const bool governs_loop = begins_loop_directive(tsi_stmt(at));
    tree *first = next_statement(at);
    while (governs_loop && first && TREE_CODE(*first) == LABEL_EXPR)
        first = next_statement(at);
    return {first, next_statement(at)};
}

tree *for_loop_at(const following_statements &next)
{
    if (!next.first || is_for(next.first))
        return next.first;
    tree *scoped = statement_scoped_by(*next.first);
    if (is_for(scoped))
        return scoped;
    return is_for(next.second) && is_init_of(*next.first, *next.second) ? next.second : nullptr;
}

bool is_openmp_construct(tree statement)
{
    return TREE_CODE(statement) >= OACC_PARALLEL && TREE_CODE(statement) < OMP_CLAUSE;
}

bool needs_openmp(tree statement)
{
    return is_openmp_construct(statement) && !is_openmp_atomic(statement);
}

bool holds_openmp_atomic(tree statement)
{
    bool holds = false;
    visit_trees(&statement, [&](tree *node) {
        holds |= is_openmp_atomic(*node);
        return !holds;
    });
    return holds;
}

bool is_openmp_loop(tree statement)
{
    const tree_code code = TREE_CODE(statement);
    if (code >= OMP_FOR && code <= OACC_LOOP)
        return true;
    if (code == BIND_EXPR)
        return is_openmp_loop(*last_statement(&BIND_EXPR_BODY(statement)));
    const bool has_body = code >= OACC_PARALLEL && code <= OMP_MASTER;
    return has_body && OMP_BODY(statement) && is_openmp_loop(*last_statement(&OMP_BODY(statement)));
}

bool is_braced_block(tree statement)
{
    return TREE_CODE(statement) == BIND_EXPR && !statement_scoped_by(statement);
}

bool is_update(tree statement)
{
    while (CONVERT_EXPR_P(statement))
        statement = TREE_OPERAND(statement, 0);
    switch (TREE_CODE(statement)) {
    case MODIFY_EXPR:
    case PREINCREMENT_EXPR:
    case PREDECREMENT_EXPR:
    case POSTINCREMENT_EXPR:
    case POSTDECREMENT_EXPR:
    case COMPOUND_EXPR: /* x += f(), and updates of _Bool and _Atomic objects */
    case ERROR_MARK:
        return true;
    default:
        return false;
    }
}

} // namespace accel
