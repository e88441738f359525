/* Guesses how the variables of a loop relate to each other and to what is known before it. A wrong
   guess costs only time. */
#include "codegen/analysis/induction.h"
#include "codegen/analysis/regions.h"

enum { MOST_VARIABLES = 6, MOST_DIFFERENCES = 80, MOST_VISITS = 200 };

struct guessing {
    struct model *model;
    struct air_value *loop;
    struct guesses found;
    unsigned visits;
};

static struct poly minus(struct poly one, struct poly other)
{
    return poly_add(one, -1, other);
}

struct poly with_variables_as(const struct guesses *guesses, struct poly poly,
                              const struct poly *values)
{
    struct poly replaced = poly;
    for (unsigned i = 0; i < guesses->variables.count; i++) {
        const struct variable *variable = &guesses->variables.items[i];
        replaced = poly_add(
            replaced, 1,
            poly_multiply(poly_stride_of(&poly, variable->value), minus(values[i], variable->now)));
    }
    return replaced;
}

static struct poly at_start(const struct guessing *guessing, struct poly poly)
{
    struct poly initial[MOST_VARIABLES];
    for (unsigned i = 0; i < guessing->found.variables.count; i++)
        initial[i] = guessing->found.variables.items[i].initial;
    return with_variables_as(&guessing->found, poly, initial);
}

static bool changes_in_loop(const struct guessing *guessing, const struct poly *poly)
{
    for (unsigned i = 0; i < poly->count; i++)
        if (poly->terms[i].atom && air_is_inside(poly->terms[i].atom, guessing->loop))
            return true;
    return false;
}

static bool is_about_variables(const struct guessing *guessing, const struct poly *poly)
{
    struct poly initial = at_start(guessing, *poly);
    return poly_is_affine(poly) && changes_in_loop(guessing, poly) &&
           !changes_in_loop(guessing, &initial);
}

static void add_once(struct guessing *guessing, polys *list, struct poly poly)
{
    VECTOR_EACH(earlier, *list)
        if (poly_equal(earlier, &poly))
            return;
    if (list->count < MOST_DIFFERENCES)
        VECTOR_PUSH(guessing->model->analysis->function, *list, poly);
}

static void guess(struct guessing *guessing, struct poly difference)
{
    if (is_about_variables(guessing, &difference))
        add_once(guessing, &guessing->found.differences, difference);
}

static void assume_positive(struct guessing *guessing, struct air_value *value)
{
    add_once(guessing, &guessing->found.inputs,
             minus(linear_value(guessing->model, value), poly_constant(1)));
}

static void note_width(struct guessing *guessing, const struct air_value *value)
{
    if (value->type == AIR_I32)
        guessing->found.narrowest = 32;
}

/* Whether it matters to this operation that its operands are neither negative nor huge. */
static bool is_delicate(const struct air_value *value)
{
    switch (value->op) {
    case AIR_ADD:
    case AIR_SUB:
        return !(value->flags & AIR_IS_FITS) || air_operand(value, 1)->op != AIR_CONST;
    case AIR_MUL:
    case AIR_SHL:
    case AIR_TRUNC:
        return !(value->flags & AIR_IS_FITS);
    default:
        return air_has(value, AIR_TRAPS) || value->op == AIR_LSHR || value->op == AIR_ZEXT;
    }
}

static bool joins_branches(const struct air_value *value)
{
    return value->op == AIR_ARG && value->block != value->block->body->first;
}

/* Follows what goes into `value`. Unless `target` is null, that variable may be set to it. */
static void explore(struct guessing *guessing, struct air_value *value,
                    const struct variable *target)
{
    if (value->type == AIR_I1 || air_type_is_float(value->type) || ++guessing->visits > MOST_VISITS)
        return;
    struct poly poly = linear_modular(guessing->model, value);
    note_width(guessing, value);
    if (target) {
        guess(guessing, minus(target->now, poly));
        guess(guessing, minus(target->now, at_start(guessing, poly)));
    }
    if (!air_is_inside(value, guessing->loop)) {
        if (value->op != AIR_CONST)
            add_once(guessing, &guessing->found.inputs, linear_value(guessing->model, value));
        return;
    }
    guessing->found.needs_premises |= is_delicate(value);
    air_values sources =
        joins_branches(value) ? sources_of(guessing->model->analysis, value) : (air_values){0};
    VECTOR_EACH(source, sources)
        explore(guessing, *source, target);
    bool chooses = value->op == AIR_SELECT || value->op == AIR_SMIN || value->op == AIR_SMAX ||
                   value->op == AIR_UMIN || value->op == AIR_UMAX;
    bool is_remainder = value->op == AIR_SREM || value->op == AIR_UREM;
    if (is_remainder && !air_is_inside(air_operand(value, 1), guessing->loop))
        assume_positive(guessing, air_operand(value, 1));
    for (unsigned i = 0;
         air_has(value, AIR_PURE) && value->op != AIR_RESULT && i < value->operand_count; i++)
        explore(guessing, air_operand(value, i), chooses || is_remainder ? target : NULL);
}

/* A cursor that is tested with == or != is meant to start at or below its bound. Of two, the lower
   is the one that starts at a constant. */
static void start_below(struct guessing *guessing, struct poly difference)
{
    int64_t sign = 0;
    VECTOR_EACH(variable, guessing->found.variables) {
        struct poly scale = poly_stride_of(&difference, variable->value);
        if (scale.count && (!sign || poly_is_constant(&variable->initial)))
            sign = scale.terms[0].coefficient < 0 ? 1 : -1;
    }
    add_once(guessing, &guessing->found.inputs,
             poly_add(poly_constant(0), sign, at_start(guessing, difference)));
}

static void guess_from_test(struct guessing *guessing, const struct air_value *test)
{
    struct air_value *left = air_operand(test, 0), *right = air_operand(test, 1);
    struct poly difference =
        minus(linear_modular(guessing->model, left), linear_modular(guessing->model, right));
    if (!is_about_variables(guessing, &difference))
        return;
    guess(guessing, difference);
    VECTOR_EACH(variable, guessing->found.variables)
        guess(guessing,
              minus(difference,
                    poly_multiply(poly_stride_of(&difference, variable->value), variable->now)));
    explore(guessing, left, NULL);
    explore(guessing, right, NULL);
    guessing->found.needs_premises |= test->op != AIR_SLT && test->op != AIR_SLE;
    if (test->op == AIR_SLT && !air_is_inside(right, guessing->loop))
        assume_positive(guessing, right);
    if ((test->op == AIR_EQ || test->op == AIR_NE) && !air_is_constant(right, 0))
        start_below(guessing, difference);
}

/* Cursors keep their order, outrun each other, or take turns; a start and a length add up. */
static void guess_from_pair(struct guessing *guessing, const struct variable *one,
                            const struct variable *other)
{
    struct poly gain = minus(one->now, one->initial),
                other_gain = minus(other->now, other->initial);
    struct poly both_gains = poly_add(gain, 1, other_gain);
    guess(guessing, minus(one->now, other->now));
    guess(guessing, minus(one->now, other->initial));
    guess(guessing, minus(other->now, one->initial));
    guess(guessing, minus(gain, other_gain));
    guess(guessing, both_gains);
    guess(guessing, minus(both_gains, guessing->found.variables.items[0].now));
}

static void guess_from_variable(struct guessing *guessing, const struct variable *variable)
{
    air_values sources = sources_of(guessing->model->analysis, variable->value);
    guess(guessing, variable->now);
    guess(guessing, minus(variable->now, variable->initial));
    guessing->visits = 0;
    VECTOR_EACH(source, sources)
        explore(guessing, *source, variable);
    for (const struct variable *other = guessing->found.variables.items + 1; other < variable;
         other++)
        guess_from_pair(guessing, variable, other);
}

static void find_variables(struct guessing *guessing)
{
    struct model *model = guessing->model;
    unsigned place = 0;
    for (struct air_value *value = guessing->loop->body.first->first; value->op == AIR_ARG;
         value = value->next, place++) {
        if (place &&
            (!model->values[value->id].shapes_addresses || value->type == AIR_I1 ||
             air_type_is_float(value->type) || guessing->found.variables.count == MOST_VARIABLES))
            continue;
        struct variable variable = {value, poly_variable(value, true), poly_constant(0)};
        if (place)
            variable.initial = linear_value(model, air_operand(guessing->loop, place));
        VECTOR_PUSH(model->analysis->function, guessing->found.variables, variable);
    }
}

struct guesses guess_invariants(struct model *model, struct air_value *loop)
{
    struct guessing guessing = {model, loop, .found.narrowest = 64};
    find_variables(&guessing);
    for (unsigned i = 1; i < guessing.found.variables.count; i++)
        guess_from_variable(&guessing, &guessing.found.variables.items[i]);
    guessing.visits = 0;
    explore(&guessing, air_operand(loop, 0), NULL);
    AIR_EACH_BLOCK(block, &loop->body)
        AIR_EACH_VALUE(value, block)
            if (air_has(value, AIR_COMPARES))
                guess_from_test(&guessing, value);
    return guessing.found;
}
