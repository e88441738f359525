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

static struct loop *new_loop(const struct accel_loop *descriptor, const char *rules)
{
    struct loop *loop = new_zeroed(1, sizeof *loop);
    loop->name = new_text("%s", descriptor->name);
    loop->file = new_text("%s", descriptor->file);
    loop->line = descriptor->line;
    loop->place = new_text("%s:%u: loop '%s'", loop->file, loop->line, loop->name);
    loop->has_rule = choice_find(rules, loop->name, &loop->rule) == CHOICE_FOUND;
    pthread_mutex_init(&loop->lock, NULL);
    return loop;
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
    loop->nest = air_allocate(function, function->block_count, sizeof *loop->nest);
    AIR_EACH_NESTED(value, &function->body) {
        loop->uses_floats |= air_type_is_float(value->type);
        if (value->op == AIR_LOOP)
            loop->nest[loop->nest_size++] = value;
    }
}

static void parse(struct loop *loop, struct accel_loop *descriptor, const uint64_t *slots)
{
    struct air_function *function = routines_read_air(descriptor->air, "its", &loop->failure);
    if (function && routines_link(function, descriptor, slots, &loop->failure))
        adopt(loop, function);
    else if (function)
        air_function_free(function);
}

bool loop_parse(struct loop *loop, struct accel_loop *descriptor, const uint64_t *slots)
{
    if (!loop->is_parsed) {
        pthread_mutex_lock(&loop->lock);
        if (!loop->is_parsed)
            parse(loop, descriptor, slots);
        loop->is_parsed = true;
        pthread_mutex_unlock(&loop->lock);
    }
    return loop->function != NULL;
}

struct plan *loop_take_plan(struct loop *loop)
{
    for (unsigned i = 0; i < LOOP_SPARE_PLANS; i++) {
        struct plan *plan = atomic_exchange(&loop->spare_plans[i], NULL);
        if (plan)
            return plan;
    }
    return plan_new(loop->function);
}

void loop_give_back_plan(struct loop *loop, struct plan *plan)
{
    for (unsigned i = 0; i < LOOP_SPARE_PLANS && plan; i++)
        plan = atomic_exchange(&loop->spare_plans[i], plan);
    plan_free(plan);
}

bool loop_is_news(struct loop *loop, const char *cause)
{
    process_lock();
    struct report *report = loop->reports;
    while (report && strcmp(report->cause, cause) != 0)
        report = report->next;
    if (!report) {
        struct report *added = new_zeroed(1, sizeof *added);
        *added = (struct report){new_text("%s", cause), loop->reports};
        loop->reports = added;
    }
    process_unlock();
    return !report;
}
