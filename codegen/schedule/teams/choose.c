#include "codegen/schedule/nest.h"
#include "codegen/schedule/teams/teams.h"

#include <sys/param.h>

enum {
    /* Of local memory, for what threads hand each other. */
    RESERVED_BYTES = 8 << 10,
    MOST_OWN_BYTES = 4096,
    /* A loop that no team could share should be no longer. */
    SHORT_COUNT = 8,
    /* Iterations for each thread, if a team is to be doubled, or its slices. */
    LEAST_SHARE = 16,
    LEAST_SLICED_SHARE = 16,
    /* With fewer, the further launches cost more than they gain. */
    LEAST_SLICES = 4,
};

bool teams_are_possible(const struct plan *plan, const struct kernel_variant *variant,
                        const struct device_limits *limits)
{
    uint64_t own = 0, shared = RESERVED_BYTES;
    AIR_EACH_NESTED(value, &plan->function->body) {
        if (value->op == AIR_ASSERT || value->op == AIR_WORK || nest_is_sized_at_launch(value))
            return false;
        if (value->op == AIR_PRIVATE)
            *(value->flags & AIR_IS_DISTINCT ? &own : &shared) += nest_region_bytes(value);
    }
    return !variant->arrays_overlap && !variant->blocked && own <= MOST_OWN_BYTES &&
           shared <= schedule_local_bytes(limits);
}

/* What the inner loops offer. */
struct prospect {
    double longest;         /* the most iterations that are spread together */
    bool has_serial_loop;   /* a long one, with no such loop in it */
    bool repeats;           /* one lies in a loop that is not spread */
    int lead_of_neighbours; /* accesses that are near along those loops, less those along axis 0 */
};

static double measure_spread(const struct study *study, const struct air_value *loop,
                             struct prospect *prospect)
{
    double count = (double)study_estimate_count(study, loop);
    STUDY_EACH_OWN(inner, study, loop)
    {
        if (inner->op == AIR_LOOP && (inner->flags & AIR_IS_DISTINCT))
            return count * measure_spread(study, inner, prospect);
    }
    struct traffic traffic = study_traffic(study, loop);
    prospect->lead_of_neighbours +=
        (int)(traffic.along_loop + traffic.stores_along_loop) - (int)traffic.along_axis_0;
    return count;
}

static bool is_spread(const struct study *study, const struct air_value *loop)
{
    return (loop->flags & AIR_IS_DISTINCT) ||
           (!study->plan->has_groups && study_only_folds(study, loop));
}

/* Returns whether any loop in `outer`, which may be null, is spread. */
static bool survey(const struct study *study, const struct air_value *outer,
                   struct prospect *prospect)
{
    bool has_spread = false;
    AIR_EACH_NESTED(loop, outer ? &outer->body : &study->plan->function->body) {
        if (!study_is_inner_loop(study, loop) || study_loop_around(study, loop) != outer)
            continue;
        bool spreads = is_spread(study, loop), leads_on = !spreads && survey(study, loop, prospect);
        double count = spreads ? measure_spread(study, loop, prospect) : 0;
        uint64_t own_count = study_count(study, loop);
        prospect->longest = MAX(prospect->longest, count);
        prospect->repeats |= leads_on;
        prospect->has_serial_loop |=
            !spreads && !leads_on && (own_count == 0 || own_count > SHORT_COUNT);
        has_spread |= spreads || leads_on;
    }
    return has_spread;
}

/* The least power of two that leaves each thread no more than its share, within bounds. */
static unsigned count_threads(const struct study *study, double iterations, unsigned share)
{
    unsigned threads = WARP;
    while (threads < USUAL_GROUP_SIZE && threads * share < iterations)
        threads *= 2;
    return MIN(threads, study_largest_group(study));
}

static unsigned count_slices(const struct study *study, const struct prospect *prospect,
                             unsigned threads)
{
    if (prospect->repeats || study->plan->reduction_count ||
        nest_private_bytes(study->plan->function))
        return 1;
    double wanted =
        MIN(study_busy_threads(study) / study_rows(study), prospect->longest / LEAST_SLICED_SHARE) /
        threads;
    unsigned slices = (unsigned)MIN(wanted, (double)MIN(threads, study->limits->max_groups[1]));
    return slices < LEAST_SLICES ? 1 : slices;
}

struct team_size teams_choose(const struct study *study)
{
    struct prospect prospect = {0};
    /* A CPU gains nothing from a team, and PoCL loses stores in some kernels that have one. */
    if (study->limits->takes_turns || !study->facts->has_distinct_loops ||
        !teams_are_possible(study->plan, study->variant, study->limits) ||
        !survey(study, NULL, &prospect))
        return (struct team_size){0};
    if (study->plan->has_groups)
        return (struct team_size){
            count_threads(study, prospect.longest > 0 ? prospect.longest : USUAL_GROUP_SIZE, 1), 1};
    bool lacks_threads = study_rows(study) * WARP < study_busy_threads(study);
    if (plan_has_group_clauses(study->plan) || prospect.has_serial_loop ||
        prospect.longest < WARP || (prospect.lead_of_neighbours <= 0 && !lacks_threads))
        return (struct team_size){0};
    unsigned threads = count_threads(study, prospect.longest, LEAST_SHARE);
    return (struct team_size){threads, count_slices(study, &prospect, threads)};
}
