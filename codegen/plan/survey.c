/* A survey runs the slice of the nest that leads to one access. Loops that choose the pointer run
   in full, or for a segment the outer loop does. Any other runs once, with the range of its index
   in place of a number, so that the work grows with the rows and not with their elements. */
#include "codegen/plan/survey.h"

#include "codegen/air/evaluate.h"
#include "codegen/air/graph.h"
#include "codegen/passes/arguments.h"
#include "codegen/plan/scan.h"

#include <string.h>
#include <sys/param.h>

enum { SMALLEST_PAGE = 4096, KNOWN_PAGES = 64, MOST_GUESSED_COUNT = 1 << 24 };
enum { AT_POINTER, AT_COLUMN, AT_LEAST, AT_MOST, AT_ORIGIN };

struct step {
    enum { COMPUTE, GUARD, EACH_INDEX, ALL_INDEXES, EACH_POINTER } kind;
    const struct air_value *value; /* for a guard, its condition */
    int64_t fails_at;              /* of a guard */
    air_values sources;            /* of a block's argument */
    struct scan scan;              /* the latest that a load needed */
    uint64_t address;              /* that the current pointer came from */
};

struct survey {
    const struct air_value *access;
    VECTOR(struct step) steps;
    struct bounds *bounds; /* by id */

    /* For one run. */
    const uint64_t *values;
    const struct plan_memory *memory;
    row_visitor *visit;
    void *context;
    uint64_t readable_pages[KNOWN_PAGES];
};

/* ---- Choosing the steps ---- */

struct slicing {
    struct air_function *arena;
    const struct air_block_facts *flow;
    bool *is_needed; /* by id */
};

static const struct air_value *place_of(const struct air_value *access)
{
    return air_operand(access, 1)->op == AIR_AT ? air_operand(access, 1) : NULL;
}

/* Only a load that analysis has bounded, and knows the loop to leave alone, is followed. */
static bool is_followed(const struct air_value *load)
{
    return place_of(load) && (place_of(load)->flags & AIR_IS_HELD);
}

/* The load that gave an access its pointer, or null. */
static const struct air_value *pointer_of(const struct air_value *access)
{
    const struct air_value *pointer = air_operand(place_of(access), AT_POINTER);
    return pointer->op == AIR_LOAD ? pointer : NULL;
}

/* None for a value that a loop carries, which is therefore unknown. */
static air_values merged_values(const struct slicing *slicing, const struct air_value *argument)
{
    air_values sources = {0};
    air_values jumps = jumps_to(slicing->arena, slicing->flow, argument->block);
    VECTOR_EACH(jump, jumps)
        VECTOR_PUSH(slicing->arena, sources, air_operand(*jump, argument_index(argument)));
    return sources;
}

static void need(struct slicing *slicing, const struct air_value *wanted)
{
    /* A chain of operands may be longer than a thread's stack would allow. */
    VECTOR(const struct air_value *) pending = {0};
    VECTOR_PUSH(slicing->arena, pending, wanted);
    for (unsigned i = 0; i < pending.count; i++) {
        const struct air_value *value = pending.items[i];
        if (!air_enclosing_loop(value) || slicing->is_needed[value->id])
            continue;
        slicing->is_needed[value->id] = true;
        air_values inputs = {0};
        if (value->op == AIR_ARG)
            inputs = merged_values(slicing, value);
        else if (value->op == AIR_LOAD ? is_followed(value) : value->op != AIR_RESULT)
            inputs = (air_values){value->operands, value->operand_count};
        VECTOR_EACH(input, inputs)
            VECTOR_PUSH(slicing->arena, pending, air_current(*input));
    }
}

static void need_way_to(struct slicing *slicing, const struct air_value *access)
{
    need(slicing, place_of(access));
    for (const struct air_value *loop = access; (loop = air_enclosing_loop(loop));)
        need(slicing, air_operand(loop, 0));
    for (const struct air_block *block = access->block; block;
         block = slicing->flow[block->id].dominator)
        if (air_guard_of(slicing->flow, block))
            need(slicing, air_operand(air_guard_of(slicing->flow, block), 0));
}

static bool leads_to(const struct air_value *load, const struct air_value *access)
{
    while (access && access != load)
        access = pointer_of(access);
    return access;
}

static void add_steps(struct survey *survey, const struct slicing *slicing,
                      const struct air_value *value, const bool *chooses_pointer)
{
    const struct air_value *guard = air_guard_of(slicing->flow, value->block),
                           *access = survey->access;
    if (guard && value == value->block->first &&
        air_dominates(slicing->flow, value->block, access->block))
        VECTOR_PUSH(slicing->arena, survey->steps,
                    ((struct step){GUARD, air_operand(guard, 0),
                                   .fails_at = guard->targets[0] != value->block}));
    struct step step = {COMPUTE, .value = value};
    if (value->op == AIR_LOOP && air_is_inside(access, value))
        step.kind = (!chooses_pointer || chooses_pointer[air_loop_index(value)->id]) &&
                            air_loop_is_counted(value)
                        ? EACH_INDEX
                        : ALL_INDEXES;
    else if (!slicing->is_needed[value->id] || value == air_loop_index(air_enclosing_loop(value)))
        return;
    else if (leads_to(value, access))
        step.kind = EACH_POINTER;
    else if (value->op == AIR_ARG)
        step.sources = merged_values(slicing, value);
    VECTOR_PUSH(slicing->arena, survey->steps, step);
}

struct survey *survey_new(const struct air_function *function, const struct air_value *access,
                          bool is_thorough, struct air_function *arena)
{
    struct survey *survey = air_allocate(arena, 1, sizeof *survey);
    survey->access = access;
    survey->bounds = air_allocate(arena, function->value_count, sizeof *survey->bounds);
    struct slicing choice = {arena, air_find_flow(function, arena),
                             air_allocate(arena, function->value_count, sizeof(bool))};
    struct slicing whole = {arena, choice.flow,
                            air_allocate(arena, function->value_count, sizeof(bool))};
    need(&choice,
         pointer_of(access) ? pointer_of(access) : air_loop_index(air_outer_loop(function)));
    need_way_to(&whole, access);
    const struct air_value *value = air_outer_loop(function);
    for (; value != access; value = air_following(value, &function->body))
        add_steps(survey, &whole, value, is_thorough ? NULL : choice.is_needed);
    return survey;
}

const struct air_value *survey_access(const struct survey *survey)
{
    return survey->access;
}

/* ---- Running them ---- */

static struct bounds bounds_of(const struct survey *survey, const struct air_value *value)
{
    return air_enclosing_loop(value) ? survey->bounds[value->id]
                                     : bounds_of_bits(value->type, survey->values[value->id]);
}

/* A system call for each load would be most of the work, so one for each page must do. */
static bool read_number(struct survey *survey, uint64_t address, size_t bytes, uint64_t *bits)
{
    uint64_t page = address / SMALLEST_PAGE, *known = &survey->readable_pages[page % KNOWN_PAGES];
    *bits = 0;
    if (page && *known == page && (address + bytes - 1) / SMALLEST_PAGE == page)
        return survey->memory->read_valid(bits, address, bytes);
    bool is_readable = survey->memory->read(bits, address, bytes);
    *known = is_readable ? page : 0;
    return is_readable;
}

/* The offsets that an access may have from its pointer. There are none if least > most. */
static struct bounds columns_of(const struct survey *survey, const struct air_value *access)
{
    const struct air_value *at = place_of(access);
    struct bounds own = bounds_of(survey, air_operand(at, AT_COLUMN));
    int64_t step = (int64_t)at->number;
    own.least = MAX(own.least, bounds_of(survey, air_operand(at, AT_LEAST)).least);
    own.most = MIN(own.most, bounds_of(survey, air_operand(at, AT_MOST)).least);
    int64_t lead = (bounds_of(survey, air_operand(at, AT_ORIGIN)).least - own.least) % step;
    own.least += lead < 0 ? lead + step : lead;
    return own;
}

/* Where those offsets count from. Inexact if the pointer is not known. */
static struct bounds base_of(const struct survey *survey, const struct air_value *access)
{
    return bounds_of(survey, pointer_of(access) ? pointer_of(access) : air_operand(access, 0));
}

static struct bounds scan_again(struct survey *survey, struct scan *latest, struct scan wanted)
{
    if (latest->begin != wanted.begin || latest->end != wanted.end) {
        *latest = wanted;
        if (!plan_scan(latest, survey->memory->read))
            latest->least = INT64_MIN, latest->most = INT64_MAX;
    }
    return (struct bounds){latest->least, latest->most};
}

static struct bounds load(struct survey *survey, const struct air_value *value, struct scan *latest)
{
    struct bounds unknown = bounds_of_type(value->type);
    if (!is_followed(value) || !bounds_are_exact(base_of(survey, value)))
        return unknown;
    struct bounds columns = columns_of(survey, value);
    uint64_t base = (uint64_t)base_of(survey, value).least, bits;
    uint64_t first = base + (uint64_t)columns.least, last = base + (uint64_t)columns.most;
    if (bounds_are_exact(columns))
        return read_number(survey, first, value->number, &bits) ? bounds_of_bits(value->type, bits)
                                                                : unknown;
    if (columns.least > columns.most || value->number < sizeof(int32_t) ||
        air_type_is_float(value->type))
        return unknown;
    struct bounds found =
        scan_again(survey, latest,
                   (struct scan){first, place_of(value)->number, first, last + value->number,
                                 .bytes = (unsigned)value->number});
    return (struct bounds){MAX(found.least, unknown.least), MIN(found.most, unknown.most)};
}

static struct bounds compute(struct survey *survey, struct step *step)
{
    const struct air_value *value = step->value;
    struct bounds operands[AIR_MOST_EVALUATED_OPERANDS], merged = {INT64_MAX, INT64_MIN};
    VECTOR_EACH(source, step->sources)
        merged = bounds_join(merged, bounds_of(survey, *source));
    if (step->sources.count)
        return merged;
    if (value->op == AIR_LOAD)
        return load(survey, value, &step->scan);
    if (!air_has(value, AIR_PURE) || air_has(value, AIR_PINNED))
        return bounds_of_type(value->type);
    for (unsigned i = 0; i < value->operand_count; i++)
        operands[i] = bounds_of(survey, air_operand(value, i));
    return bounds_evaluate(value, operands);
}

static bool run_from(struct survey *survey, struct step *step);

static bool run_loop(struct survey *survey, struct step *step)
{
    struct bounds count = bounds_of(survey, air_operand(step->value, 0));
    struct bounds *index = &survey->bounds[air_loop_index(step->value)->id];
    int64_t last = count.least < 0 ? INT64_MAX : count.most - 1;
    *index = (struct bounds){0, last};
    /* A guess at a count may be vast, whereas the loads of pointers know their own bounds. */
    bool is_known = bounds_are_exact(count) && count.least >= 0;
    if (step->kind == ALL_INDEXES || (!is_known && last > MOST_GUESSED_COUNT))
        return last < 0 || run_from(survey, step + 1);
    for (int64_t i = 0; i <= last; i++) {
        *index = (struct bounds){i, i};
        if (!run_from(survey, step + 1))
            return false;
    }
    return true;
}

static bool run_pointers(struct survey *survey, struct step *step)
{
    struct bounds columns = columns_of(survey, step->value);
    uint64_t base = (uint64_t)base_of(survey, step->value).least, pointer;
    int64_t stride = (int64_t)place_of(step->value)->number;
    for (int64_t column = columns.least; column <= columns.most; column += stride) {
        step->address = base + (uint64_t)column;
        if (base < SMALLEST_PAGE || !read_number(survey, step->address, sizeof pointer, &pointer))
            pointer = 0;
        survey->bounds[step->value->id] = bounds_of_bits(AIR_I64, pointer);
        if (!run_from(survey, step + 1))
            return false;
    }
    return true;
}

/* Changes about half of the bits for any change. */
static uint64_t mixed(uint64_t bits)
{
    for (unsigned round = 0; round < 3; round++)
        bits = (bits ^ bits >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return bits;
}

static bool visit_row(struct survey *survey)
{
    struct bounds columns = columns_of(survey, survey->access);
    struct bounds outer = bounds_of(survey, air_loop_index(survey->steps.items[0].value));
    struct plan_row row = {.pointer = (uint64_t)base_of(survey, survey->access).least,
                           .iteration = bounds_are_exact(outer) ? outer.least : PLAN_ANY_ITERATION};
    row.begin = row.pointer + (uint64_t)columns.least;
    row.end = row.pointer + (uint64_t)columns.most + survey->access->number;
    row.path = pointer_of(survey->access) ? 0 : (uint64_t)row.iteration;
    VECTOR_EACH(step, survey->steps)
        if (step->kind == EACH_POINTER) {
            row.path = mixed(row.path + step->address);
            row.number = (int64_t)(step->address - (uint64_t)base_of(survey, step->value).least) /
                         (int64_t)place_of(step->value)->number;
        }
    return columns.least > columns.most || survey->visit(survey->context, row);
}

static bool run_from(struct survey *survey, struct step *step)
{
    for (; step < survey->steps.items + survey->steps.count; step++) {
        if (step->kind == EACH_POINTER)
            return run_pointers(survey, step);
        if (step->kind == EACH_INDEX || step->kind == ALL_INDEXES)
            return run_loop(survey, step);
        if (step->kind == COMPUTE) {
            survey->bounds[step->value->id] = compute(survey, step);
            continue;
        }
        struct bounds condition = bounds_of(survey, step->value);
        if (bounds_are_exact(condition) && condition.least == step->fails_at)
            return true;
    }
    return visit_row(survey);
}

bool survey_rows(struct survey *survey, const uint64_t *values, const struct plan_memory *memory,
                 row_visitor *visit, void *context)
{
    survey->values = values;
    survey->memory = memory;
    survey->visit = visit;
    survey->context = context;
    memset(survey->readable_pages, 0, sizeof survey->readable_pages);
    VECTOR_EACH(step, survey->steps)
        step->scan = (struct scan){0};
    return run_from(survey, survey->steps.items);
}

struct contents {
    struct survey *survey;
    struct bounds found;
};

static bool add_contents(void *context, struct plan_row row)
{
    struct contents *contents = context;
    if (row.pointer >= SMALLEST_PAGE)
        contents->found = bounds_join(
            contents->found, load(contents->survey, contents->survey->access, &(struct scan){0}));
    return true;
}

struct bounds survey_contents(struct survey *survey, const uint64_t *values,
                              const struct plan_memory *memory)
{
    struct contents contents = {survey, {INT64_MAX, INT64_MIN}};
    survey_rows(survey, values, memory, add_contents, &contents);
    return contents.found.least <= contents.found.most ? contents.found : (struct bounds){0, 0};
}
