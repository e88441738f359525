/* Decides whether iterations may each have their own copy of an array. They may if none reads,
   before writing it, a byte that the loop writes. If the last iteration also writes every byte
   that any does, it alone need write the array itself. */
#include "codegen/analysis/work.h"

#include "codegen/analysis/filling.h"
#include "codegen/analysis/hull.h"
#include "codegen/analysis/sums.h"

/* Returns whether any subscript comes from data. */
static bool scan_array_subscripts(struct analysis *analysis, const struct array *array)
{
    bool has_data = false;
    VECTOR_EACH(access, array->accesses) {
        struct air_value *offset = air_operand(access->value, 1);
        if (is_data(analysis->model, offset)) {
            scan_value(analysis, offset);
            has_data = true;
        }
    }
    return has_data;
}

/* Neither atomics, rows nor routines in other files can be turned to a copy. */
static bool has_plain_accesses(const struct array *array)
{
    VECTOR_EACH(access, array->accesses)
        if ((access->held && access->writes) || access->pointer ||
            (access->value->flags & ~(unsigned)(AIR_IS_HELD | AIR_IS_SPECULATIVE)))
            return false;
    return true;
}

static bool is_loaded_in_nest(const struct array *array)
{
    VECTOR_EACH(access, array->accesses)
        if (!access->held && !access->writes)
            return true;
    return false;
}

/* Whether an inner index can make up for a step of the outer, as in w[k] with k from i on. */
static bool slides(const struct poly *offset, const struct air_value *index)
{
    struct poly stride = poly_stride_of(offset, index);
    struct poly reversed = poly_add(poly_constant(0), -1, stride);
    for (unsigned i = 0; i < offset->count; i++) {
        const struct air_value *atom = offset->terms[i].atom;
        struct poly own = poly_stride_of(offset, atom);
        if (atom && atom != index && (poly_equal(&own, &stride) || poly_equal(&own, &reversed)))
            return true;
    }
    return false;
}

/* Whether some store seems to go to the same places in each iteration. */
static bool is_rewritten(struct analysis *analysis, const struct array *array)
{
    const struct air_value *index = air_loop_index(analysis->loop);
    VECTOR_EACH(access, array->accesses)
        if (access->writes && !is_data(analysis->model, air_operand(access->value, 1)) &&
            (poly_stride_of(&access->offset, index).count == 0 || slides(&access->offset, index)))
            return true;
    return false;
}

static bool follows_load_of_its_place(const struct air_value *store)
{
    for (const struct air_value *load = store->previous; load; load = load->previous)
        if (load->op == AIR_LOAD && air_operand(load, 0) == air_operand(store, 0) &&
            air_operand(load, 1) == air_operand(store, 1))
            return true;
    return false;
}

/* Then nothing fills the array, which a proof would take long to find. */
static bool is_only_updated(const struct array *array)
{
    VECTOR_EACH(access, array->accesses)
        if (access->writes && !follows_load_of_its_place(access->value))
            return false;
    return true;
}

/* Whether nothing can look at the array after the loop, not even a later launch. */
static bool is_dead_afterwards(struct analysis *analysis, const struct array *array,
                               struct filling proof)
{
    VECTOR_EACH(user, analysis->users[array->region->id])
        if (!air_is_access(*user) && (*user)->op != AIR_EXTENT)
            return false;
    VECTOR_EACH(access, array->accesses)
        if (access->held)
            return false;
    return (array->region->flags & AIR_IS_WORK) && is_ruled_out(proof.reads_old);
}

static void forbid(struct analysis *analysis, struct air_value *test, const char *format,
                   const struct array *array)
{
    struct air_builder host = host_builder(analysis);
    require(analysis, air_not(&host, test), air_format(analysis->function, format, array->name));
}

static void make_work(struct analysis *analysis, struct array *array, bool is_kept,
                      struct air_value *reads_old)
{
    array->work = (struct work){.is_work = true, .is_kept = is_kept, .reads_old = reads_old};
    array->proved = air_constant(analysis->function, AIR_I64, 1);
    VECTOR_EACH(candidate, analysis->candidates)
        (*candidate)->is_spoilt |= air_operand((*candidate)->store, 0) == array->region;
}

static const char last_may_not_set_all[] =
    "with these values, the last iteration may not set all of '%s' that the others do; if its "
    "contents are not needed afterwards, add a 'private' clause";

/* A launch in which iterations meet would else be told of `independent`, which is no remedy. */
static void offer_private_at_launch(struct analysis *analysis, const struct array *array,
                                    struct risk loses_last)
{
    struct air_builder host = host_builder(analysis);
    struct air_value *meets = air_binary_constant(&host, AIR_EQ, array->proved, 0);
    if (!(analysis->loop->flags & AIR_IS_INDEPENDENT))
        forbid(analysis, air_binary(&host, AIR_AND, meets, loses_last.test), last_may_not_set_all,
               array);
}

struct finding treat_as_work(struct analysis *analysis, struct array *array, struct finding finding)
{
    bool is_suspect = is_rewritten(analysis, array) && !air_is_constant(array->proved, 1);
    if (array->work.is_work || (!finding.cause.text && !is_suspect) || !is_loaded_in_nest(array) ||
        !has_plain_accesses(array) || is_only_updated(array))
        return finding;
    struct filling proof = prove_filled(analysis, array, analysis->loop);
    if (finding.cause.text && !is_riskless(proof) && scan_array_subscripts(analysis, array))
        proof = prove_filled(analysis, array, analysis->loop);
    bool is_kept = !is_dead_afterwards(analysis, array, proof);
    struct risk loses_last = is_kept ? proof.loses_last : known_risk(analysis, false);
    if (!finding.cause.text && is_ruled_out(proof.depends))
        offer_private_at_launch(analysis, array, loses_last);
    /* Where the iterations may never meet, a test at the launch must not make matters worse. */
    if (proof.depends.is_usual ||
        (!finding.cause.text && !(is_ruled_out(proof.depends) && is_ruled_out(loses_last))))
        return finding;
    if (loses_last.is_usual && !is_ruled_out(proof.depends))
        return finding;
    if (loses_last.is_usual) {
        finding.cause.text = air_format(
            analysis->function,
            "iterations share the work array '%s', and the last may not set all that "
            "the others do; if its contents are not needed afterwards, add 'private(%s[0:LENGTH])'",
            array->name, array->name);
        return finding;
    }
    forbid(analysis, proof.depends.test,
           "with these values, an iteration may read a part of '%s' that an earlier one wrote",
           array);
    forbid(analysis, loses_last.test, last_may_not_set_all, array);
    make_work(analysis, array, is_kept, proof.reads_old.test);
    return (struct finding){0};
}

/* Whether a span that is not empty goes beyond a range. */
static struct air_value *exceeds(struct analysis *analysis, struct range span, struct range range)
{
    struct air_builder host = host_builder(analysis);
    if (!span.least)
        return air_constant(analysis->function, AIR_I1, 1);
    struct air_value *is_outside =
        air_binary(&host, AIR_OR, air_binary(&host, AIR_SLT, span.least, range.least),
                   air_binary(&host, AIR_SLT, range.most, span.most));
    return air_binary(&host, AIR_AND, is_outside,
                      air_binary(&host, AIR_SLT, span.least, span.most));
}

static struct finding finding_at(const struct air_value *loop, const char *text)
{
    return (struct finding){.cause = {loop->position, text}};
}

static struct finding take_private_clause(struct analysis *analysis, struct array *array,
                                          struct range range)
{
    if (!has_plain_accesses(array))
        return finding_at(analysis->loop,
                          air_format(analysis->function,
                                     "a private range of '%s' cannot be passed to a routine or "
                                     "updated atomically; declare an array inside the loop instead",
                                     array->name));
    forbid(analysis, exceeds(analysis, work_span(analysis, array, false, true), range),
           "it may write '%s' outside the range in its 'private' clause; widen that range", array);
    make_work(analysis, array, false,
              exceeds(analysis, work_span(analysis, array, true, false), range));
    return (struct finding){0};
}

/* Whether the last iteration of the nest runs the last of `loop`, if any iteration runs `loop`. */
static bool ends_the_nest(struct analysis *analysis, const struct air_value *loop)
{
    const struct context *context = context_of(analysis->model, loop->body.first);
    return context->is_box && context->when.exact;
}

static struct finding test_inner_level(struct analysis *analysis, struct air_value *loop,
                                       struct array *array)
{
    struct air_builder host = host_builder(analysis);
    struct finding shared =
        finding_at(loop, air_format(analysis->function, "its iterations share '%s'", array->name));
    VECTOR_EACH(user, analysis->users[array->region->id])
        if (is_variant(analysis, *user) && !air_is_inside(*user, loop))
            return shared;
    struct filling proof = prove_filled(analysis, array, loop);
    struct air_value *fails = proof.reads_old.test;
    if (array->work.is_kept)
        fails = air_binary(&host, AIR_OR, fails, proof.loses_last.test);
    if (proof.reads_old.is_usual ||
        (array->work.is_kept && (proof.loses_last.is_usual || !ends_the_nest(analysis, loop))))
        return shared;
    if (!air_is_constant(fails, 0))
        loop->flags &= ~(unsigned)AIR_IS_INDEPENDENT;
    struct air_value *holds = air_convert(&host, AIR_ZEXT, AIR_I64, air_not(&host, fails));
    array->proved = air_binary(&host, AIR_OR, array->proved,
                               air_binary_constant(&host, AIR_SHL, holds, analysis->levels.count));
    return (struct finding){0};
}

bool is_work_array(struct analysis *analysis, const struct array *array)
{
    return array->work.is_work ||
           (array->is_written && extent_of(analysis, array->region, AIR_IS_WORK).least);
}

struct finding test_work_array(struct analysis *analysis, struct air_value *loop,
                               struct array *array)
{
    if (loop != analysis->loop)
        return test_inner_level(analysis, loop, array);
    return take_private_clause(analysis, array, extent_of(analysis, array->region, AIR_IS_WORK));
}
