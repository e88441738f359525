/* The dependence tests that are left for a launch. Two touches meet if their addresses can differ
   by less than their sizes, which is a linear problem in their indexes. Level L is independent if
   no write meets a touch with equal indexes at the levels above L and different ones at L. */
#include "libgomp-offload/independence.h"

#include "codegen/schedule/nest.h"
#include "libgomp-offload/linear.h"
#include "libgomp-offload/row-overlaps.h"

/* Two touches whose ranges overlap, of which the first writes. */
struct pair {
    const struct plan *plan;
    struct conflict arrays;
    const struct plan_touch *one, *other;
    const struct accumulator *accumulator; /* that a search is about, if any */
};

typedef bool pair_test(const struct pair *pair, unsigned level);

static struct unknown level_term(const struct plan *plan, const struct plan_touch *touch,
                                 unsigned level)
{
    for (const struct plan_term *term = touch->terms; term < touch->terms + touch->term_count;
         term++)
        if (term->level == (int)level)
            return (struct unknown){.stride = term->stride, .range = {term->first, term->last}};
    return (struct unknown){.range = {0, (wide_int)plan->counts[level] - 1}};
}

static void add_free_terms(struct linear_problem *problem, const struct plan_touch *touch, int sign,
                           unsigned first_free_level)
{
    for (const struct plan_term *term = touch->terms; term < touch->terms + touch->term_count;
         term++)
        if (term->level == PLAN_NO_LEVEL || term->level >= (int)first_free_level)
            linear_add(problem, sign * (wide_int)term->stride,
                       (struct interval){term->first, term->last});
}

/* The first touch's address less the other's, but for the levels above `first_free_level`. */
static void start_problem(struct linear_problem *problem, const struct pair *pair,
                          unsigned first_free_level)
{
    wide_int distance = (int64_t)(pair->other->origin - pair->one->origin);
    linear_start(problem, (struct interval){distance - pair->one->bytes + 1,
                                            distance + pair->other->bytes - 1});
    add_free_terms(problem, pair->one, 1, first_free_level);
    add_free_terms(problem, pair->other, -1, first_free_level);
}

/* The first touch's index at `level` is the other's plus a lead, whose sign is given. */
static void add_lead(struct linear_problem *problem, const struct pair *pair, unsigned level,
                     bool is_positive)
{
    struct unknown one = level_term(pair->plan, pair->one, level);
    struct unknown other = level_term(pair->plan, pair->other, level);
    struct interval leads = {one.range.low - other.range.high, one.range.high - other.range.low};
    leads = interval_intersect(leads, is_positive ? (struct interval){1, leads.high}
                                                  : (struct interval){leads.low, -1});
    if (one.stride == other.stride)
        linear_add(problem, one.stride, leads);
    else
        linear_add_tied(problem, (struct unknown){.stride = one.stride, .range = leads},
                        (struct unknown){.stride = one.stride - other.stride, .range = other.range},
                        one.range);
}

static bool meet_across(const struct pair *pair, unsigned level, bool lead_is_positive)
{
    struct linear_problem problem;
    start_problem(&problem, pair, level + 1);
    for (unsigned outer = 0; outer < level; outer++) {
        struct unknown one = level_term(pair->plan, pair->one, outer);
        struct unknown other = level_term(pair->plan, pair->other, outer);
        linear_add(&problem, one.stride - other.stride, interval_intersect(one.range, other.range));
    }
    add_lead(&problem, pair, level, lead_is_positive);
    return linear_may_have_solution(&problem);
}

static bool meet_either_way(const struct pair *pair, unsigned level)
{
    return meet_across(pair, level, true) || meet_across(pair, level, false);
}

static bool meet_at_all(const struct pair *pair)
{
    struct linear_problem problem;
    start_problem(&problem, pair, 0);
    return linear_may_have_solution(&problem);
}

/* Then it may go to a copy, where nothing else would see it. */
static bool is_shared(const struct plan_touch *touch, unsigned level)
{
    return touch->accumulator && accumulator_is_shared(touch->accumulator, level + 1);
}

static bool may_meet(const struct pair *pair)
{
    return pair->one->is_atomic && pair->other->is_atomic &&
           (pair->arrays.written == pair->arrays.other ||
            (!pair->one->is_counter && !pair->other->is_counter));
}

static bool crosses_work_array(const struct pair *pair)
{
    return pair->arrays.written != pair->arrays.other &&
           (pair->arrays.written->is_work || pair->arrays.other->is_work);
}

static bool makes_level_dependent(const struct pair *pair, unsigned level)
{
    const struct plan_array *written = pair->arrays.written, *other = pair->arrays.other;
    bool is_held = pair->one->held || pair->other->held;
    bool is_proved = written == other && (written->proved >> (is_held ? 0 : level) & 1);
    if (written->has_rows || other->has_rows)
        return written == other && !is_proved;
    if (pair->one->accumulator && pair->one->accumulator == pair->other->accumulator)
        return false;
    if (is_shared(pair->one, level) || is_shared(pair->other, level) || crosses_work_array(pair))
        return meet_at_all(pair);
    if (is_proved && !pair->other->fragile && !(is_held && written->is_work))
        return false;
    if (is_held)
        return level == 0 && pair->one != pair->other && meet_at_all(pair);
    return !may_meet(pair) && (meet_across(pair, level, true) || meet_across(pair, level, false));
}

/* A held load is accel's own doing, and the compiler sees to most within one array. */
static bool spoils_held_load(const struct pair *pair, unsigned level)
{
    bool is_unseen = pair->arrays.written != pair->arrays.other || pair->other->fragile;
    return pair->other->held && is_unseen && !pair->arrays.other->has_rows &&
           makes_level_dependent(pair, level);
}

static bool is_across_arrays(const struct pair *pair, unsigned level)
{
    (void)level;
    return pair->arrays.written != pair->arrays.other && !pair->one->held && !pair->other->held;
}

static bool reads_what_is_written(const struct pair *pair, unsigned level)
{
    (void)level;
    return !pair->other->writes || pair->other->is_atomic;
}

static bool find_partner(struct pair *pair, pair_test *test, unsigned level)
{
    for (unsigned i = 0; i < pair->plan->array_count; i++) {
        const struct plan_array *array = pair->arrays.other = &pair->plan->arrays[i];
        for (unsigned j = 0; j < array->touch_count; j++) {
            pair->other = &array->touches[j];
            if (pair->one->begin < pair->other->end && pair->other->begin < pair->one->end &&
                test(pair, level))
                return true;
        }
    }
    return false;
}

/* Leaves in *pair the first that passes the test, if any does. */
static bool find_pair(struct pair *pair, pair_test *test, unsigned level)
{
    for (unsigned i = 0; i < pair->plan->array_count; i++) {
        const struct plan_array *array = pair->arrays.written = &pair->plan->arrays[i];
        for (unsigned j = 0; j < array->touch_count; j++) {
            pair->one = &array->touches[j];
            if (pair->one->writes && find_partner(pair, test, level))
                return true;
        }
    }
    return false;
}

static void add_other_levels(struct linear_problem *problem, const struct plan_touch *touch,
                             int sign, unsigned level)
{
    for (const struct plan_term *term = touch->terms; term < touch->terms + touch->term_count;
         term++)
        if (term->level != PLAN_NO_LEVEL && term->level < (int)level)
            linear_add(problem, sign * (wide_int)term->stride,
                       (struct interval){term->first, term->last});
}

/* As meet_either_way, but with any indexes at the levels above. */
static bool updates_mix(const struct pair *pair, unsigned level)
{
    for (unsigned is_positive = 0; is_positive < 2; is_positive++) {
        struct linear_problem problem;
        start_problem(&problem, pair, level + 1);
        add_other_levels(&problem, pair->one, 1, level);
        add_other_levels(&problem, pair->other, -1, level);
        add_lead(&problem, pair, level, is_positive);
        if (linear_may_have_solution(&problem))
            return true;
    }
    return false;
}

static bool any_updates(const struct plan *plan, const struct accumulator *accumulator,
                        pair_test *test, unsigned level)
{
    const struct plan_array *array = &plan->arrays[accumulator->array];
    const struct plan_touch *end = array->touches + array->touch_count;
    struct pair pair = {.plan = plan};
    for (pair.one = array->touches; pair.one < end; pair.one++)
        for (pair.other = pair.one; pair.other < end; pair.other++)
            if (pair.one->accumulator == accumulator && pair.other->accumulator == accumulator &&
                pair.one->writes && pair.other->writes && test(&pair, level))
                return true;
    return false;
}

static bool intrudes(const struct pair *pair, unsigned level)
{
    (void)level;
    return (pair->one->accumulator == pair->accumulator) !=
               (pair->other->accumulator == pair->accumulator) &&
           meet_at_all(pair);
}

static bool is_alone(const struct plan *plan, const struct accumulator *accumulator)
{
    return !find_pair(&(struct pair){.plan = plan, .accumulator = accumulator}, intrudes, 0);
}

/* Notes how iterations meet in an accumulator. Returns whether the level should be parallel. */
static bool study_updates(const struct plan *plan, struct accumulator *accumulator, unsigned level)
{
    bool was_shared = accumulator_is_shared(accumulator, level);
    bool meets = !(accumulator->proved >> level & 1) && accumulator->end > 0 &&
                 any_updates(plan, accumulator, meet_either_way, level);
    /* Where copies might not do, the user's word has to. */
    if (meets && !was_shared && (plan->independent >> level & 1))
        meets = is_alone(plan, accumulator);
    bool mixes = meets || (was_shared && any_updates(plan, accumulator, updates_mix, level));
    accumulator->meets |= (unsigned)meets << level;
    accumulator->mixes |= (unsigned)mixes << level;
    /* Consecutive iterations can go to each copy only along one level that has an axis to itself.
     */
    if (accumulator_is_ordered(accumulator) && accumulator->meets &&
        ((was_shared && mixes) || level > 2))
        return false;
    return !meets || was_shared ||
           (nest_level_loop(plan->function, level)->flags & AIR_IS_PARALLEL);
}

unsigned independence_count_levels(const struct plan *plan, struct conflict *conflict)
{
    struct pair pair = {.plan = plan};
    unsigned most = row_overlaps_count_levels(plan, conflict);
    for (unsigned level = 0; level < most; level++) {
        for (unsigned i = 0; i < plan->accumulator_count; i++)
            if (!study_updates(plan, &plan->accumulators[i], level))
                return level;
        bool is_trusted = plan->independent >> level & 1;
        if (find_pair(&pair, is_trusted ? spoils_held_load : makes_level_dependent, level)) {
            *conflict = pair.arrays;
            return level;
        }
    }
    return most;
}

bool independence_arrays_overlap(const struct plan *plan)
{
    return find_pair(&(struct pair){.plan = plan}, is_across_arrays, 0) ||
           row_overlaps_across_arrays(plan);
}

bool independence_is_repeatable(const struct plan *plan)
{
    return !find_pair(&(struct pair){.plan = plan}, reads_what_is_written, 0) &&
           !row_overlaps_across_arrays(plan);
}
