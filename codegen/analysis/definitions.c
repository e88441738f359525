/* What is known of each value that a polynomial treats as a whole. Apart from an index, a
   definition allows some result for any operands, so adding it never rules an iteration out. */
#include "codegen/analysis/defining.h"
#include "codegen/analysis/induction.h"
#include "codegen/analysis/reals.h"
#include "codegen/analysis/starts.h"

enum { DEEPEST_MINIMUM = 4 };

/* What is at most a minimum is at most both its operands. That takes one piece, where the
   definition of the minimum takes two, and those of a nest multiply. */
static struct condition not_negative(struct model *model, struct poly poly, unsigned depth)
{
    for (const struct term *term = poly.terms; depth && term < poly.terms + poly.count; term++) {
        if (!term->atom || term->atom->op != (term->coefficient > 0 ? AIR_SMIN : AIR_SMAX))
            continue;
        struct poly rest = poly_add(poly, -term->coefficient, poly_variable(term->atom, true));
        struct condition all = always(model, true);
        for (unsigned i = 0; i < 2; i++)
            all = both(all, not_negative(model,
                                         poly_add(rest, term->coefficient,
                                                  linear_value(model, air_operand(term->atom, i))),
                                         depth - 1));
        return all;
    }
    return at_most(model, poly_constant(0), poly);
}

/* For an index, which is not negative. */
static struct condition is_below(struct model *model, struct poly index, struct air_value *count)
{
    if (is_variant(model->analysis, count) && count->op == AIR_SMIN)
        return both(is_below(model, index, air_operand(count, 0)),
                    is_below(model, index, air_operand(count, 1)));
    if (is_variant(model->analysis, count) && count->op == AIR_SMAX &&
        air_is_constant(air_operand(count, 1), 0))
        count = air_operand(count, 0);
    return not_negative(model, poly_add(linear_value(model, count), -1, plus(index, 1)),
                        DEEPEST_MINIMUM);
}

static struct condition define_index(const struct defining *defining, struct air_value *loop)
{
    struct model *model = defining->model;
    struct condition started = at_most(model, poly_constant(0), defining->self);
    if (!air_loop_is_counted(loop))
        return model->values[defining->value->id].shapes_addresses
                   ? both(started, defined_with(model, loop))
                   : roughly(started);
    struct poly count = linear_value(model, air_operand(loop, 0));
    struct condition running = is_below(model, defining->self, air_operand(loop, 0));
    /* A count is unsigned, and only an invariant one is checked to be below 2^63. */
    if (!poly_is_invariant(&count) && !(loop->flags & AIR_IS_NARROW))
        running = either(running, at_most(model, count, poly_constant(-1)));
    return both(started, running);
}

static struct condition define_extreme(const struct defining *defining)
{
    struct model *model = defining->model;
    enum air_op op = defining->value->op;
    struct poly one = operand(defining, 0), other = operand(defining, 1);
    bool is_signed = op == AIR_SMIN || op == AIR_SMAX, is_least = op == AIR_SMIN || op == AIR_UMIN;
    struct condition ordered =
        is_signed ? at_most(model, one, other) : unsigned_at_most(model, one, other, false);
    struct condition reversed =
        is_signed ? at_most(model, plus(other, 1), one) : unsigned_at_most(model, other, one, true);
    return define_choice(defining, ordered, is_least ? one : other, reversed,
                         is_least ? other : one);
}

static struct condition define_argument(struct model *model, struct air_value *argument)
{
    struct air_value *loop = air_enclosing_loop(argument);
    if (argument->block != loop->body.first)
        return define_merge(model, argument);
    bool is_studied = loop != model->analysis->loop && model->values[argument->id].shapes_addresses;
    return is_studied ? defined_with(model, loop) : always(model, false);
}

static struct condition define_extension(const struct defining *defining)
{
    struct model *model = defining->model;
    struct air_value *source = air_operand(defining->value, 0);
    if (source->type == AIR_I1)
        return define_choice(defining, condition_of(model, source, true), poly_constant(1),
                             condition_of(model, source, false), poly_constant(0));
    struct poly narrow = operand(defining, 0);
    struct condition wrapped = both(equal(model, defining->self, plus(narrow, INT64_C(1) << 32)),
                                    within(defining, INT64_C(1) << 31, UINT32_MAX));
    return by_sign(model, narrow, wrapped, equal(model, defining->self, narrow));
}

/* x + c that may wrap around, which is how GCC writes a test for a range. */
static struct condition define_shifted(const struct defining *defining)
{
    const struct air_value *value = defining->value, *right = air_operand(value, 1);
    if (value->type != AIR_I32 || right->op != AIR_CONST)
        return always(defining->model, false);
    int64_t shift = air_signed(AIR_I32, right->number), turn = INT64_C(1) << 32;
    struct poly sum = plus(operand(defining, 0), shift);
    struct condition near_limit = shift > 0 ? within(defining, INT32_MIN, INT32_MIN + shift - 1)
                                            : within(defining, INT32_MAX + shift + 1, INT32_MAX);
    return roughly(define_choice(defining, always(defining->model, true), sum, near_limit,
                                 plus(sum, shift > 0 ? -turn : turn)));
}

/* Within a proof nothing is left to the launch, so arithmetic is exact only while it fits. */
static struct condition define_unless_wrapped(const struct defining *defining, struct poly poly)
{
    struct model *model = defining->model;
    int64_t most = defining->value->type == AIR_I32 ? INT32_MAX : INT64_MAX / 2;
    struct condition wraps = either(at_most(model, poly_constant(most + 1), poly),
                                    at_most(model, poly, poly_constant(-most - 2)));
    struct condition fits = between(model, poly_constant(-most - 1), poly, poly_constant(most));
    return roughly(either(both(fits, equal(model, defining->self, poly)), wraps));
}

/* Of two values that both vary. */
static struct condition define_product(const struct defining *defining)
{
    struct model *model = defining->model;
    struct air_builder host = host_builder(model->analysis);
    struct poly one = operand(defining, 0), other = operand(defining, 1), zero = poly_constant(0);
    if (!(defining->value->flags & AIR_IS_FITS))
        return always(model, false);
    struct range ranges[] = {range_here(defining, one), range_here(defining, other)};
    if (ranges[0].least && ranges[1].least) {
        struct range range = range_product(&host, ranges[0], ranges[1]);
        return between_ends(defining, range.least, range.most);
    }
    struct condition plus = at_most(model, zero, defining->self),
                     minus = at_most(model, defining->self, zero);
    struct condition reversed = by_sign(model, other, condition_copy(plus), condition_copy(minus));
    return roughly(by_sign(model, one, reversed, by_sign(model, other, minus, plus)));
}

static struct condition define_arithmetic(const struct defining *defining)
{
    struct model *model = defining->model;
    struct air_value *value = defining->value;
    struct poly poly = linear_exact(model, value);
    if (!poly_is_affine(&poly)) {
        /* isl cannot follow a counter whose step is a variable, but the host can find its range. */
        struct range range = range_here(defining, poly);
        return range.least ? between_ends(defining, range.least, range.most) : always(model, false);
    }
    if (!poly_equal(&poly, &defining->self))
        return equal(model, defining->self, poly);
    poly = linear_modular(model, value);
    if (poly_equal(&poly, &defining->self))
        return value->op == AIR_MUL && is_variant(model->analysis, value) ? define_product(defining)
                                                                          : always(model, false);
    if (model->proving && air_is_inside(value, model->proving))
        return define_unless_wrapped(defining, poly);
    return value->op == AIR_ADD ? define_shifted(defining) : always(model, false);
}

static struct condition define_conversion(const struct defining *defining)
{
    struct range range = conversion_range(defining->model->analysis, defining->value, NULL, NULL);
    return range.least ? between_ends(defining, range.least, range.most)
                       : always(defining->model, false);
}

static struct condition define(struct model *model, struct air_value *value)
{
    struct defining defining = {model, value,
                                poly_variable(value, is_variant(model->analysis, value))};
    struct air_value *loop = air_enclosing_loop(value);
    if (loop && model->values[value->id].scanned.least)
        return between_ends(&defining, model->values[value->id].scanned.least,
                            model->values[value->id].scanned.most);
    if (loop && model->values[value->id].start)
        return define_start(model, model->values[value->id].start);
    if (loop && value == air_loop_index(loop))
        return define_index(&defining, loop);
    if (value->type == AIR_I1)
        return define_choice(&defining, condition_expanded(model, value, true), poly_constant(1),
                             condition_expanded(model, value, false), poly_constant(0));
    switch (value->op) {
    case AIR_SELECT:
        return define_choice(
            &defining, condition_of(model, air_operand(value, 0), true), operand(&defining, 1),
            condition_of(model, air_operand(value, 0), false), operand(&defining, 2));
    case AIR_ARG:
        return define_argument(model, value);
    case AIR_LOOP:
        return prove_invariant(model, value);
    case AIR_RESULT:
        return define_result(model, value);
    case AIR_SMIN:
    case AIR_SMAX:
    case AIR_UMIN:
    case AIR_UMAX:
        return define_extreme(&defining);
    case AIR_FTOSI:
    case AIR_FTOUI:
        return define_conversion(&defining);
    case AIR_ZEXT:
        return define_extension(&defining);
    case AIR_ADD:
    case AIR_SUB:
    case AIR_MUL:
    case AIR_SHL:
    case AIR_TRUNC:
        return define_arithmetic(&defining);
    case AIR_AND:
        return define_masked(&defining);
    case AIR_SWRAP:
    case AIR_UWRAP:
        return define_narrow(&defining, value->op == AIR_SWRAP, value->number);
    case AIR_LOAD:
        return value->number < 4 ? define_narrow(&defining, false, 8 * value->number)
                                 : always(model, false);
    case AIR_LSHR:
    case AIR_ASHR:
    case AIR_SDIV:
    case AIR_UDIV:
    case AIR_SREM:
    case AIR_UREM:
        return define_division(&defining);
    default:
        return always(model, false);
    }
}

enum { DEEPEST_DEFINITION = 32 };

static struct condition definition_of(struct model *model, struct air_value *value)
{
    /* An invariant has one value however little is known of it. */
    if (!is_variant(model->analysis, value))
        return (struct condition){define(model, value).set, true};
    struct condition *known = &model->values[value->id].definition;
    if (!known->set && model->depth == DEEPEST_DEFINITION)
        return always(model, false);
    if (!known->set) {
        model->depth++;
        struct condition made = define(model, value);
        model->depth--;
        isl_set_free(known->set);
        *known = made;
        VECTOR_PUSH(model->analysis->function, model->concluded, &model->values[value->id]);
    }
    return condition_copy(*known);
}

struct condition defined_with(struct model *model, struct air_value *other)
{
    return (struct condition){model_mention(always(model, false).set, other), false};
}

/* Of `loop` and what is in it, or else of everything. A definition may bring in further parameters,
   in any place, so the search starts over. */
struct condition with_definitions_inside(struct model *model, struct condition condition,
                                         const struct air_value *loop)
{
    air_values defined = {0};
    for (int i = 0; i < isl_set_dim(condition.set, isl_dim_param); i++) {
        struct air_value *value = model_parameter(condition.set, i);
        bool is_wanted = !loop || value == loop || air_is_inside(value, loop);
        VECTOR_EACH(earlier, defined)
            is_wanted &= *earlier != value;
        if (!is_wanted)
            continue;
        VECTOR_PUSH(model->analysis->function, defined, value);
        condition = both(condition, definition_of(model, value));
        i = -1;
    }
    return condition;
}

struct condition with_definitions(struct model *model, struct condition condition,
                                  bool of_invariants)
{
    return with_definitions_inside(model, condition, of_invariants ? NULL : model->analysis->loop);
}

bool atom_is_bounded(struct model *model, struct air_value *atom)
{
    struct value_facts *facts = &model->values[atom->id];
    if (facts->is_bounded == UNEXAMINED) {
        struct range range =
            range_of(model, context_of(model, atom->block), poly_variable(atom, true));
        facts->is_bounded = range.least ? EXAMINED_YES : EXAMINED_NO;
        VECTOR_PUSH(model->analysis->function, model->concluded, facts);
    }
    return facts->is_bounded == EXAMINED_YES;
}

static void forget(struct value_facts *facts)
{
    facts->definition.set = isl_set_free(facts->definition.set);
    facts->is_bounded = UNEXAMINED;
}

void forget_conclusions(struct model *model, const struct air_value *loop)
{
    forget(&model->values[loop->id]);
    AIR_EACH_NESTED(value, &loop->body)
        forget(&model->values[value->id]);
    for (unsigned i = 0; i < model->start_count; i++)
        if (air_is_inside(model->starts[i].atom, loop))
            forget(&model->values[model->starts[i].atom->id]);
}

void define_as_within(struct model *model, struct air_value *atom, struct range range)
{
    model->values[atom->id].scanned = range;
    VECTOR_EACH(facts, model->concluded)
        forget(*facts);
    model->concluded.count = 0;
    VECTOR_EACH(context, model->all_contexts)
        (*context)->ranges.count = 0;
}
