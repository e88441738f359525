/* A loop's record hangs from its descriptor. After the first launch, reaching it takes no lock. */
#include "libgomp-offload/loop.h"

#include "libgomp-offload/process.h"
#include "libgomp-offload/routines.h"
#include "libgomp-offload/settings.h"
#include "libgomp-offload/support.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct report {
    const char *cause;
    struct report *next;
};

static struct loop *new_record(char *name, const char *file, unsigned line)
{
    struct loop *loop = new_zeroed(1, sizeof *loop);
    loop->name = name;
    loop->file = file;
    loop->line = line;
    loop->place = new_text("%s:%u: loop '%s'", file, line, name);
    loop->origin = loop;
    pthread_mutex_init(&loop->lock, NULL);
    return loop;
}

static struct loop *new_loop(const struct accel_loop *descriptor, const char *rules)
{
    struct loop *loop = new_record(new_text("%s", descriptor->name),
                                   new_text("%s", descriptor->file), descriptor->line);
    loop->has_rule = choice_find(rules, loop->name, &loop->rule) == CHOICE_FOUND;
    return loop;
}

struct loop *loop_new_alias(struct loop *origin, const struct label *label, char *name,
                            const struct choice *rule)
{
    struct loop *alias = new_record(name, origin->file, origin->line);
    alias->has_rule = rule != NULL;
    if (rule)
        alias->rule = *rule;
    alias->origin = origin;
    alias->label = label;
    alias->next_alias = origin->next_alias;
    origin->next_alias = alias;
    return alias;
}

struct loop *loop_of(struct accel_loop *descriptor)
{
    struct loop *loop = __atomic_load_n(&descriptor->state, __ATOMIC_ACQUIRE);
    if (loop)
        return loop;
    const char *rules = settings_get()->device_rules;
    process_lock();
    loop = descriptor->state;
    if (!loop) {
        loop = new_loop(descriptor, rules);
        __atomic_store_n(&descriptor->state, loop, __ATOMIC_RELEASE);
    }
    process_unlock();
    return loop;
}

static void adopt(struct loop *loop, struct air_function *function)
{
    loop->function = function;
    loop->payload = payload_find(function);
    loop->effort = effort_model_new(function);
    loop->is_fast_math = air_outer_loop(function)->flags & AIR_IS_FAST_MATH;
    AIR_EACH_NESTED(value, &function->body)
        loop->uses_floats |= air_type_is_float(value->type);
}

static void parse(struct loop *loop, struct accel_loop *descriptor, const uint64_t *slots)
{
    struct air_function *function = routines_read_air(descriptor->air, "its", &loop->failure);
    if (function && routines_link(function, descriptor, slots, &loop->failure))
        adopt(loop, function);
    else if (function)
        air_function_free(function);
}

static void share_parse(struct loop *alias, struct accel_loop *descriptor, const uint64_t *slots)
{
    struct loop *origin = alias->origin;
    loop_parse(origin, descriptor, slots);
    alias->function = origin->function;
    alias->failure = origin->failure;
    alias->uses_floats = origin->uses_floats;
    alias->payload = origin->payload;
    alias->is_fast_math = origin->is_fast_math;
    alias->effort = origin->effort;
}

bool loop_parse(struct loop *loop, struct accel_loop *descriptor, const uint64_t *slots)
{
    if (!loop->is_parsed) {
        pthread_mutex_lock(&loop->lock);
        if (!loop->is_parsed)
            (loop->origin == loop ? parse : share_parse)(loop, descriptor, slots);
        loop->is_parsed = true;
        pthread_mutex_unlock(&loop->lock);
    }
    return loop->function != NULL;
}

struct plan *loop_take_plan(struct loop *loop)
{
    for (unsigned i = 0; i < LOOP_SPARE_PLANS; i++) {
        struct plan *plan = atomic_exchange(&loop->origin->spare_plans[i], NULL);
        if (plan)
            return plan;
    }
    return plan_new(loop->function);
}

void loop_give_back_plan(struct loop *loop, struct plan *plan)
{
    for (unsigned i = 0; i < LOOP_SPARE_PLANS && plan; i++)
        plan = atomic_exchange(&loop->origin->spare_plans[i], plan);
    plan_free(plan);
}

bool loop_is_news(struct loop *loop, const char *cause)
{
    process_lock();
    struct report *report = loop->origin->reports;
    while (report && strcmp(report->cause, cause) != 0)
        report = report->next;
    if (!report) {
        struct report *added = new_zeroed(1, sizeof *added);
        *added = (struct report){new_text("%s", cause), loop->origin->reports};
        loop->origin->reports = added;
    }
    process_unlock();
    return !report;
}
