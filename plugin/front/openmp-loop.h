/* An OpenMP loop as GCC's parser leaves it, and whether its meaning needs OpenMP. */
#ifndef ACCEL_PLUGIN_FRONT_OPENMP_LOOP_H
#define ACCEL_PLUGIN_FRONT_OPENMP_LOOP_H

#include "plugin/front/c-api.h"

namespace accel
{

struct openmp_loop {
    /* The places of its constructs, outermost first: three for `parallel for simd`. */
    std::vector<tree *> constructs;
    std::vector<tree> clauses; /* of them all */
    tree *marker = nullptr;    /* of a directive between the pragma and the `for` */

    /* The construct that has the counters and the body. */
    tree innermost() const;
    bool is_made_of(const std::vector<tree_code> &codes) const;
    bool lists(omp_clause_code clause, tree variable) const;
};

/* The loop that `statement` is, or is a block around. It has no constructs if there is none. */
openmp_loop openmp_loop_at(tree *statement);

/* Completes "an OpenMP loop that "; empty if a plain loop can take its place. */
std::string why_openmp_is_needed(const openmp_loop &loop);

} // namespace accel

#endif
