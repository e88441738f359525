/* A directive keeps its last request, since it is mostly given the same ranges again. */
#include "libgomp-offload/ranges/request.h"

#include "libgomp-offload/message.h"
#include "libgomp-offload/support.h"

#include <stdatomic.h>
#include <stdlib.h>

struct directive_state {
    struct request *_Atomic spare;
    _Atomic bool has_complained;
};

static struct directive_state *state_of(struct accel_data *directive)
{
    void *state = __atomic_load_n(&directive->state, __ATOMIC_ACQUIRE);
    if (state)
        return state;
    void *fresh = new_zeroed(1, sizeof(struct directive_state));
    if (__atomic_compare_exchange_n(&directive->state, &state, fresh, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE))
        return fresh;
    free(fresh);
    return state;
}

void request_complain(const struct request *request, const struct section *section,
                      const char *problem)
{
    if (!atomic_exchange(&state_of(request->directive)->has_complained, true))
        say("%s: the range of '%s' %s", request->directive->place, section->range->name, problem);
}

/* Its ranges are empty, and its arrays lie in the same block of memory. */
static struct request *new_request(struct accel_data *directive)
{
    size_t count = directive->range_count, dimension_count = 0;
    for (size_t i = 0; i < count; i++)
        dimension_count += directive->ranges[i].dimension_count;
    struct request *request =
        new_zeroed(1, sizeof *request + count * (sizeof(struct section) + sizeof(struct box)) +
                          dimension_count * sizeof(struct dimension));
    *request = (struct request){directive, count, .sections = (struct section *)(request + 1)};
    request->hulls = (struct box *)(request->sections + count);
    struct dimension *dimensions = (struct dimension *)(request->hulls + count);
    for (size_t i = 0; i < count; dimensions += directive->ranges[i++].dimension_count)
        request->sections[i] = (struct section){&directive->ranges[i], .dimensions = dimensions};
    return request;
}

static void free_sets(struct request *request)
{
    byte_set_free(&request->counted.bytes);
    byte_set_free(&request->once);
    byte_set_free(&request->results);
    byte_set_free(&request->scratch);
}

static void classify(struct request *request, const struct section *section)
{
    enum accel_clause clause = section->range->clause;
    section_add_to(section, clause == ACCEL_ONCE ? &request->once : &request->counted.bytes);
    byte_set_add(&request->results, &section->tables);
    if (clause == ACCEL_OUT || clause == ACCEL_INOUT)
        byte_set_add(&request->results, &section->elements);
    else if (clause == ACCEL_SCRATCH)
        byte_set_add(&request->scratch, &section->elements);
}

static void evaluate(struct request *request)
{
    free_sets(request);
    for (unsigned i = 0; i < request->count; i++) {
        struct section *section = &request->sections[i];
        const char *problem = section_evaluate(section, request->directive->place);
        if (problem)
            request_complain(request, section, problem);
        request->hulls[i] = section_hull(section);
        classify(request, section);
    }
    for (unsigned i = 0; i < request->count; i++)
        if (request->sections[i].range->clause != ACCEL_SCRATCH)
            byte_set_remove(&request->scratch, &request->sections[i].elements);
}

struct request *request_read(struct accel_data *directive, va_list *arguments)
{
    struct request *request = atomic_exchange(&state_of(directive)->spare, NULL);
    request = request ? request : new_request(directive);
    bool is_same = true;
    for (unsigned i = 0; i < request->count; i++)
        is_same &= section_read(&request->sections[i], arguments);
    if (!is_same)
        evaluate(request);
    return request;
}

void request_give_back(struct request *request)
{
    struct request *extra = atomic_exchange(&state_of(request->directive)->spare, request);
    if (!extra)
        return;
    for (unsigned i = 0; i < extra->count; i++)
        section_free(&extra->sections[i]);
    free_sets(extra);
    free(extra);
}
