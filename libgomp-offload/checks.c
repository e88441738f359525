#include "libgomp-offload/checks.h"

#include "libgomp-offload/auto/automatic.h"
#include "libgomp-offload/estimates.h"
#include "libgomp-offload/independence.h"
#include "libgomp-offload/rounding.h"

bool check_rounding(struct launch *launch)
{
    const struct loop *loop = launch->loop;
    const char *change = loop->uses_floats ? rounding_find_change(loop->is_fast_math) : NULL;
    return !change || setback_note(&launch->setback, "restore the default around the loop",
                                   "%s is in effect", change);
}

bool check_independence(struct launch *launch)
{
    struct conflict conflict;
    struct plan *plan = launch->plan;
    if (!plan->follows_params || !plan->tested_levels)
        plan->tested_levels = independence_count_levels(plan, &conflict);
    launch->facts.parallel_levels = plan->tested_levels;
    if (launch->facts.parallel_levels > 0)
        return true;
    if (conflict.written == conflict.other)
        return setback_note(&launch->setback,
                            plan->independent & 1 ? NULL
                                                  : "add 'independent' if that never happens",
                            "with these bounds and strides, one iteration may write a part of '%s' "
                            "that another uses",
                            conflict.written->name);
    return setback_note(&launch->setback, "pass arrays that do not overlap",
                        "'%s' overlaps '%s', so that iterations may depend on each other",
                        conflict.written->name, conflict.other->name);
}

bool check_plan(struct launch *launch)
{
    const char *refusal = launch->plan->refusal;
    return !refusal || setback_note(&launch->setback, NULL, "%s", refusal);
}

bool check_surveys(struct launch *launch)
{
    bool is_automatic = launch->choice.kind == CHOICE_AUTO;
    size_t most = is_automatic ? automatic_most_rows(launch) : SIZE_MAX;
    struct plan *plan = launch->plan;
    if (plan->counts[0] == 0)
        return true;
    launch->is_surveyed =
        (!estimates_are_harmful(plan) || plan_narrow(plan, launch->memory, most)) &&
        plan_find_rows(plan, launch->memory, most);
    if (launch->is_surveyed)
        return check_plan(launch);
    return !is_automatic && setback_note(&launch->setback, "keep its data in fewer, larger blocks",
                                         "there is no room to list the pointers that it loads");
}
