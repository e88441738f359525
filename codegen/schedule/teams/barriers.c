/* Follows which regions have been read and written since the last barrier.

   PoCL 3.1 miscompiles code in which threads part and then have more than one barrier to go on to.
   So after a site, one comes before any branch or loop that all threads take together. */
#include "codegen/schedule/teams/team.h"

/* A bit stands for all the regions whose ids are alike modulo 64. */
struct regions {
    uint64_t read, written;
};

/* By any thread, and by the first alone. */
struct activity {
    struct regions all, solo;
    bool has_site;
};

static struct regions join_regions(struct regions one, struct regions other)
{
    return (struct regions){one.read | other.read, one.written | other.written};
}

static struct activity join(struct activity one, struct activity other)
{
    return (struct activity){join_regions(one.all, other.all), join_regions(one.solo, other.solo),
                             one.has_site || other.has_site};
}

static bool clash(struct regions one, struct regions other)
{
    return (one.written & (other.read | other.written)) || (one.read & other.written);
}

static struct regions find_regions(const struct air_value *value)
{
    struct regions regions = {0};
    AIR_EACH_NESTED(inner, &value->body)
        if (air_is_access(inner))
            regions = join_regions(regions, find_regions(inner));
    if (air_is_access(value) && !(value->flags & AIR_IS_READONLY))
        *(value->op == AIR_LOAD ? &regions.read : &regions.written) =
            UINT64_C(1) << air_operand(value, 0)->id % 64;
    return regions;
}

static struct activity find_activity(const struct air_value *value)
{
    bool is_solo = value->op == AIR_LOOP && (value->flags & TEAM_SOLO_FLAGS) == TEAM_SOLO_FLAGS;
    struct activity activity = {.has_site = team_has_claimed(value)};
    *(is_solo ? &activity.solo : &activity.all) = find_regions(value);
    return activity;
}

static struct activity walk_body(struct air_function *function, const struct air_body *body,
                                 struct activity pending);

static bool holds_sites(const struct air_value *value)
{
    if (team_has_claimed(value))
        return false;
    AIR_EACH_NESTED(inner, &value->body)
        if (team_has_claimed(inner))
            return true;
    return false;
}

static struct activity pass_value(struct air_function *function, struct air_value *value,
                                  struct activity pending)
{
    if (value->op == AIR_BARRIER) {
        value->flags |= AIR_IS_ORDERED;
        return (struct activity){0};
    }
    struct activity own = find_activity(value);
    bool leads_on = holds_sites(value);
    bool must_wait = leads_on || air_has(value, AIR_ENDS_BLOCK)
                         ? pending.has_site && value->op != AIR_RETURN
                         : clash(own.all, join_regions(pending.all, pending.solo)) ||
                               clash(own.solo, pending.all);
    if (must_wait) {
        struct air_builder builder = air_before(function, value);
        air_add(&builder, AIR_BARRIER, AIR_VOID, 0, NULL)->flags = AIR_IS_ORDERED;
        pending = (struct activity){0};
    }
    return leads_on ? join(pending, walk_body(function, &value->body, join(pending, own)))
                    : join(pending, own);
}

/* A block may follow any earlier one. Returns what may be pending at the end of any. */
static struct activity walk_body(struct air_function *function, const struct air_body *body,
                                 struct activity pending)
{
    struct activity at_ends = {0};
    AIR_EACH_BLOCK(block, body) {
        AIR_EACH_VALUE(value, block)
            pending = pass_value(function, value, pending);
        pending = at_ends = join(at_ends, pending);
    }
    return at_ends;
}

void barriers_add(struct air_function *function)
{
    walk_body(function, &function->body, (struct activity){0});
}
