/* Recognises C statements in the trees that GCC's parser has made of them. */
#ifndef ACCEL_PLUGIN_FRONT_STATEMENTS_H
#define ACCEL_PLUGIN_FRONT_STATEMENTS_H

#include "plugin/front/c-api.h"

#include <tree-iterator.h>

namespace accel
{

/* Calls `visit` once for each tree under `root`, initializers included, parents first. It returns
   whether to go on into that tree. */
void visit_trees(tree *root, const std::function<bool(tree *)> &visit);
/* The same, but once for each place where a tree stands. */
void visit_each_place(tree *root, const std::function<bool(tree *)> &visit);

/* The places of the next two statements of a block; null past its end. */
struct following_statements {
    tree *first;
    tree *second;
};

/* After the marker of a loop's directive, labels do not count: one may name the loop. */
following_statements statements_after(tree_stmt_iterator at);

/* The place of the FOR_STMT, if the source goes on with a `for`; else null. */
tree *for_loop_at(const following_statements &next);

bool is_openmp_construct(tree statement);
/* The same, but for atomics, which GCC turns into its built-ins. */
bool needs_openmp(tree statement);
bool holds_openmp_atomic(tree statement);
/* Whether `statement` is an OpenMP or OpenACC construct that has taken over a `for`. */
bool is_openmp_loop(tree statement);
bool is_braced_block(tree statement);
/* Whether `statement` is an assignment, an increment or a decrement. */
bool is_update(tree statement);

} // namespace accel

#endif
