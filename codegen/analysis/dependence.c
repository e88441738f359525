/* For each pair of accesses to one array, isl finds the launches in which two iterations meet. If
   that is every launch to speak of, the user is told now. Otherwise the plan tests for it. */
#include "codegen/analysis/dependence.h"

#include "codegen/analysis/rows.h"
#include "codegen/analysis/starts.h"
#include "codegen/analysis/subscripts.h"
#include "codegen/analysis/sums.h"
#include "codegen/analysis/tickets.h"
#include "codegen/analysis/work.h"

enum { MOST_ACCESSES = 400, MOST_PAIR_TESTS = 600, SHORT_COUNT = 8, DEEPEST_SUBSCRIPT = 16 };

struct pair {
    struct analysis *analysis;
    struct air_value *loop;
    const struct array *array;
    const struct layout *layout; /* of the array, then of its table of pointers, and so on */
    const struct access *write, *other;
};

/* An access outside the loop is repeated by each of its threads, so it meets every iteration. */
static bool is_in_loop(const struct pair *pair)
{
    return air_is_inside(pair->write->value, pair->loop) &&
           air_is_inside(pair->other->value, pair->loop);
}

/* In rows, two accesses meet only if they load their pointers from the same place. Sets *tables to
   the pair of those loads, whose parts live in the function, if there are such. */
static bool find_tables(const struct pair *pair, struct pair *tables)
{
    if (!pair->write->pointer || !pair->other->pointer)
        return false;
    struct analysis *analysis = pair->analysis;
    struct access *loads = air_allocate(analysis->function, 2, sizeof *loads);
    loads[0] = access_of(analysis, pair->write->pointer);
    loads[1] = access_of(analysis, pair->other->pointer);
    struct array *table = array_of(analysis, pair->write->pointer);
    *tables = (struct pair){analysis, pair->loop, table, pair->layout + 1, loads, loads + 1};
    return true;
}

/* The usual case, which needs no isl: on some axis, both follow the index and nothing else. */
static bool is_plainly_apart(const struct pair *pair)
{
    uint64_t bytes = pair->write->value->number > pair->other->value->number
                         ? pair->write->value->number
                         : pair->other->value->number;
    for (unsigned axis = 0; is_in_loop(pair) && axis < pair->layout->strides.count; axis++) {
        struct poly one = subscript_of(pair->layout, pair->write, axis);
        struct poly other = subscript_of(pair->layout, pair->other, axis);
        int64_t step = 0;
        bool follows_index = poly_equal(&one, &other);
        for (unsigned i = 0; i < one.count; i++) {
            if (one.terms[i].atom == air_loop_index(pair->loop))
                step = one.terms[i].coefficient;
            else if (one.terms[i].atom && air_is_inside(one.terms[i].atom, pair->loop))
                follows_index = false;
        }
        if (follows_index && (uint64_t)common_divisor(step, 0) >= (axis ? 1 : bytes))
            return true;
    }
    struct pair tables;
    return find_tables(pair, &tables) && is_plainly_apart(&tables);
}

static bool depends_on(const struct air_value *value, const struct air_value *index, unsigned depth)
{
    for (unsigned i = 0; depth < DEEPEST_SUBSCRIPT && i < value->operand_count; i++)
        if (air_is_inside(value, air_enclosing_loop(index)) &&
            depends_on(air_operand(value, i), index, depth + 1))
            return true;
    return value == index;
}

/* An atomic's result comes from memory too. */
static bool is_scattered(const struct access *access, const struct air_value *loop)
{
    for (unsigned i = 0; i < access->offset.count; i++) {
        const struct air_value *atom = access->offset.terms[i].atom;
        while (atom && (atom->op == AIR_ZEXT || atom->op == AIR_SWRAP))
            atom = air_operand(atom, 0);
        if (atom && air_is_access(atom) &&
            depends_on(air_operand(atom, 1), air_loop_index(loop), 0))
            return true;
    }
    return false;
}

static bool are_scattered(const struct pair *pair)
{
    struct pair tables;
    return (is_scattered(pair->write, pair->loop) && is_scattered(pair->other, pair->loop)) ||
           (find_tables(pair, &tables) && are_scattered(&tables));
}

/* The directive vouches for stores such as a[index[i]] = x, and for nothing else. */
static bool is_vouched_for(const struct pair *pair)
{
    return (pair->loop->flags & AIR_IS_PARALLEL) && !pair->array->is_read && are_scattered(pair);
}

/* When `access` runs, with all that is known of the atoms in its offset. */
static struct condition instances_of(struct model *model, const struct access *access)
{
    struct condition instances = condition_copy(access->context->when);
    instances.set = model_mention_atoms(instances.set, &access->offset);
    return with_definitions(model, instances, false);
}

/* Where `first`, in one iteration, minus `second`, in the other, lies from `least` to `most`. */
static isl_set *differ_by(const struct pair *pair, struct poly first, struct poly second,
                          int64_t least, int64_t most)
{
    struct model *model = pair->analysis->model;
    isl_set *set = always(model, true).set;
    for (int64_t sign = -1; sign <= 1; sign += 2) {
        struct poly moved = poly_add(second, sign < 0 ? least : most, poly_constant(1));
        isl_pw_aff *one = isl_pw_aff_from_aff(model_affine(model, first, NULL));
        isl_pw_aff *other = isl_pw_aff_from_aff(model_affine(model, moved, pair->loop));
        set =
            isl_set_intersect(set, (sign < 0 ? isl_pw_aff_ge_set : isl_pw_aff_le_set)(one, other));
    }
    return set;
}

/* When the two reach the same bytes, in whatever iterations. */
static struct condition overlaps_of(const struct pair *pair)
{
    struct model *model = pair->analysis->model;
    struct condition second = instances_of(model, pair->other);
    second.set = model_in_second_iteration(second.set, pair->loop);
    struct condition meetings = both(instances_of(model, pair->write), second);
    for (unsigned axis = 0; axis < pair->layout->strides.count; axis++) {
        int64_t least = axis ? 0 : 1 - (int64_t)pair->write->value->number;
        int64_t most = axis ? 0 : (int64_t)pair->other->value->number - 1;
        meetings.set = isl_set_intersect(
            meetings.set, differ_by(pair, subscript_of(pair->layout, pair->write, axis),
                                    subscript_of(pair->layout, pair->other, axis), least, most));
    }
    struct pair tables;
    return find_tables(pair, &tables) ? both(meetings, overlaps_of(&tables)) : meetings;
}

static struct condition meetings_of(const struct pair *pair)
{
    struct condition meetings = overlaps_of(pair);
    struct poly index = poly_variable(air_loop_index(pair->loop), true);
    meetings.set = with_distinct_tickets(pair->analysis, pair->loop, meetings.set);
    if (is_in_loop(pair))
        meetings.set = with_starts_in_order(
            pair->analysis->model,
            isl_set_subtract(meetings.set, differ_by(pair, index, index, 0, 0)), pair->loop);
    return meetings;
}

static struct condition with_counts_from(struct model *model, struct condition launches,
                                         const struct air_value *access, int64_t least)
{
    for (struct air_value *loop = air_enclosing_loop(access); loop;
         loop = air_enclosing_loop(loop)) {
        struct air_value *count = air_operand(loop, 0);
        if (count->op != AIR_CONST && !is_variant(model->analysis, count))
            launches =
                both(launches, at_most(model, poly_constant(least), linear_value(model, count)));
    }
    return launches;
}

/* The launches in which a set is not empty, and perhaps more. */
static isl_set *launches_of(struct model *model, isl_set *set)
{
    isl_set *exact = exactly_without_atoms(model, isl_set_copy(set));
    return exact ? isl_set_remove_divs(exact) : without_atoms(model, isl_set_copy(set), NULL);
}

/* Whether the pair meets in every launch whose loops run `least` times or more. Takes the set. */
static bool covers_launches(const struct pair *pair, isl_set *meetings, int64_t least)
{
    struct model *model = pair->analysis->model;
    meetings = exactly_without_atoms(model, meetings);
    if (!meetings || !model_begin_attempt(model)) {
        isl_set_free(meetings);
        return false;
    }
    struct condition launches = {isl_set_universe(isl_set_get_space(meetings)), true};
    launches = with_counts_from(model, launches, pair->write->value, least);
    launches = with_counts_from(model, launches, pair->other->value, least);
    launches = with_definitions(model, launches, true);
    bool covers = isl_set_is_empty(launches.set) == isl_bool_false &&
                  isl_set_is_subset(launches.set, meetings) == isl_bool_true;
    isl_set_free(launches.set);
    isl_set_free(meetings);
    return model_end_attempt(model) && covers;
}

/* Keeps the meetings in the first two iterations of each loop inside the tested one. */
static isl_set *early_in_inner_loops(const struct pair *pair, isl_set *meetings)
{
    for (int i = 0; i < isl_set_dim(meetings, isl_dim_param); i++) {
        const struct air_value *value = model_parameter(meetings, i);
        const struct air_value *loop = air_enclosing_loop(value);
        if (loop && air_is_inside(loop, pair->loop) && value == air_loop_index(loop))
            meetings = isl_set_upper_bound_si(meetings, isl_dim_param, (unsigned)i, 1);
    }
    return meetings;
}

/* With rows of a fixed length, a long enough loop always runs from one row into the next. No
   program is meant that way, so only what happens in short loops too counts as certain. */
static bool is_unconditional(const struct pair *pair, isl_set *meetings)
{
    return covers_launches(pair, isl_set_copy(meetings), 2) ||
           covers_launches(pair, early_in_inner_loops(pair, isl_set_copy(meetings)), SHORT_COUNT);
}

static struct finding describe(const struct pair *pair, bool is_proved)
{
    struct air_function *function = pair->analysis->function;
    const struct air_value *write = pair->write->value, *other = pair->other->value;
    const char *name = pair->array->name;
    const char *format =
        write->op == AIR_ALIAS || other->op == AIR_ALIAS
            ? "'%s' is assigned in the loop and also used by a function that it calls; pass it as "
              "an argument instead"
        : is_proved ? "iterations depend on each other through '%s'; write the results to another "
                      "array, or mark a different loop of the nest"
                    : MAY_DEPEND;
    const char *action = pair->other->writes ? "writes" : "reads";
    return (struct finding){
        {pair->loop->position, air_format(function, format, name)},
        {{write->position, air_format(function, "one iteration writes '%s' here", name)},
         {other->position, air_format(function, "and another %s%s the same element here",
                                      is_proved ? "" : "possibly ", action)}}};
}

/* Adds to *collides when the pair meets. */
static struct finding test_pair(const struct pair *pair, struct air_value **collides)
{
    struct finding finding = {0};
    bool is_held = pair->write->held || pair->other->held;
    bool are_atomic = pair->write->value->flags & pair->other->value->flags & AIR_IS_ATOMIC;
    if (are_atomic || (is_held && pair->loop != pair->analysis->loop) ||
        (pair->write == pair->other && is_held) || is_plainly_apart(pair) || is_vouched_for(pair))
        return finding;
    struct model *model = pair->analysis->model;
    struct air_builder host = host_builder(pair->analysis);
    model->pair_tests++;
    struct condition meetings = meetings_of(pair);
    if (isl_set_is_empty(meetings.set) == isl_bool_false) {
        if (is_unconditional(pair, meetings.set))
            finding = describe(pair, meetings.exact);
        else
            *collides = air_binary(&host, AIR_OR, *collides,
                                   build_test(model, launches_of(model, meetings.set)));
    }
    isl_set_free(meetings.set);
    return finding;
}

/* Fills in `layouts` as struct pair has them. Returns whether all are unambiguous. */
static struct air_value *lay_out(struct analysis *analysis, struct array *array,
                                 struct layout *layouts)
{
    struct air_builder host = host_builder(analysis);
    const struct air_value *pointer = array->accesses.items[0].pointer;
    *layouts = layout_of(analysis, array);
    if (!array->is_unambiguous)
        array->is_unambiguous = layout_is_unambiguous(analysis, layouts, array);
    if (!pointer)
        return array->is_unambiguous;
    return air_binary(&host, AIR_AND, array->is_unambiguous,
                      lay_out(analysis, array_of(analysis, pointer), layouts + 1));
}

/* Whether each iteration seems to have a stretch of its own, which data places or ends: a row of a
   sparse matrix, or the used part of a row of fixed length. */
static bool suggests_segments(struct analysis *analysis, const struct access *access)
{
    bool follows_outer = false, has_load = false, has_data_count = false;
    for (unsigned i = 0; i < access->offset.count; i++) {
        const struct air_value *atom = access->offset.terms[i].atom;
        const struct air_value *loop = atom ? air_enclosing_loop(atom) : NULL;
        follows_outer |= atom == air_loop_index(analysis->loop);
        has_load |= loop && atom->op == AIR_LOAD;
        has_data_count |=
            loop && atom == air_loop_index(loop) && is_data(analysis->model, air_operand(loop, 0));
    }
    return follows_outer + has_load + has_data_count >= 2;
}

static bool is_written_in_segments(struct analysis *analysis, const struct array *array)
{
    VECTOR_EACH(access, array->accesses)
        if (access->held || access->pointer ||
            (access->writes && !suggests_segments(analysis, access)))
            return false;
    return true;
}

/* Leaves it to the launch to survey such stretches, and see that they are apart. */
static bool treat_as_segments(struct analysis *analysis, struct array *array)
{
    if (!is_written_in_segments(analysis, array))
        return false;
    drop_candidates(array);
    array->has_segments = true;
    array->proved = air_constant(analysis->function, AIR_I64, 1);
    return true;
}

/* Updates along the rows of a sparse matrix hardly ever meet, and copies would be costly. */
static bool is_better_surveyed(const struct pair *pair)
{
    const struct air_value *count = air_operand(air_enclosing_loop(pair->write->value), 0);
    return pair->loop == pair->analysis->loop && !(pair->loop->flags & AIR_IS_INDEPENDENT) &&
           is_data(pair->analysis->model, count) &&
           is_written_in_segments(pair->analysis, pair->array);
}

/* Past the limits nothing is proved, so each launch compares the touches. */
static struct finding test_unless_too_many(const struct pair *pair, struct air_value **collides)
{
    if (pair->array->accesses.count <= MOST_ACCESSES &&
        pair->analysis->model->pair_tests <= MOST_PAIR_TESTS)
        return test_pair(pair, collides);
    *collides = air_constant(pair->analysis->function, AIR_I1, 1);
    return (struct finding){0};
}

/* Updates by one operator may meet, so they have an outcome of their own. */
static struct finding test_updates(const struct pair *pair, struct candidate *candidate)
{
    if (air_is_constant(candidate->collides, 1))
        return (struct finding){0};
    struct finding finding = test_unless_too_many(pair, &candidate->collides);
    if (finding.cause.text && !is_better_surveyed(pair) &&
        accept_meetings(pair->analysis, candidate, pair->loop))
        return (struct finding){0};
    return finding;
}

struct air_value *array_is_unambiguous(struct analysis *analysis, struct array *array)
{
    return lay_out(analysis, array, (struct layout[DEEPEST_ROWS + 1]){0});
}

void note_proof(struct analysis *analysis, struct array *array, struct air_value *holds)
{
    struct air_builder host = host_builder(analysis);
    struct air_value *bit = air_binary_constant(
        &host, AIR_SHL, air_convert(&host, AIR_ZEXT, AIR_I64, holds), analysis->levels.count);
    array->proved = air_binary(&host, AIR_OR, array->proved, bit);
    note_apartness(analysis, array);
}

static struct finding test_array(struct analysis *analysis, struct air_value *loop,
                                 struct array *array)
{
    struct air_builder host = host_builder(analysis);
    struct layout layouts[DEEPEST_ROWS + 1] = {0};
    struct air_value *is_unambiguous = lay_out(analysis, array, layouts);
    struct air_value *collides = air_constant(host.function, AIR_I1, 0);
    bool needs_pairs = !layout_separates(layouts, array, loop);
    VECTOR_EACH(write, array->accesses)
        VECTOR_EACH(other, array->accesses) {
            if (!needs_pairs || !write->writes || (other->writes && other < write) ||
                model_gave_up(analysis->model))
                continue;
            struct pair pair = {analysis, loop, array, layouts, write, other};
            struct finding finding = {0};
            if (write->candidate && write->candidate == other->candidate)
                finding = test_updates(&pair, write->candidate);
            else if (!(loop->flags & AIR_IS_INDEPENDENT))
                finding = test_unless_too_many(&pair, &collides);
            if (finding.cause.text)
                return finding;
        }
    note_proof(analysis, array,
               air_binary(&host, AIR_AND, is_unambiguous, air_not(&host, collides)));
    return (struct finding){0};
}

struct finding test_level(struct analysis *analysis, struct air_value *loop)
{
    struct finding finding = {0};
    /* A reduction is no dependence, so `independent` does not rule one out. */
    bool is_trusted = loop->flags & AIR_IS_INDEPENDENT;
    VECTOR_EACH(array, analysis->arrays) {
        if (finding.cause.text)
            break;
        if (is_work_array(analysis, array))
            finding = test_work_array(analysis, loop, array);
        else if (is_trusted ? has_candidates(array) : array->is_written)
            finding = test_array(analysis, loop, array);
        if (loop == analysis->loop)
            finding = treat_as_work(analysis, array, finding);
        if (finding.cause.text && loop == analysis->loop && !is_work_array(analysis, array) &&
            treat_as_segments(analysis, array))
            finding = (struct finding){0};
    }
    return finding;
}

/* A group adds these atomically. */
static bool are_counts(const struct pair *pair)
{
    const struct candidate *candidate = pair->write->candidate;
    return candidate && candidate == pair->other->candidate && candidate->always_meets &&
           candidate->update.kind == REDUCE_ADD && candidate->store->number >= sizeof(uint32_t) &&
           !air_type_is_float(air_operand(candidate->store, 2)->type);
}

/* A loop that is not marked gets only the tests that need no isl. */
static struct finding test_inner_pair(const struct pair *pair, struct air_value **collides)
{
    if (!(pair->loop->flags & AIR_IS_PARALLEL))
        return is_plainly_apart(pair) ? (struct finding){0} : describe(pair, false);
    return are_counts(pair) ? (struct finding){0} : test_unless_too_many(pair, collides);
}

static struct array part_within(struct analysis *analysis, const struct array *array,
                                const struct air_value *loop)
{
    struct array part = {array->region, .name = array->name};
    VECTOR_EACH(access, array->accesses)
        if (air_is_inside(access->value, loop)) {
            VECTOR_PUSH(analysis->function, part.accesses, *access);
            part.is_written |= access->writes;
            part.is_read |= !access->writes || array->has_atomics;
        }
    return part;
}

struct finding test_inner_loop(struct analysis *analysis, struct air_value *loop,
                               struct array *array, struct air_value **holds)
{
    struct air_builder host = host_builder(analysis);
    struct array part = part_within(analysis, array, loop);
    if (!part.is_written || (loop->flags & AIR_IS_INDEPENDENT))
        return (struct finding){0};
    struct layout layouts[DEEPEST_ROWS + 1] = {0};
    struct air_value *is_unambiguous = lay_out(analysis, array, layouts);
    struct air_value *collides = air_constant(host.function, AIR_I1, 0);
    bool needs_pairs = !layout_separates(layouts, &part, loop);
    VECTOR_EACH(write, part.accesses)
        VECTOR_EACH(other, part.accesses) {
            if (!needs_pairs || !write->writes || (other->writes && other < write))
                continue;
            struct pair pair = {analysis, loop, &part, layouts, write, other};
            struct finding finding = test_inner_pair(&pair, &collides);
            if (finding.cause.text || air_is_constant(collides, 1))
                return finding.cause.text ? finding : describe(&pair, false);
        }
    *holds = air_binary(&host, AIR_AND, air_binary(&host, AIR_AND, *holds, is_unambiguous),
                        air_not(&host, collides));
    return (struct finding){0};
}
