#include "codegen/analysis/tickets.h"

#include "codegen/air/atomic.h"

#include <stdlib.h>

/* The constant that an atomic adds to an integer, or 0. */
static int64_t step_of(const struct air_value *value)
{
    if (!air_is_atomic_of(value, ATOMIC_ADD) || air_type_is_float(value->type) || value->number < 4)
        return 0;
    const struct air_value *amount = air_operand(value, 2);
    int64_t step = amount->op == AIR_CONST ? air_signed(amount->type, amount->number) : 0;
    return step == (int32_t)step ? step : 0;
}

static bool may_change_counter(const struct air_value *value, const struct air_value *ticket)
{
    if (value->op != AIR_STORE || air_is_atomic_of(value, ATOMIC_LOAD) ||
        air_operand(value, 0) != air_operand(ticket, 0))
        return false;
    const struct air_value *one = air_operand(value, 1), *other = air_operand(ticket, 1);
    return one->op != AIR_CONST || other->op != AIR_CONST ||
           one->number - other->number < ticket->number ||
           other->number - one->number < value->number;
}

bool is_ticket(const struct analysis *analysis, const struct air_value *value)
{
    if (!step_of(value))
        return false;
    VECTOR_EACH(user, analysis->users[air_operand(value, 0)->id])
        if (may_change_counter(*user, value) &&
            ((*user)->number != value->number || step_of(*user) * step_of(value) <= 0))
            return false;
    return true;
}

bool draws_tickets(const struct analysis *analysis, const struct air_value *access)
{
    if (!air_is_atomic(access))
        return false;
    VECTOR_EACH(user, analysis->users[air_operand(access, 0)->id])
        if (is_ticket(analysis, *user) && analysis->users[(*user)->id].count)
            return true;
    return false;
}

/* Where a ticket of 32 bits, and all that it claims, fits its type. */
static isl_set *fitting(struct model *model, struct air_value *ticket)
{
    struct poly self = poly_variable(ticket, true);
    int64_t margin = llabs(step_of(ticket));
    if (ticket->type != AIR_I32)
        return always(model, true).set;
    return both(at_most(model, poly_constant(INT32_MIN + margin), self),
                at_most(model, self, poly_constant(INT32_MAX - margin)))
        .set;
}

/* Where `later` lies beyond all that `earlier` claimed. Either may be of the second iteration. */
static isl_set *drawn_in_order(struct model *model, struct air_value *earlier,
                               const struct air_value *earlier_loop, struct air_value *later,
                               const struct air_value *later_loop)
{
    struct poly end = poly_add(poly_variable(earlier, true), step_of(earlier), poly_constant(1));
    return (step_of(earlier) > 0 ? isl_pw_aff_le_set : isl_pw_aff_ge_set)(
        isl_pw_aff_from_aff(model_affine(model, end, earlier_loop)),
        isl_pw_aff_from_aff(model_affine(model, poly_variable(later, true), later_loop)));
}

/* Those that the set mentions, from counters that all iterations of `loop` share. */
static air_values tickets_in(struct analysis *analysis, const struct air_value *loop, isl_set *set)
{
    air_values tickets = {0};
    for (int i = 0; i < isl_set_dim(set, isl_dim_param); i++) {
        struct air_value *value = model_parameter(set, i);
        if (!is_ticket(analysis, value) || !air_is_inside(value, loop) ||
            air_is_inside(air_operand(value, 1), loop))
            continue;
        bool is_new = true;
        VECTOR_EACH(earlier, tickets)
            is_new &= *earlier != value;
        if (is_new)
            VECTOR_PUSH(analysis->function, tickets, value);
    }
    return tickets;
}

isl_set *with_distinct_tickets(struct analysis *analysis, const struct air_value *loop,
                               isl_set *meetings)
{
    air_values tickets = tickets_in(analysis, loop, meetings);
    VECTOR_EACH(ticket, tickets) {
        isl_set *fits = fitting(analysis->model, *ticket);
        meetings = isl_set_intersect(meetings, model_in_second_iteration(isl_set_copy(fits), loop));
        meetings = isl_set_intersect(meetings, fits);
    }
    VECTOR_EACH(first, tickets)
        VECTOR_EACH(second, tickets)
            if (air_operand(*first, 0) == air_operand(*second, 0) &&
                air_operand(*first, 1) == air_operand(*second, 1))
                meetings = isl_set_intersect(
                    meetings,
                    isl_set_union(drawn_in_order(analysis->model, *first, NULL, *second, loop),
                                  drawn_in_order(analysis->model, *second, loop, *first, NULL)));
    return meetings;
}

/* The most that one addition moves its counter in a launch, or null. */
static struct air_value *most_gained(struct analysis *analysis, const struct air_value *addition)
{
    struct model *model = analysis->model;
    struct air_builder host = host_builder(analysis);
    struct air_value *zero = air_constant(host.function, AIR_I64, 0);
    struct air_value *total = air_constant(host.function, AIR_I64, llabs(step_of(addition)));
    for (struct air_value *loop = air_enclosing_loop(addition); loop;
         loop = air_enclosing_loop(loop)) {
        struct air_value *count = air_operand(loop, 0);
        if (!air_loop_is_counted(loop) || is_data(model, count))
            return NULL;
        count = range_of(model, context_of(model, loop->block), linear_value(model, count)).most;
        if (!count)
            return NULL;
        total = checked(&host, AIR_MUL, total, air_binary(&host, AIR_SMAX, count, zero));
    }
    return total;
}

struct range ticket_range(struct analysis *analysis, const struct air_value *ticket,
                          struct range first)
{
    struct air_builder host = host_builder(analysis);
    int64_t step = step_of(ticket);
    struct air_value *gain = air_constant(host.function, AIR_I64, (uint64_t)-llabs(step));
    VECTOR_EACH(user, analysis->users[air_operand(ticket, 0)->id]) {
        if (!may_change_counter(*user, ticket))
            continue;
        struct air_value *own = most_gained(analysis, *user);
        if (!own)
            return (struct range){0};
        gain = checked(&host, AIR_ADD, gain, own);
    }
    struct air_value **end = step > 0 ? &first.most : &first.least;
    *end = checked(&host, step > 0 ? AIR_ADD : AIR_SUB, *end, gain);
    require(analysis,
            air_binary(&host, AIR_EQ, *end, air_wrap(&host, true, 8 * ticket->number, *end)),
            air_format(host.function, "the counter '%s' might overflow", ticket->text));
    return first;
}
